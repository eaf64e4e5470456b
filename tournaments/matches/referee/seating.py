"""Who has the seats of a table, and whether they have come."""

from dataclasses import asdict

from games.refusal import Refusal
from tournaments.matches.referee.commands import Arrive, Depart, Fill, HandOver, Join, Open
from tournaments.matches.referee.draft import Draft
from tournaments.matches.referee.entries import EntryKind
from tournaments.matches.referee.moves import require_live
from tournaments.matches.referee.state import SeatStatus, State


def open_table(draft: Draft, command: Open) -> None:
    occupants = [asdict(occupant) if occupant else None for occupant in command.occupants]
    draft.add(EntryKind.OPENED, body={"occupants": occupants})


def join(draft: Draft, command: Join) -> None:
    """Joining twice is joining once."""
    state = draft.state
    if state.seat_of(command.occupant.player):
        return
    require_live(state)
    free = [seat for seat in state.seats if seat.status is SeatStatus.OPEN]
    if not free:
        raise Refusal("table_full", "Every seat is taken, but you can watch.")
    draft.add(EntryKind.JOINED, free[0].number, asdict(command.occupant))


def fill(draft: Draft, command: Fill) -> None:
    state = draft.state
    require_live(state)
    if state.has_started:
        raise Refusal("already_started", "The match has already started.")
    empty = [seat for seat in state.seats if not seat.is_playing]
    for seat, bot in zip(empty, command.bots, strict=False):
        draft.add(EntryKind.JOINED, seat.number, asdict(bot))


def hand_over(draft: Draft, command: HandOver) -> None:
    state = draft.state
    seat = state.seat_of(command.player)
    if state.ending or state.seat_of(command.successor):
        return
    if seat and not state.seat(seat).is_gone:
        draft.add(EntryKind.HANDED_OVER, seat, {"player": command.successor})


def is_expected(state: State, player: int | None) -> bool:
    seat = state.seat_of(player)
    return bool(seat and not state.ending and state.seat(seat).status is SeatStatus.EXPECTED)


def arrive(draft: Draft, command: Arrive) -> None:
    if is_expected(draft.state, command.player):
        draft.add(EntryKind.ARRIVED, draft.state.seat_of(command.player))


def waits_for_return(state: State, player: int | None) -> bool:
    """A casual table does not start while its host is off sending the link. An event's does."""
    seat = state.seat_of(player)
    is_waiting = not (state.has_started or state.ending or state.terms.kind.is_competitive)
    return bool(seat and is_waiting and state.seat(seat).status is SeatStatus.PRESENT)


def depart(draft: Draft, command: Depart) -> None:
    if waits_for_return(draft.state, command.player):
        draft.add(EntryKind.DEPARTED, draft.state.seat_of(command.player))
