"""Finds entrants and tables by what a visitor typed, whatever its case, accents or word order."""

import re
from functools import lru_cache
from itertools import groupby
from operator import itemgetter

from django.db.models import Exists, OuterRef, QuerySet, Value
from django.db.models.functions import Coalesce, NullIf

from tournaments.events.models import EntryPlayer, Event, Side, Table
from tournaments.matches.models import Seat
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
        plain, words = _plain(text)
        joined = "".join(words)  # "obrien" finds "O'Brien".
        return all(
            word in words if word.isdecimal() else word in plain or word in joined
            for word in self._words
        )

    def entries_in(self, event: Event) -> list[int]:
        """Whoever has just that name comes first, as nothing could be added to single them out.

        It reads every name, since PostgreSQL cannot leave accents out as `finds` does.
        """
        found = {entry: _plain(name) for entry, name in _names(event).items() if self.finds(name)}
        return sorted(found, key=lambda entry: (found[entry][1] != self._words, found[entry]))

    def among_tables(self, event: Event, tables: QuerySet[Table]) -> QuerySet[Table]:
        """By title, by those who have its entries now, and by any who were replaced there."""
        if not self:
            return tables
        entries = [entry for entry, name in _names(event).items() if self._finds_name(name)]
        found = set(Side.objects.filter(entry__in=entries).values_list("table", flat=True))
        seats = Seat.objects.filter(match__at_table__table__in=tables, player__deleted_at=None)
        here = Side.objects.filter(table=OuterRef("match__at_table__table"))
        replaced = seats.exclude(Exists(here.filter(entry__members__player=OuterRef("player"))))
        sat = replaced.values_list("match__at_table__table", "alias", "player__name")
        found.update(table for table, alias, name in sat if self._finds_name(alias or name))
        titles = tables.values_list("pk", "round__name", "label")
        found.update(table for table, *title in titles if self._finds_title(*title))
        return tables.filter(pk__in=found)

    def _finds_name(self, name: str) -> bool:
        return self.typed in name.split() if self.typed.isdecimal() else self.finds(name)

    def _finds_title(self, round_name: str, label: str) -> bool:
        """A bare number is that of a table, as on a score slip."""
        is_title = self.typed.casefold() == f"{round_name}, {label}".casefold()
        is_round = not self.typed.isdecimal() and self.finds(round_name)
        return is_title or is_round or self.finds(label)


def _names(event: Event) -> dict[int, str]:
    members = EntryPlayer.objects.filter(event=event).order_by("entry_id", "number")
    rows = members.values_list("entry", Coalesce(NullIf("name", Value("")), "player__name"))
    return {
        entry: " & ".join(name for _, name in team) for entry, team in groupby(rows, itemgetter(0))
    }


@lru_cache(maxsize=2**15)
def _plain(text: str) -> tuple[str, list[str]]:
    plain = unaccented(text)
    return plain, _WORD.findall(plain)
