"""A table whose people all lose their connections."""

import pytest

from tests.tournaments.matches.referee.table import PASS, Table, garden
from tournaments.matches.referee.commands import Hold
from tournaments.matches.referee.state import Kind

MINUTE_MS = 60_000


def in_play(seats="pp", kind=Kind.EVENT, **settings):
    table = garden(seats, kind=kind, **settings)
    table.reconnect(*range(1, len(seats) + 1))
    return table


def paused_by(table):
    return table.message()["paused_by"]


@pytest.mark.parametrize("kind", [Kind.EVENT, Kind.RANKED, Kind.CASUAL])
def test_three_minutes_without_the_network_cost_nothing(kind):
    table = in_play(kind=kind)
    table.wait(2_000)
    table.drop(1, 2)
    table.wait(3 * MINUTE_MS)
    assert (paused_by(table), table.refusal(1, PASS)) == ("cut_off", "paused")
    table.reconnect(1, 2)
    assert (table.state.status, table.message(1)["ms_left"]) == ("playing", 5_000)
    assert "timed_out" not in [entry.kind for entry in table.log]


@pytest.mark.parametrize(("apart_ms", "pause"), [(10_000, "cut_off"), (10_001, None)])
def test_they_must_drop_within_ten_seconds(apart_ms, pause):
    table = in_play()
    table.drop(1)
    table.wait(apart_ms)
    table.drop(2)
    table.wait(20_000)
    assert paused_by(table) == pause


def test_programs_that_poll_are_cut_off_only_when_a_move_is_missed():
    table = in_play()
    table.polling = frozenset({1, 2})
    table.drop(1, 2)
    table.wait(6_000)
    assert table.tick() == []
    table.wait(2_000)
    table.reconnect(1, 2)
    assert [entry.kind for entry in table.log[-3:]] == ["cut_off", "cut_off", "resumed"]
    assert table.message(1)["ms_left"] == 7_000


def test_pages_that_load_again_pause_nothing():
    table = in_play()
    table.drop(1, 2)
    table.wait(2_999)
    assert table.tick() == []


@pytest.mark.parametrize(("seats", "dropping"), [("pp", [1]), ("pb", [1]), ("ppp", [1, 2])])
def test_it_takes_all_the_people_and_two_or_more(seats, dropping):
    table = in_play(seats)
    table.drop(*dropping)
    table.wait(20_000)
    assert table.state.status == "playing"


def test_whoever_stays_away_cannot_keep_the_other_waiting():
    table = in_play()
    table.drop(1, 2)
    table.wait(30_000)
    table.reconnect(2)
    table.wait(9_999)
    assert paused_by(table) == "cut_off"
    table.wait(1)
    assert table.state.status == "playing"
    table.wait(3 * MINUTE_MS)
    assert table.state.outcome.places == (2, 1)


def test_the_pause_goes_on_if_the_network_fails_again_at_once():
    table = in_play()
    table.drop(1, 2)
    table.wait(30_000)
    table.reconnect(2)
    table.wait(2_000)
    table.drop(2)
    table.wait(2 * MINUTE_MS)
    assert paused_by(table) == "cut_off"


@pytest.mark.parametrize("rate", [1, 10])
def test_it_lasts_five_minutes_in_all(rate):
    table = in_play(rate=rate)
    table.drop(1, 2)
    table.wait(3 * MINUTE_MS // rate)
    table.reconnect(1, 2)
    table.drop(1, 2)
    table.wait(2 * MINUTE_MS // rate - 1)
    assert paused_by(table) == "cut_off"
    table.wait(1)
    assert table.state.status == "playing"
    table.reconnect(1, 2)
    table.drop(1, 2)
    table.wait(3 * MINUTE_MS // rate)
    assert table.state.status == "abandoned"


def test_someone_who_was_away_already_does_not_count():
    table = in_play("ppp", Kind.CASUAL)
    table.drop(3)
    table.wait_until(lambda: table.status_of(3) == "away")
    table.drop(1, 2)
    table.wait(4_000)
    table.tick()
    assert paused_by(table) == "cut_off"
    table.reconnect(1, 2)
    assert table.state.status == "playing"


def test_a_table_that_waits_for_a_latecomer_keeps_its_wait():
    table = Table("beesmart", "ppp", Kind.EVENT, absent=[3])
    table.drop(1, 2)
    table.wait(4 * MINUTE_MS)
    table.reconnect(1, 2)
    assert (table.state.status, table.message()["ms_left"]) == ("waiting", 2 * MINUTE_MS)


def test_those_who_left_during_an_organizers_break_get_no_further_pause():
    table = in_play()
    table.do(Hold(True))
    table.drop(1, 2)
    table.wait(30 * MINUTE_MS)
    table.do(Hold(False))
    assert table.tick() == []


def test_the_sites_own_outage_uses_up_none_of_the_five_minutes():
    table = in_play()
    table.drop(1, 2)
    table.outage(60 * MINUTE_MS)
    table.tick()
    table.wait(5 * MINUTE_MS - 1)
    assert paused_by(table) == "cut_off"
