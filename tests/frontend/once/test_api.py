"""The `Idempotency-Key` header."""

from datetime import timedelta

import pytest
from django.test import Client

from tests.frontend.api.program import error
from tests.tournaments.events.cup import person
from tournaments.matches.models import Match
from tournaments.players.models import Scope
from tournaments.players.tokens import issue_token, withdraw_tokens
from tournaments.receipts import submissions
from tournaments.receipts.models import Receipt

pytestmark = pytest.mark.django_db
TABLE = {"game": "beesmart", "seats": ["me", "open"]}


def new_token(player=None):
    return issue_token(player or person(), scopes=Scope.values)


def send(token, key="one", path="matches/", body=TABLE):
    headers = {"Idempotency-Key": key} | ({"Authorization": f"Bearer {token}"} if token else {})
    return Client().post(f"/api/v1/{path}", body, "application/json", headers=headers)


def test_a_request_sent_again_gets_its_first_reply():
    token = new_token()
    first, again = send(token), send(token, body=dict(reversed(TABLE.items())))

    assert (again.status_code, again.json()) == (201, first.json())
    assert (first.get("Idempotent-Replayed"), again.get("Idempotent-Replayed")) == (None, "true")
    assert Match.objects.count() == 1
    assert send(token, key="two").json()["id"] != first.json()["id"]


@pytest.mark.parametrize(
    "other", [{"body": TABLE | {"listed": False}}, {"path": "organizations/"}], ids=str
)
def test_a_key_is_bound_to_its_route_and_body(other):
    token = new_token()
    send(token)
    assert error(send(token, **other)) == (422, "key_reused")
    assert Match.objects.count() == 1


def test_a_key_is_bound_to_its_caller():
    assert send(new_token()).json()["id"] != send(new_token()).json()["id"]


def test_strangers_never_get_each_others_guest():
    ana = {"path": "guests/", "body": {"name": "Ana"}}
    assert send(None, **ana).json()["token"] != send(None, **ana).json()["token"]
    assert not Receipt.objects.exists()


def test_a_reply_opens_only_for_the_token_that_asked_and_only_while_that_is_valid():
    player = person()
    token = new_token(player)
    send(token)

    assert error(send(new_token(player))) == (409, "already_done")
    withdraw_tokens(player.tokens.all())
    assert send(token).status_code == 401
    assert Match.objects.count() == 1


def test_a_refusal_does_not_use_the_key_up():
    token = new_token()
    assert send(token, body=TABLE | {"seats": []}).status_code == 400
    assert send(token).status_code == 201


def test_a_key_expires(time):
    token = new_token()
    send(token)
    time.jump(submissions.LASTS // timedelta(milliseconds=1) - 1)
    send(token)
    assert (Match.objects.count(), submissions.expired_receipts().count()) == (1, 0)

    time.jump(1)
    assert submissions.expired_receipts().count() == 1
    send(token)
    assert Match.objects.count() == 2


@pytest.mark.parametrize("key", ["", "two words", "x" * 256, "é"])
def test_a_bad_key_is_refused(key):
    assert error(send(new_token(), key)) == (400, "bad_key")
    assert not Match.objects.exists()
