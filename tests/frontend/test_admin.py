import re

import pytest
from django.apps import apps
from django.contrib import admin
from django.urls import reverse

from tests.permissions.world import World
from tests.support.matches import StoredTable
from tests.tournaments.events.cup import person
from tournaments.core import clock
from tournaments.events.models import Claim, Entry, Event, PendingChange, StoredStanding, StoredView
from tournaments.matches.models import LogEntry, Match, Presence
from tournaments.matches.referee.outcome import Outcome, Source
from tournaments.matches.rulings import rule_result
from tournaments.messages import AS_WRITTEN
from tournaments.notices.models import Notice
from tournaments.organizations.models import Invitation
from tournaments.players.models import Token, User
from tournaments.players.tokens import issue_token
from tournaments.ranked.models import RankedHour

pytestmark = pytest.mark.django_db

OURS = [model for model in apps.get_models() if model.__module__.startswith("tournaments.")]
UNLISTED = {LogEntry, Presence, PendingChange, StoredStanding, StoredView}
"""The first two are on their match's page, and the rest is only a copy for speed."""


def address(model, view, *key):
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_{view}", args=key)


@pytest.fixture
def operator(client):
    client.force_login(User.objects.create_superuser("root"))
    return client


def test_every_model_is_registered():
    assert {model for model in OURS if not admin.site.is_registered(model)} == UNLISTED


@pytest.mark.slow
def test_every_list_and_row_opens_shows_no_secret_and_cannot_be_changed(operator, time):
    issue_token(World().players["entrant"])
    secrets = {
        *Match.objects.filter(ended_at=None).values_list("seed", flat=True),
        *Token.objects.values_list("digest", flat=True),
        *Invitation.objects.exclude(digest="").values_list("digest", flat=True),
        *Event.objects.values_list("join_code", flat=True),
        *Entry.objects.values_list("invitation", flat=True),
        *Claim.objects.values_list("secret", flat=True),
    }
    assert Claim.objects.exists()
    for model in set(OURS) - UNLISTED - {User, RankedHour}:
        pages = [operator.get(address(model, "changelist"), {"q": words}) for words in ("", "x")]
        assert operator.post(address(model, "add")).status_code == 403
        if row := model.objects.order_by("pk").last():
            pages.append(operator.get(address(model, "change", row.pk)))
            for view in ("change", "delete"):
                assert operator.post(address(model, view, row.pk)).status_code == 403
        for page in pages:
            assert page.status_code == 200, model
            # A short code could occur inside a random token, so only whole words count.
            assert not secrets & set(re.findall(r"[\w-]+", page.text)), model


def test_a_matchs_seed_and_log_are_withheld_until_it_ends(operator):
    match = StoredTable().row
    page = address(Match, "change", match.pk)
    first_entry = f"{match.log.earliest('seq').seq} 0 ms"
    assert match.seed not in operator.get(page).text
    assert first_entry not in operator.get(page).text
    guess = {"seed__startswith": match.seed[0]}
    assert operator.get(address(Match, "changelist"), guess).status_code == 400
    guess = {"match__seed__startswith": match.seed[0]}
    assert operator.get(reverse("admin:matches_seat_changelist"), guess).status_code == 400

    rule_result(match.pk, Outcome(Source.REFEREE, (1, 2), scores=(1, 0)), replaces=0)
    assert match.seed in operator.get(page).text
    assert first_entry in operator.get(page).text


def test_a_link_in_a_notice_is_not_shown(operator):
    link = "/claim/for-one-person/"
    notice = Notice.objects.create(
        player=person(),
        message=AS_WRITTEN(text="Yours"),
        path=link,
        letter=AS_WRITTEN(text=link),
        expires_at=clock.now(),
    )
    page = operator.get(address(Notice, "change", notice.pk)).text
    assert "Yours" in page
    assert link not in page
