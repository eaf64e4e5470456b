"""The synchronous driver of the write path, for requests and workers.

It runs inside its caller's transaction, if there is one, and tells nobody until that commits.
"""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.db import transaction

from tournaments.core import clock
from tournaments.core.broadcasts import broadcast
from tournaments.core.nudges import nudge
from tournaments.core.sql import fetch
from tournaments.matches import append, presence
from tournaments.matches.journal import (
    ENTRIES_SQL,
    NAMES_SQL,
    TERMS_SQL,
    Journal,
    Steps,
    decode_entries,
    decode_names,
    decode_terms,
)
from tournaments.matches.lateness import note_lateness
from tournaments.matches.models import Match
from tournaments.matches.referee import outages
from tournaments.matches.referee.bot_turns import History, history_of
from tournaments.matches.referee.commands import Act, Command, Tick
from tournaments.matches.referee.decide import decide
from tournaments.matches.referee.draft import Draft
from tournaments.matches.referee.entries import Entry
from tournaments.matches.referee.messages import Nameplate
from tournaments.matches.referee.outages import Uptime
from tournaments.matches.referee.state import State, Terms
from tournaments.matches.uptime import UPTIME_SQL, decode_uptime

KEPT_JOURNALS = 500


class StoredJournal(Journal):
    """A journal that reads and writes through Django's connection."""

    def __init__(self, match_id: str) -> None:
        super().__init__(match_id, read_terms(match_id))
        self.history: History = []
        """What the bots may remember."""

    def adopt(self, steps: Steps) -> None:
        super().adopt(steps)
        self.history += history_of(state for _, state in steps)

    def catch_up(self) -> None:
        self.adopt(self.follow(read_entries(self.match_id, after=self.state.seq)))

    def attempt(self, command: Command, *, wake_bots: bool = True) -> bool:
        """Decides on the state as it is held. False if someone else has appended meanwhile."""
        uptime = read_uptime() if outages.matter_to(self.state) else Uptime(clock.now_ms())
        draft = decide(self.state, command, clock.now_ms(), uptime)
        if draft.steps and not append_drafts([(self.match_id, draft)], wake_bots=wake_bots):
            return False
        note_lateness(self.state, command, draft)
        self.adopt(draft.steps)
        return True

    def submit(self, command: Command) -> None:
        while not (isinstance(command, Act) and self.seq_of(command)) and not self.attempt(command):
            self.catch_up()


# A journal is taken out while it is in use, so no two threads ever share one.
_kept: dict[str, StoredJournal] = {}
_kept_lock = threading.Lock()


@contextmanager
def open_journal(match_id: str) -> Iterator[StoredJournal]:
    """The match as it stands now. Raises `Match.DoesNotExist`."""
    with _kept_lock:
        journal = _kept.pop(match_id, None)
    journal = journal or StoredJournal(match_id)
    journal.catch_up()
    try:
        yield journal
    finally:
        # Inside a transaction it may hold entries that are yet to be rolled back.
        transaction.on_commit(lambda: _keep(journal))


def _keep(journal: StoredJournal) -> None:
    with _kept_lock:
        _kept[journal.match_id] = journal
        if len(_kept) > KEPT_JOURNALS:
            del _kept[next(iter(_kept))]


def submit(match_id: str, command: Command) -> State:
    """Carries out a command, or raises its `Refusal`."""
    with open_journal(match_id) as journal:
        journal.submit(command)
        return journal.state


def foresee(match_id: str, commands: Sequence[Command]) -> State:
    """Where these commands would leave the match. It locks and writes nothing."""
    with open_journal(match_id) as journal:
        state = journal.state
    for command in commands:
        state = decide(state, command, clock.now_ms(), Uptime(clock.now_ms())).state
    return state


def append_drafts(drafts: Sequence[tuple[str, Draft]], *, wake_bots: bool = True) -> set[str]:
    """The matches whose drafts were appended."""
    won = {match_id for (match_id,) in fetch(append.APPEND_SQL, append.parameters(drafts))}
    for match_id, draft in drafts:
        if match_id in won:
            broadcast(append.group(match_id), append.entries_message(draft))
            for task, *arguments in append.tasks_after(match_id, draft):
                if wake_bots or task != append.ADVANCE_TASK:
                    nudge(task, *arguments)
    return won


def read_terms(match_id: str) -> Terms:
    rows = fetch(TERMS_SQL, {"match": match_id})
    if not rows:
        raise Match.DoesNotExist(f"There is no match {match_id}.")
    return decode_terms(rows[0])


def read_entries(match_id: str, after: int = 0) -> list[Entry]:
    return decode_entries(fetch(ENTRIES_SQL, {"match": match_id, "after": after})[0][0])


def read_names(match_id: str, state: State) -> dict[int, Nameplate]:
    seated = [seat.player for seat in state.seats if seat.player]
    return decode_names(fetch(NAMES_SQL, {"match": match_id, "ids": seated}))


def read_uptime() -> Uptime:
    return decode_uptime(fetch(UPTIME_SQL)[0])


def read_tick(match_id: str) -> Tick:
    rows = fetch(presence.READ_SQL, presence.read_parameters([match_id]))
    return presence.tick_from(rows, clock.now_ms())
