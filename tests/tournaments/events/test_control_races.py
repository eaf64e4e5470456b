"""Staff who act at the same moment, each on a connection of their own."""

from functools import partial

import pytest

from tests.support.racing import outcomes, race
from tests.tournaments.events import deciding
from tests.tournaments.events.cup import Cup
from tests.tournaments.events.staff import staff_of
from tests.tournaments.events.test_held_draws import as_seen, tables, under_review
from tournaments.events.actions.control import calls, held_draws, pausing

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("time", "nudges")]


def test_two_organizers_do_not_overwrite_each_others_draw():
    cup = under_review(bots=4)
    (first, second), (third, fourth) = (table.sides for table in tables(cup))
    swap = (held_draws.swap_seats, *as_seen(cup))
    assert outcomes((*swap, first, third), (*swap, second, fourth)) == ["done", "draw_changed"]
    assert outcomes(*[(held_draws.publish_draw, *as_seen(cup))] * 2) == ["done", "no_draw"]
    assert len(cup.advance().running) == 2


def test_a_call_is_made_once_and_taken_once_and_a_player_disqualified_once():
    cup = Cup(people=2).start()
    staff = [cup.organizer, staff_of(cup)]
    (call,) = set(race(*[partial(calls.call_referee, cup.people[0], cup.id)] * 2))
    taking = [(calls.take_call, one, cup.id, call.pk) for one in staff]
    assert outcomes(*taking) == ["call_taken", "done"]
    barring = [(deciding.disqualify, one, cup.id, cup.entries[0], "Rude") for one in staff]
    assert outcomes(*barring) == ["disqualified", "done"]


def test_no_table_escapes_a_pause_that_comes_as_its_round_opens():
    cup = Cup(bots=4).start()
    for played in cup.running:
        cup.decide(played)
    race(cup.advance, partial(pausing.pause_event, cup.organizer, cup.id))
    assert [played.match.status for played in cup.advance().running] in ([], ["paused"] * 2)
    pausing.resume_event(cup.organizer, cup.id)
    assert [played.match.status for played in cup.advance().running] == ["playing"] * 2
