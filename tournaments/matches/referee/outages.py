"""Stops a match for the time in which its players could not reach the platform."""

from msgspec import Struct

from tournaments.matches.referee.draft import Draft
from tournaments.matches.referee.entries import EntryKind
from tournaments.matches.referee.state import Kind, Pause, State

GAP_MS = 3_000
"""A longer silence of all web processes is an outage. This alone is real time at any clock rate."""
RECONNECT_MS = 10_000


class Uptime(Struct, frozen=True):
    """What is known about the web processes."""

    beat_at: int | None
    """The latest heartbeat. None if no web process has ever run."""
    outages: tuple[tuple[int, int], ...] = ()
    """The start and end of each, oldest first."""


def matter_to(state: State) -> bool:
    """Bots play on through an outage, once the match has come out of any that stopped it."""
    return state.terms.kind is not Kind.OVER_THE_BOARD and (bool(state.people) or state.in_outage)


def allow_for_outages(draft: Draft, uptime: Uptime) -> None:
    """Comes before any other decision, since it dates the pause back to the gap's start."""
    if draft.state.ending or not matter_to(draft.state):
        return

    def pause(started_at: int, recovered_at: int | None) -> None:
        body = {"by": Pause.OUTAGE.value, "recovered_at": recovered_at}
        draft.add(EntryKind.PAUSED, body=body, as_of=started_at)

    for started_at, ended_at in uptime.outages:
        if ended_at > draft.state.recovered_at:
            pause(started_at, ended_at)
    if uptime.beat_at is None:
        return
    if draft.now_at - uptime.beat_at > GAP_MS:
        if not draft.state.in_outage:
            pause(uptime.beat_at, None)
    elif draft.state.in_outage:
        # The heartbeat that seemed to be missing was on its way, so no outage was recorded.
        pause(uptime.beat_at, uptime.beat_at)


def resume_at(state: State) -> int | None:
    if Pause.OUTAGE not in state.pauses or state.in_outage:
        return None
    return state.recovered_at + state.clock.real(RECONNECT_MS)
