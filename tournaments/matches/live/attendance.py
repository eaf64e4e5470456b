"""Records which seats have a socket on this process, and shows viewers who is connected."""

from collections import defaultdict
from collections.abc import Callable, Collection
from typing import TYPE_CHECKING

from tournaments import clock
from tournaments.async_database import AsyncDatabase
from tournaments.background import Service
from tournaments.matches import presence

if TYPE_CHECKING:
    from tournaments.matches.live.room import Room


class Attendance(Service):
    def __init__(
        self, node: str, database: AsyncDatabase, rooms: Callable[[], Collection["Room"]]
    ) -> None:
        super().__init__()
        self._node = node
        self._database = database
        self._rooms = rooms
        self._recorded: dict[str, set[int]] = {}
        self._changed: dict[str, Room] = {}

    async def start(self) -> None:
        self._has_changes = self.repeat(self._record_changes, every_s=1)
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
        now = clock.now()
        seated = {room.match_id: room.audience.seats(room.state) for room in rooms}
        changes = [
            (match_id, seat, None if seat in seats else now)
            for match_id, seats in seated.items()
            for seat in seats ^ self._recorded.get(match_id, set())
        ]
        if changes:
            columns = map(list, zip(*changes, strict=True))
            named = dict(zip(("matches", "seats", "untils"), columns, strict=True))
            await self._database.fetch(presence.WRITE_SQL, {"node": self._node, **named})
        for match_id, seats in seated.items():
            self._recorded[match_id] = seats
            if not seats:
                del self._recorded[match_id]

    async def _show_everywhere(self) -> None:
        await self._show(self._rooms())

    async def _show(self, rooms: Collection["Room"]) -> None:
        watched = {room.match_id: room for room in rooms if room.audience.viewers}
        if not watched:
            return
        rows = defaultdict(list)
        for row in await self._database.fetch(presence.READ_SQL, presence.read_parameters(watched)):
            rows[row[0]].append(row)
        now_at = clock.now_ms()
        for match_id, room in watched.items():
            bots = {seat.number for seat in room.state.seats if seat.bot}
            room.audience.show_connected(
                bots | presence.tick_from(rows[match_id], now_at).connected
            )
