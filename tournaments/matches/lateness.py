"""Measures how long after its time a deadline was in the log, whoever fired it."""

from tournaments.core import clock, measures
from tournaments.matches.referee.commands import Command, Tick
from tournaments.matches.referee.deadlines import next_due
from tournaments.matches.referee.draft import Draft
from tournaments.matches.referee.entries import EntryKind
from tournaments.matches.referee.state import State


def note_lateness(before: State, command: Command, committed: Draft) -> None:
    if not (isinstance(command, Tick) and committed.steps):
        return
    # A pause moves the deadlines, so those of `before` were never due.
    if before.in_outage or committed.entries[0].kind in (EntryKind.PAUSED, EntryKind.CUT_OFF):
        return
    if due := next_due(before):
        measures.deadline_lateness.add(clock.now_ms() - due.at)
