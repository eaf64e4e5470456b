"""The lists of an event's document, of which only one page at a time is read."""

from tournaments.events.models import Stage
from tournaments.events.reads.excerpt import Excerpt
from tournaments.events.reads.export import document
from tournaments.events.reads.name_search import NameSearch
from tournaments.events.reads.paging import LazyList
from tournaments.events.reads.stored import Placement, decode
from tournaments.events.reads.tables import read_tables, tables_of
from tournaments.events.reads.view import EventView


def entrants(view: EventView) -> LazyList[document.Entrant]:
    def read(entries: list[int]) -> list[document.Entrant]:
        last = view.placements(None, entries)
        return document.as_entrants(Excerpt(view.event, entries=entries), entries, last)

    if view.reached:
        return LazyList(view.rows().order_by("in_event").values_list("entry", flat=True), read)
    placed = view.event.entries.filter(is_waiting=False)
    return LazyList(placed.order_by("pk").values_list("pk", flat=True), read)


def standings(view: EventView, stage: Stage, search: NameSearch) -> LazyList[document.Standing]:
    rows = view.rows(stage).order_by("in_stage")
    if search:
        rows = rows.filter(entry__in=search.entries_in(view.event))
    return LazyList(
        rows.values_list("placement", flat=True),
        lambda page: [document.as_standing(stage, decode(one, Placement)) for one in page],
    )


def tables(
    view: EventView, stage: Stage, search: NameSearch, round_number: int | None, entry: int | None
) -> LazyList[document.Table]:
    chosen = tables_of(stage)
    if round_number is not None:
        has_rounds = stage.format.has_rounds
        chosen = chosen.filter(round__number=round_number) if has_rounds else chosen.none()
    if entry is not None:
        chosen = chosen.filter(sides__entry=entry)
    return LazyList(
        search.among_tables(view.event, chosen).values_list("pk", flat=True),
        lambda page: list(map(document.as_table, read_tables(view, stage, page))),
    )
