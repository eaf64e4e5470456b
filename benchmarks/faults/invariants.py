"""What must hold after every fault. Each check gives a sentence for each breach that it finds."""

from collections import Counter
from collections.abc import Iterator, Sequence

from benchmarks.faults import clocks
from benchmarks.faults.clocks import Span
from benchmarks.faults.reconnecting_socket import Message
from benchmarks.faults.stored import Log, StoredMatch
from tournaments.matches.referee.messages import Nameplate, state_message

MOST_SAND_MS = 3_000
MOST_SAND_IN_A_CUT_MS = 5_000
MOST_SAND_AGAINST_A_BOT_MS = 15_000
"""A table with one person has no pause of its own, and waits for that of its event."""
MOST_CONVERGENCE_S = 10
_COMPARED = ("status", "turn", "view", "legal", "asked", "result")


def moves_are_logged_once(log: Log, acks: Sequence[tuple[str, int]]) -> Iterator[str]:
    logged = [(entry.body["id"], entry.seq) for entry, _ in log if "id" in entry.body]
    for move, times in Counter(move for move, _ in logged).items():
        if times > 1:
            yield f"the move {move} is in the log {times} times"
    for move, seq in set(acks) - set(logged):
        yield f"the move {move} was acknowledged as entry {seq}, which it is not"


def state_is_the_stored_one(log: Log, seen: Message) -> Iterator[str]:
    if seen["seq"] > len(log):
        yield f"seat {seen['seat']} was shown entry {seen['seq']}, which is not in the log"
        return
    _, state = log[seen["seq"] - 1]
    names = {seat.player or 0: Nameplate("", is_guest=False) for seat in state.seats}
    stored = state_message(seen["id"], state, seen["seat"], names, now_at=0)
    if wrong := [field for field in _COMPARED if seen[field] != stored[field]]:
        yield f"seat {seen['seat']} has another {', '.join(wrong)} than entry {seen['seq']} gives"


def sand_stood_still(log: Log, downs: Sequence[Span]) -> Iterator[str]:
    for down in downs:
        if (ran_ms := clocks.sand_ms(log, down)) > MOST_SAND_MS:
            yield f"the sand ran on for {ran_ms / 1000:.1f} s while the site was down"


def cuts_stopped_the_sand(log: Log, cuts: Sequence[Span]) -> Iterator[str]:
    is_between_people = len(log[0][1].people) > 1
    most_ms = MOST_SAND_IN_A_CUT_MS if is_between_people else MOST_SAND_AGAINST_A_BOT_MS
    for cut in cuts:
        if (ran_ms := clocks.sand_ms(log, cut)) > most_ms:
            yield f"the sand ran on for {ran_ms / 1000:.1f} s while the router was cut"


def nobody_lost_on_time(log: Log, downs: Sequence[Span], *, is_strict: bool) -> Iterator[str]:
    """Unless it `is_strict`, a player may have been starved of CPU while the site was up.

    A forfeit for being away needs no check of its own, since it follows three lost turns.
    """
    for entry, down_ms in clocks.time_outs(log, downs):
        if is_strict or down_ms > MOST_SAND_MS:
            yield f"seat {entry.seat} lost a turn on time, at entry {entry.seq}"
    if (outcome := log[-1][1].outcome) and outcome.forfeits:
        yield f"the seats {outcome.forfeits} forfeited for not coming"


def is_rated_once(match: StoredMatch, seats: int) -> Iterator[str]:
    if match.has_ended and (match.postings, match.ledger_rows) != (1, seats):
        yield f"it has {match.postings} places in the ledger, and {match.ledger_rows} rows"
