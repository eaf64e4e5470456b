"""An event's table waits for a player who is in another match with something at stake."""

import pytest
from django.test import Client

from tests.tournaments.events.cup import KNOCKOUT, MINUTE_MS, Cup, person
from tests.tournaments.events.refereeing import begin, differences
from tournaments.core import clock
from tournaments.events.actions.entrants import entering
from tournaments.events.driver import busy_players, time_caps
from tournaments.events.models import TableMatch
from tournaments.events.reads.control_room import ControlRoom
from tournaments.events.reads.name_search import NameSearch
from tournaments.matches.advance import advance_match
from tournaments.matches.listings import running_match_of
from tournaments.matches.models import Match
from tournaments.matches.referee.commands import Arrive
from tournaments.matches.referee.state import Kind
from tournaments.matches.rulings import remove_player
from tournaments.matches.store import submit
from tournaments.matches.tables import TablePlan, open_tables
from tournaments.notices.models import Notice

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time", "nudges"), pytest.mark.slow]


def in_ranked_match(cup, others=1, kind=Kind.RANKED):
    """Seats the first entrant there. Gives the match and those whom they play."""
    players = [cup.people[0], *(person() for _ in range(others))]
    (match,) = open_tables([TablePlan(cup.event.rules, players, {}, kind)])
    for player in players:
        submit(match.pk, Arrive(player.pk))
    return match, players[1:]


def status(played):
    return Match.objects.get(pk=played.match_id).status


def called_to(played):
    path = played.match.get_absolute_url()
    calls = Notice.objects.filter(kind="seated", path=path, expires_at__gt=clock.now())
    return [notice.player for notice in calls.order_by("player")]


def wait(time, played, minutes):
    time.run(minutes * MINUTE_MS)
    busy_players.call_the_free()
    time_caps.enforce_caps([played.pk])
    advance_match(played.match_id)


def test_the_no_show_limit_and_the_cap_begin_when_the_ranked_match_ends(time):
    cup = Cup(KNOCKOUT, people=2, round_cap_s=300)
    ranked, (opponent,) = in_ranked_match(cup)
    (played,) = cup.start().running
    submit(played.match_id, Arrive(cup.people[1].pk))
    wait(time, played, 5)
    assert (status(played), called_to(played)) == ("paused", cup.people[1:])
    assert running_match_of(cup.people[0]) == ranked
    assert "in another match" in ControlRoom(cup.record).rows(NameSearch(""))[:][0].progress

    remove_player(ranked.pk, opponent.pk)
    wait(time, played, 0)
    assert (status(played), called_to(played)) == ("waiting", cup.people)
    wait(time, played, 1)
    submit(played.match_id, Arrive(cup.people[0].pk))
    time_caps.enforce_caps([played.pk])
    assert status(played) == "playing"
    assert TableMatch.objects.get().warned_at is None
    assert differences() == []


def test_leaving_the_other_match_frees_them_at_once(time):
    cup = Cup(KNOCKOUT, people=2)
    ranked, _ = in_ranked_match(cup, others=2)
    (played,) = cup.start().running
    remove_player(ranked.pk, cup.people[0].pk)
    busy_players.call_the_free()

    assert status(played) == "waiting"


def test_a_casual_match_holds_nothing_up():
    cup = Cup(KNOCKOUT, people=2)
    in_ranked_match(cup, kind=Kind.CASUAL)
    (played,) = cup.start().running

    assert (status(played), called_to(played)) == ("waiting", cup.people)


def test_two_events_take_their_turns():
    first, second = Cup(KNOCKOUT, people=2), Cup(KNOCKOUT, people=1)
    entering.join_event(first.people[0], second.id)
    (earlier,), (later,) = first.start().running, second.start().running
    begin(earlier)
    busy_players.call_the_free()
    assert (status(earlier), status(later)) == ("playing", "paused")

    first.play_out()
    busy_players.call_the_free()
    assert status(later) == "waiting"


def test_a_match_that_never_ends_holds_the_table_for_half_an_hour_and_costs_no_rating(time):
    cup = Cup(KNOCKOUT, people=2)
    in_ranked_match(cup)
    (played,) = cup.start().running
    submit(played.match_id, Arrive(cup.people[1].pk))
    assert "1 table is waiting for players" in Client().get(cup.url).text
    wait(time, played, 29)
    assert status(played) == "paused"
    wait(time, played, 1)
    assert (status(played), called_to(played)) == ("waiting", cup.people)
    wait(time, played, 2)

    assert Match.objects.get(pk=played.match_id).result.source == "walkover"
    assert cup.advance().ranks == [2, 1]


def test_a_table_that_waits_comes_before_the_next_match_of_a_series():
    series, second = Cup(KNOCKOUT | {"series": 3}, people=2), Cup(KNOCKOUT, people=1)
    entering.join_event(series.people[0], second.id)
    series.start()
    (waiting,) = second.start().running
    (following,) = series.play_round().running
    busy_players.call_the_free()
    assert (status(waiting), status(following)) == ("waiting", "paused")

    second.play_out()
    busy_players.call_the_free()
    assert status(following) == "waiting"
