"""A page of standings, of final standings or of a crosstable."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.utils.safestring import SafeString

from frontend.pages.events.crosstable import Crosstable
from frontend.pages.events.fragments import fragment
from frontend.pages.events.overview import Overview
from tournaments.events.models import Stage, StoredStanding
from tournaments.events.reads.cache import cached
from tournaments.events.reads.lineups import Lineup
from tournaments.events.reads.name_search import NameSearch
from tournaments.events.reads.standings import (
    TIER_REASONS,
    read_final_rows,
    read_rows,
    tier_reasons,
)
from tournaments.formats.contract import Tier

ROWS_A_PAGE = {"overview": 20, "standings": 100, "final": 100, "crosstable": 50}
CELLS_A_PAGE = 1200
FEWEST_ROWS_A_PAGE = 5


@dataclass(slots=True)
class Group:
    name: str
    rows: dict[int, SafeString]
    """By entry."""
    tiers: set[Tier]
    headings: Sequence[str] = ()


class Listing:
    def __init__(
        self, page: Overview, stage: Stage, kind: str, search: NameSearch, number: str | None
    ) -> None:
        self._view, self._stage, self._kind = page.view, stage, kind
        self.crosstable = Crosstable(page.view, stage)
        is_final = kind == "final"
        order = "in_event" if is_final else "in_groups"
        stored = page.view.rows(None if is_final else stage).order_by(order)
        sizes = [size for _, size in page.view.progress(stage).groups]
        sizes = [page.view.summary.finishers] if is_final else sizes
        listed: Sequence[int] = range(sum(sizes))
        if search:
            found = stored.filter(entry__in=search.entries_in(page.event))
            listed = [at for at in found.values_list(order, flat=True) if at in listed]
            sizes = [len(listed)]
        pages = _whole_groups(sizes, self._rows_a_page())
        self.total, self.page = len(listed), Paginator(pages, 1).get_page(number)
        shown = listed[self.page[0]] if pages else []

        def render() -> dict[str, Group]:
            return self._render(stored.filter(**{f"{order}__in": shown}), None)

        key = (kind, stage.number, self.page.number)
        groups = render() if search else cached(page.view.version, key, render)
        self.my_page = None
        """Where the viewer's row is, if that is not here."""
        own = stored.filter(entry=page.mine.id) if page.mine else stored.none()
        for at in (at for at in own.values_list(order, flat=True) if at in listed):
            if at in shown or kind == "overview":
                for name, mine in self._render(own, page.mine).items():
                    groups.setdefault(name, mine).rows |= mine.rows
                    groups[name].tiers |= mine.tiers
            else:
                self.my_page = next(n for n, part in enumerate(pages, 1) if at in listed[part])
        self.groups = list(groups.values())

    @property
    def tier_notes(self) -> list[str]:
        """Why some of these rows rank lower than their points."""
        reasons = tier_reasons(self._stage)
        if self._kind == "final":
            reasons = {} if self._view.summary.keeps_other_ranks else TIER_REASONS
        return [
            why for tier, why in reasons.items() if any(tier in one.tiers for one in self.groups)
        ]

    def _rows_a_page(self) -> int:
        fitting = CELLS_A_PAGE // max(1, self.crosstable.width)
        most = ROWS_A_PAGE[self._kind]
        return min(most, max(FEWEST_ROWS_A_PAGE, fitting)) if self._kind == "crosstable" else most

    def _render(self, stored: QuerySet[StoredStanding], mine: Lineup | None) -> dict[str, Group]:
        if self._kind == "final":
            finals = read_final_rows(self._view, stored)
            html = {row.team.id: fragment("final_standing", row, mine) for row in finals}
            return {"": Group("", html, {row.tier for row in finals})} if finals else {}
        groups = {}
        for name, members in groupby(read_rows(self._view, stored), lambda row: row.group):
            rows = list(members)
            group = groups[name] = Group(name, {}, {row.tier for row in rows})
            if self._kind == "crosstable":
                group.headings, crossed = self.crosstable.of_group(rows)
                group.rows = {one.row.team.id: fragment("cross_row", one, mine) for one in crossed}
            else:
                group.rows = {row.team.id: fragment("standing", row, mine) for row in rows}
        return groups


def _whole_groups(sizes: Iterable[int], most: int) -> list[slice]:
    """Pages that split a group only if it is too long for one."""
    pages: list[slice] = []
    for size in sizes:
        for length in (min(most, size - done) for done in range(0, size, most)):
            last = pages[-1] if pages else slice(0, 0)
            if pages and last.stop - last.start + length <= most:
                pages[-1] = slice(last.start, last.stop + length)
            else:
                pages.append(slice(last.stop, last.stop + length))
    return pages
