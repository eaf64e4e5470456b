"""Stores which seats and players are connected here, and shows viewers who is, anywhere."""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime
from typing import TYPE_CHECKING

from tournaments.core import clock
from tournaments.core.background import Service
from tournaments.matches import append, presence
from tournaments.matches.referee import cut_offs

if TYPE_CHECKING:
    from tournaments.matches.live.node import Node
    from tournaments.matches.live.room import Room


class PresenceRecorder(Service):
    def __init__(self, node: "Node") -> None:
        super().__init__()
        self._node = node
        self._unrecorded: dict[int, int | None] = {}
        self._recorded: dict[str, set[int]] = {}
        self._changed: dict[str, Room] = {}

    async def start(self) -> None:
        self._has_changes = self.repeat(self._record_changes, every_s=1)
        self.repeat(self._record_players, every_s=1)
        self.repeat(self._show_everywhere, every_s=1.5)

    def note(self, room: "Room") -> None:
        self._changed[room.match_id] = room
        self._has_changes.set()

    async def _record_changes(self) -> None:
        changed, self._changed = self._changed, {}
        try:
            await self._record(changed.values())
        except BaseException:
            self._changed = changed | self._changed
            raise
        await self._show(changed.values())

    async def _record(self, rooms: Collection["Room"]) -> None:
        seated = {room.match_id: room.audience.seats(room.state) for room in rooms}
        changes = [
            (room.match_id, seat, None if seat in seats else _last_heard(room, seat))
            for room, seats in zip(rooms, seated.values(), strict=True)
            for seat in seats ^ self._recorded.get(room.match_id, set())
        ]
        if changes:
            columns = map(list, zip(*changes, strict=True))
            named = dict(zip(("matches", "seats", "untils"), columns, strict=True))
            await self._node.database.fetch(presence.WRITE_SQL, {"node": self._node.name, **named})
        for group in {append.group(match_id) for match_id, _, _ in changes}:
            self._node.subscriptions.tell_other_processes(group, {"type": "match.presence"})
        for match_id, seats in seated.items():
            self._recorded[match_id] = seats
            if not seats:
                del self._recorded[match_id]

    async def _record_players(self) -> None:
        changes = self._unrecorded = self._unrecorded | self._node.pings.take_changes()
        if changes:
            untils = [clock.to_datetime(at) if at else None for at in changes.values()]
            parameters = {"node": self._node.name, "players": list(changes), "untils": untils}
            await self._node.database.fetch(presence.WRITE_PLAYERS_SQL, parameters)
            self._unrecorded = {}

    async def _show_everywhere(self) -> None:
        """A process that has died tells nobody, and a broadcast may be lost."""
        await self._show(self._node.rooms.values())

    async def _show(self, rooms: Collection["Room"]) -> None:
        watched = {
            room.match_id: room
            for room in rooms
            if room.audience.viewers or cut_offs.can_happen_to(room.state)
        }
        if not watched:
            return
        rows = defaultdict(list)
        for row in await self._node.database.fetch(
            presence.READ_SQL, presence.read_parameters(watched)
        ):
            rows[row[0]].append(row)
        now_at = clock.now_ms()
        for match_id, room in watched.items():
            bots = {seat.number for seat in room.state.seats if seat.bot}
            tick = presence.tick_from(rows[match_id], now_at)
            room.audience.show_connected(bots | tick.connected)
            if cut_offs.is_news(room.state, tick, now_at):
                room.tick_soon()


def _last_heard(room: "Room", seat: int) -> datetime:
    return clock.to_datetime(room.audience.last_heard_at(room.state, seat))
