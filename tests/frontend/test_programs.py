"""Tokens and bot accounts, as their holder sees them on the site and through the API."""

import re
from pathlib import Path

import pytest
from allauth.account.internal.flows.login import AUTHENTICATION_METHODS_SESSION_KEY
from django.contrib.staticfiles import finders
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.frontend.api.program import Program, error
from tests.permissions.world import session_of
from tests.support.environment import TESTS
from tests.support.rated import finish, open_table
from tests.tournaments.events.cup import Cup, person
from tournaments.core.limits import Limits
from tournaments.players.bot_accounts import create_bot
from tournaments.players.models import Token, User
from tournaments.players.personal_tokens import create_token

pytestmark = pytest.mark.django_db
DAY_MS = 86_400_000


@pytest.fixture
def ann(client):
    """Signed in, with her password typed a moment ago."""
    player = person("ann")
    User.objects.update(password="usable, but never typed")
    player.user.refresh_from_db()
    client.cookies.load(session_of(player))
    return player


def secret_in(page):
    assert "no-store" in page["Cache-Control"]
    return re.search(r'value="(nc_[\w-]+)"', page.text)[1]


def test_a_token_is_shown_once_and_works_until_it_is_revoked(client, ann):
    form = {"name": "<Scoreboard>", "scopes": ["organize"], "days": ""}
    secret = secret_in(client.post("/accounts/tokens/new/", form))
    token = Token.objects.get()
    assert secret not in str([vars(token), dict(client.session)])
    assert "Never used" in client.get("/accounts/tokens/").text

    me = Program(secret).get("me/").json()
    assert (me["player"]["id"], me["scopes"]) == (ann.pk, ["read", "organize"])
    listed = client.get("/accounts/tokens/").text
    assert ("&lt;Scoreboard&gt;" in listed, "Last used" in listed) == (True, True)
    assert secret not in listed

    client.post(f"/accounts/tokens/{token.pk}/revoke/")
    assert error(Program(secret).get("me/")) == (401, "bad_token")


@pytest.mark.parametrize("path", ["tokens/new", "bots/new", "bots/{}/token", "bots/{}/retire"])
def test_a_secret_or_a_retirement_needs_the_password_and_no_token_will_do(client, ann, path):
    bot, _ = create_bot(ann, "Buzz")
    secret, path = create_token(ann, "All", ["play", "organize"]), path.format(bot.pk)
    before = set(Token.objects.values_list("digest"))
    session = client.session
    del session[AUTHENTICATION_METHODS_SESSION_KEY]
    session.save()
    asked = client.post(f"/accounts/{path}/", {"name": "New"})
    assert asked.url.startswith("/accounts/reauthenticate/")
    client.logout()
    bearer = {"Authorization": f"Bearer {secret}"}
    asked = client.post(f"/accounts/{path}/", {"name": "New"}, headers=bearer)
    assert asked.url.startswith("/accounts/login/")
    assert Program(secret).post("me/tokens/", {"name": "New"}).status_code == 405
    assert set(Token.objects.values_list("digest")) == before


def test_a_refused_token_keeps_what_was_typed(client, ann):
    create_token(ann, "Script", [])
    for form, words in [
        ({"name": "script"}, "a token of that name"),
        ({"name": "Mine", "scopes": ["moderate"]}, "not one of the available"),
        ({"name": "Mine", "days": "9" * 30}, "not one of the available"),
    ]:
        page = client.post("/accounts/tokens/new/", form).text
        assert (words in page, f'value="{form["name"]}"' in page) == (True, True)
    for number in range(1, Limits.tokens_an_account):
        create_token(ann, f"Script {number}", [])
    assert "Revoke one first" in client.post("/accounts/tokens/new/", {"name": "Last"}).text


def test_a_token_expires_and_stops_with_its_account(time):
    ann = person()
    brief, lasting = Program(create_token(ann, "Brief", [], 7)), Program(create_bot(ann, "B")[1])
    time.jump(7 * DAY_MS - 1)
    assert brief.get("me/").status_code == 200
    time.jump(1)
    assert (brief.get("me/").status_code, lasting.get("me/").status_code) == (401, 200)
    User.objects.update(is_active=False)
    assert lasting.get("me/").status_code == 401


def test_a_token_revokes_itself_or_a_weaker_one_but_no_stronger_one_and_nobody_elses():
    ann = person()
    scopes = {"reader": [], "second": [], "player": ["play"], "both": ["play", "organize"]}
    programs = {name: Program(create_token(ann, name, own)) for name, own in scopes.items()}
    create_token(person(), "foreign", [])
    paths = {token.name: f"me/tokens/{token.pk}/" for token in Token.objects.all()}
    tried = [
        ("reader", "second", 403),
        ("player", "both", 403),
        ("both", "foreign", 404),
        ("both", "player", 204),
        ("reader", "reader", 204),
    ]
    assert [(by, of, programs[by].delete(paths[of]).status_code) for by, of, _ in tried] == tried
    left = programs["both"].get("me/tokens/").json()["results"]
    assert [(one["name"], one["is_current"]) for one in left] == [("both", True), ("second", False)]


def test_a_guests_token_plays_and_looks_after_its_guest():
    assert Program.guest().get("me/").json()["scopes"] == ["read", "play", "account"]


def test_a_program_learns_its_seats_and_notices_with_the_same_queries_however_many():
    ann = person()
    finish([ann, person()])
    program, counts, tables = Program(create_token(ann, "Mine", ["play"])), [], []
    program.get("me/")
    for number in range(2):
        tables.append(open_table([person(), ann]).pk)
        create_bot(ann, f"Bot {number}")
        create_token(ann, f"Token {number}", [])
        with CaptureQueriesContext(connection) as queries:
            replies = [program.get(f"me/{part}") for part in ("", "notices/", "bots/", "tokens/")]
        counts.append(len(queries))
    assert counts[0] == counts[1]
    me, notices, bots, _ = (reply.json() for reply in replies)
    assert [(seat["match"], seat["seat"]) for seat in me["seats"]] == [(one, 2) for one in tables]
    assert [bot["name"] for bot in bots["results"]] == ["Bot 0", "Bot 1"]

    assert program.post(f"me/notices/{notices['results'][0]['id']}/see/").json()["seen_at"]
    (unseen,) = program.get("me/notices/?is_seen=false").json()["results"]
    assert unseen["facts"] == {"match": tables[0], "seat": 2}


def test_a_bot_is_made_given_a_new_token_and_retired(client, ann):
    first = Program(secret_in(client.post("/accounts/bots/new/", {"name": "Buzz"})))
    bot = ann.bots.get()
    me = first.get("me/").json()
    assert (me["player"]["is_bot"], me["player"]["is_guest"]) == (True, False)
    profile = client.get(bot.get_absolute_url()).text
    assert re.search(f'>bot</span> A program by <a [^>]*"{ann.get_absolute_url()}"', profile)
    match = finish([bot, person()])
    (exported,) = client.get("/accounts/export/").json()["bots"]
    assert (exported["player"]["name"], exported["matches"][0]["id"]) == ("Buzz", match.pk)
    assert exported["matches"][0]["url"].endswith(match.get_absolute_url())

    second = Program(secret_in(client.post(f"/accounts/bots/{bot.pk}/token/")))
    assert (first.get("me/").status_code, second.get("me/").status_code) == (401, 200)
    client.post(f"/accounts/bots/{bot.pk}/retire/")
    assert second.get("me/").status_code == 401
    assert "You have no bots" in client.get("/accounts/bots/").text
    assert create_bot(ann, "Buzz")[0] != bot


def test_a_bots_owner_is_given_the_program_in_the_manual(client, ann, settings):
    settings.SITE_URL = "https://cup.example"
    made = client.post("/accounts/bots/new/", {"name": "Buzz"})
    for page in (made.text, client.get("/accounts/bots/").text):
        assert "python bot.py wss://cup.example<" in page
        link = re.search(r'href="([^"]+)" download="bot.py"', page)[1]
    program = Path(finders.find(link.removeprefix(settings.STATIC_URL))).read_text()
    assert f"```python\n{program}```" in (TESTS.parent / "docs/programming/api.md").read_text()


def test_nobody_signs_up_under_a_bots_name(client):
    create_bot(person(), "Buzz")
    form = {"username": "buzz", "password1": "clover and thyme"}
    assert "A bot goes by that name" in client.post("/accounts/signup/", form).text


def test_an_owner_enters_checks_in_and_withdraws_a_bot_from_the_event_page(client, ann, time):
    cup = Cup(bot_policy="bots_only", check_in_s=600)
    page = client.get(cup.url).text
    assert ("Make a bot account" in page, 'id="join"' in page) == (True, False)
    bot, _ = create_bot(ann, "Buzz")

    def press(step):
        assert f'id="{step}-bot-{bot.pk}"' in client.get(cup.url).text
        return client.post(f"{cup.url}own-bots/{bot.pk}/", {"step": step}, follow=True).text

    assert '<bdi>Buzz</bdi></a> <span class="badge">bot</span>' in press("join")
    time.jump(55 * 60_000)
    press("check-in")
    assert cup.event.entries.get().checked_in_at
    press("withdraw")
    assert cup.placed == []
    assert "own-bots" not in client.get(Cup().url).text


def test_a_bot_joins_with_its_own_token_where_it_is_admitted():
    bot, secret = create_bot(person(), "Buzz")
    program, usual, mixed = Program(secret), Cup(), Cup(bot_policy="mixed")
    assert error(program.post(f"events/{usual.id}/join/", {})) == (409, "people_only")
    program.post(f"events/{mixed.id}/join/", {})
    assert mixed.placed == [bot]
    assert program.get(f"events/{mixed.id}/").json()["bot_policy"] == "mixed"
