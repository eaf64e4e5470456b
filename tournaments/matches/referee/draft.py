"""The entries that one decision adds, each with the state after it."""

from typing import Any

from tournaments.matches.referee.apply import apply
from tournaments.matches.referee.entries import Entry, EntryKind
from tournaments.matches.referee.state import State


class Draft:
    """Nothing here is true until it has been appended after `base`."""

    def __init__(self, base: State, now_at: int) -> None:
        self.base = base
        self.state = base
        self.now_at = now_at
        self.steps: list[tuple[Entry, State]] = []

    @property
    def entries(self) -> list[Entry]:
        return [entry for entry, _ in self.steps]

    def add(
        self,
        kind: EntryKind,
        seat: int | None = None,
        body: dict[str, Any] | None = None,
        *,
        as_of: int | None = None,
        arrived_ms: int | None = None,
        lag_ms: int = 0,
    ) -> None:
        """`as_of` dates the entry back to a real time, though never before the last entry."""
        match_ms = self.state.match_ms_at(self.now_at if as_of is None else as_of)
        entry = Entry(
            seq=self.state.seq + 1,
            kind=kind,
            seat=seat,
            logged_at=self.now_at,
            match_ms=match_ms,
            arrived_ms=match_ms if arrived_ms is None else min(arrived_ms, match_ms),
            lag_ms=lag_ms,
            body=body or {},
        )
        self.state = apply(self.state, entry)
        self.steps.append((entry, self.state))
