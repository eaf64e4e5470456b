"""The sockets that one web process has on one match."""

from collections import deque
from collections.abc import Iterable
from typing import Protocol

from games.contract import Happening
from tournaments.core import clock
from tournaments.matches.referee.messages import (
    Names,
    for_viewer,
    known_to_all,
    recent_message,
    state_message,
)
from tournaments.matches.referee.state import State
from tournaments.notices.pings import Liveness
from tournaments.notices.sockets import encode

RECENT_HAPPENINGS = 40


class Viewer(Protocol):
    player_id: int | None
    liveness: Liveness | None

    def push(self, text: str) -> None: ...


def lost_at(viewer: Viewer) -> int:
    return (viewer.liveness.lost_at or 0) if viewer.liveness else 0


class Audience:
    def __init__(self, match_id: str) -> None:
        self._match_id = match_id
        self.viewers: set[Viewer] = set()
        self._connected: list[int] = []
        self._left_at: dict[int, int] = {}
        """When the last of each seat's sockets that have closed was heard."""
        self._recent: deque[Happening] = deque(maxlen=RECENT_HAPPENINGS)

    def admit(self, viewer: Viewer, state: State, names: Names) -> None:
        self.viewers.add(viewer)
        seat = state.seat_of(viewer.player_id)
        viewer.push(encode(state_message(self._match_id, state, seat, names, clock.now_ms())))
        viewer.push(encode(recent_message(self._recent, seat)))
        viewer.push(self._presence_text())

    def dismiss(self, viewer: Viewer, state: State) -> None:
        self.viewers.discard(viewer)
        if (seat := state.seat_of(viewer.player_id)) and (heard_at := lost_at(viewer)):
            self._left_at[seat] = max(heard_at, self._left_at.get(seat, 0))

    def seats(self, state: State) -> set[int]:
        """Those with a socket that answers."""
        heard = (one.player_id for one in self.viewers if one.player_id and not lost_at(one))
        return {seat for player_id in heard if (seat := state.seat_of(player_id))}

    def last_heard_at(self, state: State, seat: int) -> int:
        """For a seat that is no longer among `seats`."""
        player_id = state.seat(seat).player
        silent = (lost_at(one) for one in self.viewers if one.player_id == player_id)
        return max([self._left_at.get(seat, 0), *silent]) or clock.now_ms()

    def remember(self, states: Iterable[State]) -> None:
        self._recent.extend(happening for state in states for happening in state.happened)

    def show(self, state: State, names: Names) -> None:
        """Each distinct message is encoded once: all spectators share one."""
        known, now_at = known_to_all(self._match_id, state, names), clock.now_ms()
        seat_of = {seat.player: seat.number for seat in state.seats if seat.player}
        texts: dict[int | None, str] = {}
        for viewer in self.viewers:
            seat = seat_of.get(viewer.player_id or 0)
            if seat not in texts:
                texts[seat] = encode(for_viewer(known, state, seat, now_at))
            viewer.push(texts[seat])

    def show_connected(self, seats: set[int]) -> None:
        if sorted(seats) != self._connected:
            self._connected = sorted(seats)
            self.tell(self._presence_text())

    def tell(self, text: str) -> None:
        for viewer in self.viewers:
            viewer.push(text)

    def _presence_text(self) -> str:
        return encode({"type": "presence", "connected": self._connected})
