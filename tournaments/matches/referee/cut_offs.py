"""Stops a match whose people have all lost their connections, as when their router fails.

Nobody can stall a table alone: the pause needs two, and ends soon after any of them is back.
"""

from tournaments.matches.referee.commands import Tick
from tournaments.matches.referee.deadlines import is_missing_a_move
from tournaments.matches.referee.draft import Draft
from tournaments.matches.referee.entries import EntryKind
from tournaments.matches.referee.outages import RECONNECT_MS
from tournaments.matches.referee.state import Kind, Pause, SeatStatus, State

TOGETHER_MS = 10_000
PINGS_APART_MS = 2_000
"""Real time. Two who drop at the same instant may have been heard this far apart."""
RELOAD_MS = 3_000
"""A shorter absence is no more than a page that loads again."""
IN_ALL_MS = 5 * 60_000


def can_happen_to(state: State) -> bool:
    """A casual table that has yet to start waits for its people anyway."""
    if state.ending or state.terms.kind is Kind.OVER_THE_BOARD:
        return False
    has_clocks = state.has_started or state.awaits_latecomers
    return Pause.CUT_OFF in state.pauses or (has_clocks and len(state.people) > 1)


def is_news(state: State, tick: Tick, now_at: int) -> bool:
    """Whether the tick would begin such a pause, or move its end."""
    draft = Draft(state, now_at)
    allow_for_cut_off(draft, tick)
    return bool(draft.steps)


def allow_for_cut_off(draft: Draft, tick: Tick) -> None:
    """Comes before any deadline, since it dates the pause back to when they were last heard."""
    state = draft.state
    if not can_happen_to(state):
        return
    if Pause.CUT_OFF in state.pauses:
        _move_end(draft, tick)
    elif not state.pauses and (heard_at := _dropped_together_at(state, tick)):
        # A program may poll as seldom as it likes, for as long as its moves come in time.
        polls = any(seat.number in tick.polling for seat in state.people if not seat.is_away)
        if polls and not is_missing_a_move(state, draft.now_at):
            return
        # While the site itself was down, they could not have come back.
        since_at = max(heard_at, state.recovered_at)
        spare = state.clock.real(IN_ALL_MS) if state.cut_off_spare is None else state.cut_off_spare
        if since_at + state.clock.real(RELOAD_MS) <= draft.now_at < since_at + spare:
            body = {"until_at": since_at + spare, "spare": 0}
            draft.add(EntryKind.CUT_OFF, body=body, as_of=since_at)


def _dropped_together_at(state: State, tick: Tick) -> int | None:
    """Someone who never came, or was away already, does not keep the others from their pause."""
    if any(seat.number in tick.connected for seat in state.people):
        return None
    heard = {seat: tick.heard_at.get(seat.number, 0) for seat in state.people if seat.is_playing}
    last_at = max(heard.values(), default=0)
    earliest_at = last_at - max(state.clock.real(TOGETHER_MS), PINGS_APART_MS)
    earlier = [seat for seat, heard_at in heard.items() if heard_at < earliest_at]
    is_together = len(heard) - len(earlier) > 1 and all(seat.is_away for seat in earlier)
    return last_at if is_together else None


def _move_end(draft: Draft, tick: Tick) -> None:
    """At once when all are back. When only some are, the others have a moment to follow."""
    state, now_at = draft.state, draft.now_at
    latest_at = state.cut_off_until_at + (state.cut_off_spare or 0)
    missing = [seat for seat in state.people if seat.number not in tick.connected]
    if state.people and len(missing) == len(state.people):
        until_at = latest_at
    elif any(seat.status is SeatStatus.PRESENT for seat in missing):
        until_at = min(state.cut_off_until_at, now_at + state.clock.real(RECONNECT_MS))
    else:
        until_at = min(state.cut_off_until_at, now_at)
    if until_at != state.cut_off_until_at:
        draft.add(EntryKind.CUT_OFF, body={"until_at": until_at, "spare": latest_at - until_at})
