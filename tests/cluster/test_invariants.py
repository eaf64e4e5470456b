"""Each check of the fault test can fail."""

import pytest

from benchmarks.faults import clocks, invariants
from benchmarks.faults.clocks import Span
from benchmarks.faults.stored import StoredMatch
from tests.support.matches import StoredTable
from tournaments.core import clock
from tournaments.matches.advance import advance_match
from tournaments.matches.referee.apply import replay
from tournaments.matches.referee.state import Kind
from tournaments.matches.store import read_entries, read_terms


def log_of(table):
    entries = read_entries(table.id)
    return list(zip(entries, replay(read_terms(table.id), entries), strict=True))


@pytest.fixture
def table(db, time):
    return StoredTable(kind=Kind.EVENT).start(time)


def test_a_move_must_be_where_it_was_acknowledged_and_nowhere_else(table):
    ack = table.act(1)
    log, move, seq = log_of(table), ack["id"], ack["seq"]

    assert not list(invariants.moves_are_logged_once(log, [(move, seq), (move, seq)]))
    assert list(invariants.moves_are_logged_once(log[:-1], [(move, seq)]))
    assert list(invariants.moves_are_logged_once(log, [(move, seq), (move, seq + 1)]))
    assert list(invariants.moves_are_logged_once([*log, log[-1]], [(move, seq)]))


def test_a_client_must_hold_the_state_that_the_log_gives(table):
    before = table.state(1)
    table.act(1)
    log, seen = log_of(table), table.state(1)

    assert not list(invariants.state_is_the_stored_one(log, seen))
    assert list(invariants.state_is_the_stored_one(log[:-1], seen))
    assert list(invariants.state_is_the_stored_one(log, {**before, "seq": seen["seq"]}))


def test_a_time_out_is_blamed_on_the_site_only_if_that_was_down(table, time):
    asked_at = clock.now_ms()
    time.run(8_000)
    advance_match(table.id)
    log, during = log_of(table), Span(asked_at + 1_000, asked_at + 6_000)
    earlier = Span(asked_at - 9_000, asked_at - 4_000)

    assert list(invariants.nobody_lost_on_time(log, [during], is_strict=False))
    assert not list(invariants.nobody_lost_on_time(log, [earlier], is_strict=False))
    assert list(invariants.nobody_lost_on_time(log, [], is_strict=True))
    assert clocks.sand_ms(log, during) == 5_000


def test_a_bot_that_moves_late_is_noticed(db, time):
    table = StoredTable(seats="bp").start(time)
    time.run(20_000)
    advance_match(table.id)

    (late_ms,) = clocks.waits_for_bots_ms(log_of(table), since_at=0)
    assert 16_000 < late_ms < 20_000


@pytest.mark.parametrize(("postings", "rows", "breaches"), [(1, 2, 0), (0, 0, 1), (1, 4, 1)])
def test_a_match_must_be_rated_once(postings, rows, breaches):
    match = StoredMatch("id", 9, "finished", True, [1, 2], 8, postings, rows)
    assert len(list(invariants.is_rated_once(match, seats=2))) == breaches
