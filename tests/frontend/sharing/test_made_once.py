"""Files, sheets, rehearsals and previews are made once for each version of their event."""

from datetime import timedelta

import pytest
from django.urls import reverse

from tests.support.clients import browser_of
from tests.support.rows import rows_read
from tests.tournaments.events.cup import SWISS, Cup, person, refused
from tests.tournaments.events.imports import imported
from tests.tournaments.events.refereeing import look, matches_of, preview
from tournaments.core import clock
from tournaments.events.actions.entrants.erasing import erase_entrants
from tournaments.events.changes import changing
from tournaments.events.decisions import deciding
from tournaments.events.decisions.withdrawals import Withdrawal
from tournaments.events.models import EntryPlayer, Event
from tournaments.matches.referee.commands import Arrive
from tournaments.matches.store import submit
from tournaments.organizations.models import Membership
from tournaments.organizations.roles import Role
from tournaments.players.accounts import delete_player

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time")]


@pytest.fixture
def cup():
    return Cup(SWISS | {"table_size": 2}, people=4).start()


def reads_entrants(work):
    """Whether it reads their names, and what it gives."""
    with rows_read() as reading:
        made = work()
    return any('"events_entryplayer"."name"' in sql for _, sql in reading.statements), made


def test_each_is_made_once_and_again_after_a_change_but_only_for_those_who_may_see_it(cup, client):
    staff, leaving = browser_of(cup.organizer), cup.people[0]
    paths = [
        f"{cup.url}export/results.csv",
        f"/api/v1/events/{cup.id}/export/results.json",
        f"/api/v1/events/{cup.id}/rehearsal/",
        reverse("event-sheet", args=[cup.id]),
    ]
    for path in paths:
        for is_first in (True, False):
            has_read, response = reads_entrants(lambda: staff.get(path))  # noqa: B023
            assert (has_read, leaving.name in response.text) == (is_first, True), path
    Event.objects.update(visibility=Event.Visibility.INVITED)
    assert {client.get(path).status_code for path in paths} <= {302, 401, 404}
    with changing(cup.id):
        EntryPlayer.objects.filter(player=leaving).update(name="Somebody else")
    for path in paths:
        assert leaving.name not in (text := staff.get(path).text)
        assert "Somebody else" in text


def test_a_preview_is_made_again_once_anything_that_it_rests_on_has_changed(cup, time):
    change = Withdrawal((cup.entries[0],))

    def is_made():
        return reads_entrants(lambda: look(cup, change))[0]

    assert (is_made(), is_made()) == (True, False)
    assert look(cup, Withdrawal((cup.entries[1],))).title != look(cup, change).title
    played = cup.running[0]
    submit(played.match_id, Arrive(played.match.seats.first().player_id))
    assert (is_made(), is_made()) == (True, False)
    Event.objects.update(due_at=clock.now() + timedelta(seconds=1))
    assert not is_made()
    time.jump(1000)
    assert (is_made(), is_made()) == (True, False)
    token = look(cup, change).token
    cup.play_round()
    assert look(cup, change).token != token


def test_a_kept_preview_is_not_for_someone_else_nor_for_an_organizer_who_is_now_a_referee(cup):
    change = Withdrawal((cup.entries[0],))
    look(cup, change)
    assert refused(deciding.preview, person(), cup.id, change) == "not_organizer"
    Membership.objects.update(role=Role.REFEREE)
    assert refused(look, cup, change) == "not_organizer"


@pytest.mark.slow
@pytest.mark.parametrize("erased", ["by the organizer", "with the account"])
def test_nothing_that_is_kept_shows_a_name_once_it_is_erased(erased):
    cup = Cup(SWISS | {"table_size": 2}, people=3)
    (claim,) = imported(cup, "Zoe Quill")
    player = claim.player if erased == "by the organizer" else cup.people[0]
    name = EntryPlayer.objects.get(player=player).name
    cup.start().play_out()
    staff = browser_of(cup.organizer)
    played = next(one for one in matches_of(cup) if one.match.seats.filter(player=player).exists())

    def showing_it():
        files = [
            staff.get(f"{cup.url}export/{file}").text for file in ("results.json", "results.csv")
        ]
        pages = [
            staff.get(reverse(page, args=[cup.id])).text
            for page in ("event-sheet", "event-rehearsal")
        ]
        return [name in shown for shown in (*files, *pages, repr(preview(cup, played, None)))]

    assert all(showing_it())
    if player.is_guest:
        erase_entrants(cup.organizer, cup.id, [player.pk])
    else:
        delete_player(player)
    assert not any(showing_it())
