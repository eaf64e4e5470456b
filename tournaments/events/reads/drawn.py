"""Reads published tables with their sides, matches and results, in three queries."""

from collections import defaultdict
from typing import NamedTuple

from django.contrib.postgres.expressions import ArraySubquery
from django.db.models import OuterRef, QuerySet

from tournaments.events.models import Side, Table, TableMatch
from tournaments.matches.models import Result


class Drawn(NamedTuple):
    tables: list[Table]
    """In the order of drawing."""
    sides: dict[int, tuple[int, ...]]
    matches: dict[int, list[TableMatch]]
    """By table, in the order of opening."""
    results: dict[str, Result]


def read_drawn(chosen: QuerySet[Table]) -> Drawn:
    """Rows are read before those that they refer to, so it needs no lock."""
    current = Result.objects.current().filter(match__at_table__table__in=chosen)
    results = {result.match_id: result for result in current}
    at_tables = TableMatch.objects.filter(table__in=chosen).select_related("match")
    opened = list(at_tables.order_by("number", "pk"))
    sides = Side.objects.filter(table=OuterRef("pk")).order_by("number").values("entry")
    tables = {one.pk: one for one in chosen.annotate(entries=ArraySubquery(sides)).order_by("pk")}
    matches: dict[int, list[TableMatch]] = defaultdict(list)
    for played in opened:
        if table := tables.get(played.table_id):  # Unless it was set aside meanwhile.
            played.table = table
            matches[table.pk].append(played)
    entries = {table.pk: tuple(table.entries) for table in tables.values()}
    return Drawn(list(tables.values()), entries, matches, results)
