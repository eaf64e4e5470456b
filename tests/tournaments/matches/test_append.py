"""The one statement that writes to a match."""

from functools import partial

import pytest
from django.db import transaction

from games.refusal import Refusal
from tests.support.matches import PASS, StoredTable
from tests.support.racing import race
from tournaments.core import clock
from tournaments.matches import store, wire
from tournaments.matches.models import Result
from tournaments.matches.referee.decide import decide
from tournaments.matches.referee.entries import EntryKind
from tournaments.matches.referee.outcome import Outcome, Source
from tournaments.matches.rulings import rule_result
from tournaments.matches.verification import differences

pytestmark = pytest.mark.django_db(transaction=True)

RESIGN = {"type": "resign"}


def draft_of(table, seat, action):
    command = wire.read_act(table.message(seat, action), table.players[seat].pk, clock.now_ms())
    with store.open_journal(table.id) as journal:
        return table.id, decide(journal.state, command, clock.now_ms(), store.read_uptime())


def test_a_losing_draft_writes_no_entry_no_due_time_and_no_result(time):
    table, other = StoredTable().start(time), StoredTable().start(time)
    _, two_entries = loser = draft_of(table, 1, PASS)
    two_entries.add(EntryKind.LEFT, 2, {"why": "removed"})
    time.run(1_000)
    table.act(1)
    before = table.row

    assert store.append_drafts([loser, draft_of(other, 1, PASS)]) == {other.id}
    assert (table.row.head, table.row.due_at) == (before.head, before.due_at)
    assert table.kinds[-1] == other.kinds[-1] == "acted"
    assert not Result.objects.exists()


def test_the_last_entry_and_the_result_are_written_together(time, nudges):
    table = StoredTable().start(time)
    table.act(1, RESIGN)
    row = table.row
    assert (row.status, row.due_at, row.ended_at) == ("finished", None, clock.now())
    assert (row.result.places, row.result.leavers, row.result.due_at) == ([2, 1], [1], clock.now())
    assert [seat.has_left for seat in row.seats.all()] == [True, False]
    assert nudges == [("events.settle_results",)]


def test_a_rolled_back_transaction_leaves_no_trace_and_tells_nobody(time, nudges):
    table = StoredTable().start(time)
    with transaction.atomic():
        table.act(1, RESIGN)
        transaction.set_rollback(True)
    assert table.state()["status"] == "playing"
    assert nudges == []


def test_simultaneous_claims_from_one_state_all_stand(time):
    table = StoredTable("beesmart", "ppppp").start(time)
    claims = [
        partial(table.send, seat, table.message(seat, {"type": "place", "tile": seat}))
        for seat in range(1, 6)
    ]
    assert len({ack["seq"] for ack in race(*claims)}) == 5
    assert table.state()["asked"] == []


def test_the_same_move_sent_many_times_at_once_is_logged_once(time):
    table = StoredTable().start(time)
    acks = race(*[partial(table.send, 1, table.message(1, RESIGN))] * 4)
    assert acks == [acks[0]] * 4
    assert table.kinds.count("left") == Result.objects.count() == 1


def test_a_resend_gets_its_ack_even_after_the_deadline_and_the_end(time):
    table = StoredTable().start(time)
    message = table.message(1)
    ack = table.send(1, message)
    time.run(60_000)
    table.act(2, RESIGN)
    store._kept.clear()
    assert table.send(1, message) == ack


def test_an_id_is_refused_for_another_body_but_is_free_for_another_player(time):
    table = StoredTable().start(time)
    message = table.message(1)
    table.send(1, message)
    with pytest.raises(Refusal) as refused:
        table.send(1, {**message, "action": RESIGN})
    assert refused.value.code == "id_reused"
    assert table.send(2, {**table.message(2), "id": message["id"]})["seq"] == table.row.head


def test_a_refused_id_is_decided_afresh(time):
    table = StoredTable().start(time)
    with pytest.raises(Refusal):
        table.send(2, {**table.message(2), "id": "same"})
    table.act(1)
    assert table.send(2, {**table.message(2), "id": "same"})["type"] == "ack"


def test_results_are_a_series_of_revisions_and_the_latest_is_shown(time):
    table = StoredTable().start(time)
    table.act(1, RESIGN)
    ruling = Outcome(Source.REFEREE, (1, 2), (5, 0), reason="A slip of the thumb")
    rule_result(table.id, ruling, replaces=1)
    assert [(one.revision, one.source) for one in Result.objects.order_by("revision")] == [
        (1, "play"),
        (2, "referee"),
    ]
    assert Result.objects.current().get().reason == "A slip of the thumb"
    assert table.state()["result"]["places"] == [1, 2]
    assert list(differences()) == []
