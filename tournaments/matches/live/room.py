"""One match in one web process. It owns nothing: any number of rooms can serve the same match."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from games.refusal import Refusal
from tournaments.core import clock
from tournaments.core.async_database import for_each
from tournaments.core.channel_layer import Message
from tournaments.core.nudges import task_sender
from tournaments.matches import append, presence
from tournaments.matches.journal import (
    ENTRIES_SQL,
    NAMES_SQL,
    Journal,
    Steps,
    decode_entries,
    decode_names,
)
from tournaments.matches.lateness import note_lateness
from tournaments.matches.live.alarm import Alarm
from tournaments.matches.live.audience import Audience, Viewer, lost_at
from tournaments.matches.referee import cut_offs, deadlines, seating
from tournaments.matches.referee.bot_turns import bot_asks
from tournaments.matches.referee.commands import Act, Arrive, Command, Depart, Tick
from tournaments.matches.referee.decide import decide
from tournaments.matches.referee.entries import Entry, EntryKind
from tournaments.matches.referee.messages import Nameplate
from tournaments.matches.referee.state import State
from tournaments.notices.pings import CHECK_EVERY_S, USUAL_GAP_S

if TYPE_CHECKING:
    from tournaments.matches.live.node import Node

MOST_STATES_AT_ONCE = 20
YIELD_TO_COMMITTER_MS = 20
"""The process that made the last entry fires the next deadline, unless it fails to."""
RETRY_MS = 500

_SEATING = (
    EntryKind.JOINED,
    EntryKind.VACATED,
    EntryKind.REOPENED,
    EntryKind.DEPARTED,
    EntryKind.STARTED,
)
_ENTRIES_SQL = for_each(ENTRIES_SQL, match="text", after="int")
_NAMES_SQL = for_each(NAMES_SQL, match="text", ids="bigint[]")


class Room:
    def __init__(self, node: "Node", journal: Journal) -> None:
        self._node = node
        self._journal = journal
        self.match_id = journal.match_id
        self.audience = Audience(self.match_id)
        self._names: dict[int, Nameplate] = {}
        self._lock = asyncio.Lock()
        self._alarm = Alarm(lambda: node.spawn(self.tick()))
        self.wanted_at_s = 0.0
        self._group = append.group(self.match_id)
        node.subscriptions.listen(self._group, self._hear)

    @property
    def state(self) -> State:
        return self._journal.state

    @property
    def is_busy(self) -> bool:
        return self._lock.locked()

    def close(self) -> None:
        self._node.subscriptions.forget(self._group, self._hear)
        self._alarm.close()

    # Viewers

    async def prepare_for(self, player_id: int | None) -> None:
        """Makes the player's seat present, so that the first state sent already says so."""
        if player_id or not self.state.seq:
            await self.catch_up()
        if player_id and seating.is_expected(self.state, player_id):
            await self.submit(Arrive(player_id))

    def admit(self, viewer: Viewer) -> None:
        self.audience.admit(viewer, self.state, self._names)
        self._seating_changed([viewer])
        if viewer.player_id and bot_asks(self.state):  # Its bots may have been put off.
            task_sender().send_task(append.ADVANCE_TASK, self.match_id, self.state.seq)

    def dismiss(self, viewer: Viewer) -> None:
        self.audience.dismiss(viewer, self.state)
        self._connection_changed(viewer)

    def _connection_changed(self, viewer: Viewer) -> None:
        """A phone that is off sending the link may close its socket, or only stop answering."""
        if not (viewer.player_id and (seat := self.state.seat_of(viewer.player_id))):
            return
        self._node.presence.note(self)
        if seat in self.audience.seats(self.state):
            if seating.is_expected(self.state, viewer.player_id):
                self._node.spawn(self.submit(Arrive(viewer.player_id)))
        elif seating.waits_for_return(self.state, viewer.player_id):
            # If the player has a socket elsewhere, its room answers this with a new arrival.
            self._node.spawn(self.submit(Depart(viewer.player_id)))

    def relay(self, text: str) -> None:
        """Sends an unnumbered message to every viewer, on every process."""
        self.audience.tell(text)
        self._publish(append.relay_message(text))

    def _seating_changed(self, viewers: list[Viewer]) -> None:
        self._node.presence.note(self)
        # Where a pause may be needed, every second of silence counts.
        is_urgent = cut_offs.can_happen_to(self.state) or self.state.terms.kind.is_competitive
        for viewer in viewers:
            if viewer.liveness and self.state.seat_of(viewer.player_id):
                viewer.liveness.on_change = partial(self._connection_changed, viewer)
                viewer.liveness.gap_s = CHECK_EVERY_S if is_urgent else USUAL_GAP_S
        for player_id in {one.player_id for one in viewers if not lost_at(one)}:
            if player_id and seating.is_expected(self.state, player_id):
                self._node.spawn(self.submit(Arrive(player_id)))

    # Writing

    async def submit(self, command: Command, ack: Callable[[int], None] | None = None) -> None:
        """Carries out a command or raises its `Refusal`. After any other error it can be retried.

        `ack` is told the number of an `Act`'s entry, before anyone is shown the new state.
        """
        async with self._lock:
            while not self._acknowledge(command, ack):
                uptime = await self._node.heartbeat.uptime()
                try:
                    draft = decide(self.state, command, clock.now_ms(), uptime)
                except Refusal:
                    if await self._read_log():
                        continue
                    raise
                if not draft.steps:
                    return
                if not await self._node.writer.ask((self.match_id, draft)):
                    await self._read_log()
                    continue
                note_lateness(self.state, command, draft)
                self._journal.adopt(draft.steps)
                self._acknowledge(command, ack)
                self._show(draft.steps)
                self._publish(append.entries_message(draft))
                for task in append.tasks_after(self.match_id, draft):
                    task_sender().send_task(*task)
                return

    def _acknowledge(self, command: Command, ack: Callable[[int], None] | None) -> bool:
        seq = self._journal.seq_of(command) if isinstance(command, Act) else None
        if seq and ack:
            ack(seq)
        return seq is not None

    def _publish(self, message: Message) -> None:
        self._node.subscriptions.tell_other_processes(self._group, message)

    # Following what others write

    async def catch_up(self) -> None:
        async with self._lock:
            await self._read_log()

    def _hear(self, message: Message | None) -> None:
        match message:
            case {"type": "match.entries", "entries": entries}:
                self._node.spawn(self._take_broadcast(decode_entries(entries)))
            case {"type": "match.relay", "text": text}:
                self.audience.tell(text)
            case {"type": "match.presence"}:
                self._node.presence.note(self)
            case None:
                self._node.spawn(self.catch_up())

    async def _take_broadcast(self, entries: list[Entry]) -> None:
        async with self._lock:
            await self._take(entries)
            if self.state.seq < entries[-1].seq:
                await self._read_log()

    async def _read_log(self) -> bool:
        asked = {"match": self.match_id, "after": self.state.seq}
        ((text,),) = await self._node.database.fetch_batched(_ENTRIES_SQL, **asked)
        return await self._take(decode_entries(text))

    async def _take(self, entries: list[Entry]) -> bool:
        steps = self._journal.follow(entries)
        if not steps:
            return False
        seated = {seat.player for _, state in steps for seat in state.seats if seat.player}
        if strangers := list(seated - self._names.keys()):
            await self._read_names(strangers)
        self._journal.adopt(steps)
        self._show(steps, delay_ms=YIELD_TO_COMMITTER_MS)
        return True

    def hear_of_renaming(self, player_id: int) -> None:
        """Every state from then on has the new name."""
        if player_id in self._names:
            self._node.spawn(self._read_names([player_id]))

    async def _read_names(self, players: list[int]) -> None:
        rows = await self._node.database.fetch_batched(_NAMES_SQL, match=self.match_id, ids=players)
        self._names.update(decode_names(rows))

    def _show(self, steps: Steps, delay_ms: int = 0) -> None:
        self.audience.remember(state for _, state in steps)
        for _, state in steps[-MOST_STATES_AT_ONCE:]:
            self.audience.show(state, self._names)
        if any(entry.kind in _SEATING for entry, _ in steps):
            self._seating_changed(list(self.audience.viewers))
        self._arm(delay_ms)

    # Deadlines

    def tick_soon(self) -> None:
        self._alarm.set(0)

    def _arm(self, delay_ms: int) -> None:
        now_at = clock.now_ms()
        at = append.tick_at(self.state, now_at)
        self._alarm.set(None if at is None else max(0, at - now_at) + delay_ms + 1)

    async def tick(self) -> None:
        delay_ms = RETRY_MS
        try:
            await self.submit(await self._who_is_here())
            delay_ms = 0
        finally:
            self._arm(delay_ms)

    async def _who_is_here(self) -> Tick:
        due = deadlines.next_due(self.state)
        if due is None or not self.state.people:
            return Tick()
        rows = []
        if {seat.number for seat in self.state.people} - self.audience.seats(self.state):
            parameters = presence.read_parameters([self.match_id])
            rows = await self._node.database.fetch(presence.READ_SQL, parameters)
        now_at = clock.now_ms()
        here = [
            (self.match_id, seat, now_at + 1, now_at, False)
            for seat in self.audience.seats(self.state)
        ]
        return presence.tick_from([*rows, *here], now_at)
