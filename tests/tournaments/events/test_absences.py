"""What becomes of an event when its players do not come, or cannot."""

import pytest

from tests.tournaments.events.cup import KNOCKOUT, MINUTE_MS, Cup
from tournaments.core import clock
from tournaments.events.actions.entrants import entering
from tournaments.matches.models import Outage

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time")]

IN_ROUNDS = pytest.mark.parametrize(
    "stage", [{"format": "swiss", "rounds": 3}, {"format": "round-robin", "cycles": 2}]
)


def go_down(time, ms):
    down_at = clock.now()
    time.run(ms)
    Outage.objects.create(started_at=down_at, ended_at=clock.now())


@IN_ROUNDS
@pytest.mark.parametrize("missing", [1, 2])
def test_those_who_missed_a_round_have_the_break_to_come_back(stage, missing, time):
    cup = Cup(stage, people=2, break_s=900).start()
    cup.play_round(absent=cup.entries[:missing])
    assert (cup.event.is_running, cup.rounds) == (True, 1)
    time.run(MINUTE_MS)
    for player in cup.people:
        entering.return_to_event(player, cup.id)
    time.run(14 * MINUTE_MS)
    assert len(cup.advance().running) == 1


@pytest.mark.parametrize("stage", [{"format": "swiss", "rounds": 3}, KNOCKOUT])
def test_an_event_to_which_nobody_came_has_no_winner(stage, time):
    cup = Cup(stage, people=2, break_s=60).start()
    cup.play_round(absent=cup.entries)
    while not cup.event.is_over:
        time.run(clock.to_ms(cup.event.due_at) - clock.now_ms())
        cup.advance()
    assert (cup.event.cancel_reason, cup.ranks) == ("Nobody came to play.", [None, None])


def test_an_arena_does_not_run_out_while_the_site_is_down(time):
    cup = Cup({"format": "arena", "minutes": 5}, people=2).start()
    go_down(time, 60 * MINUTE_MS)
    cup.play_round()
    time.run(MINUTE_MS)
    assert len(cup.advance().running) == 1
    time.run(5 * MINUTE_MS)
    assert cup.play_round().event.status == "finished"


def test_tables_that_open_after_an_outage_wait_longer(time):
    cup = Cup(people=2)
    go_down(time, 90 * MINUTE_MS)
    assert cup.advance().running[0].match.no_show_ms == 12 * MINUTE_MS


def test_an_arena_offers_its_pause_beside_a_result(client):
    cup = Cup({"format": "arena", "minutes": 5}, people=2).start()
    (played,) = cup.running
    cup.decide(played)
    client.force_login(cup.people[0].user)
    assert f"{cup.url}pause/" in client.get(f"/matches/{played.match_id}/result/").text
