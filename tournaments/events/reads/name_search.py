"""Finds entrants and tables by what a visitor typed, whatever its case, accents or word order."""

import re
from collections.abc import Iterable

from tournaments.events.models import Table
from tournaments.events.reads.lineups import Lineup
from tournaments.events.reads.record import Record
from tournaments.players.names import unaccented

LONGEST = 100

_WORD = re.compile(r"\d+|[^\W\d_]+")


class NameSearch:
    """An empty one is false, and finds everything."""

    def __init__(self, typed: str) -> None:
        self.typed = typed.strip()[:LONGEST]
        plain = unaccented(self.typed)
        # A name can be all symbols, and is then sought as it is.
        self._words: list[str] = _WORD.findall(plain) or plain.split()

    def __bool__(self) -> bool:
        return bool(self._words)

    def finds(self, text: str) -> bool:
        """A number has to be whole, so that 1 does not find table 12."""
        if not self:
            return True
        plain = unaccented(text)
        words = _WORD.findall(plain)
        joined = "".join(words)  # "obrien" finds "O'Brien".
        return all(
            word in words if word.isdecimal() else word in plain or word in joined
            for word in self._words
        )

    def finds_table(self, table: Table, teams: Iterable[Lineup]) -> bool:
        """A bare number is that of a table, as on a score slip, or a word of a name."""
        if not self:
            return True
        if self.typed.isdecimal():
            return self.finds(table.label) or any(self.typed in one.name.split() for one in teams)
        titles = [table.label, table.round.name]
        if self.typed.casefold() == table.title.casefold():
            return True
        return any(map(self.finds, [*titles, *(team.name for team in teams)]))

    def finds_at(self, record: Record, table: Table) -> bool:
        """By those who have its entries now, and by any who played there before a substitute."""
        if not self:
            return True
        matches = record.matches.get(table.pk, ())
        sat = (team for played in matches for team in record.sitters.in_match(played).values())
        return self.finds_table(table, [*(record.roster[e] for e in record.sides[table.pk]), *sat])
