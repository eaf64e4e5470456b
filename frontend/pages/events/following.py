"""Which view of which stage a visitor asked for, cut to the size of a page."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import groupby
from urllib.parse import urlencode

from django.core.paginator import Page, Paginator

from frontend.pages.events import bracket, crosstable
from frontend.pages.events.final_standings import (
    FinalRow,
    final_rows,
    is_final_table,
    keeps_other_ranks,
)
from frontend.pages.events.overview import Overview
from frontend.pages.events.standings import (
    TIER_REASONS,
    StandingRow,
    has_points,
    standing_rows,
    tier_reasons,
)
from frontend.pages.events.tables import (
    TableCard,
    drawn_rounds,
    drawn_tables,
    live_keys,
    table_card,
    waiting_keys,
)
from tournaments.events.models import Event, Round
from tournaments.events.reads.lineups import Lineup
from tournaments.events.reads.name_search import NameSearch
from tournaments.formats.elimination import Elimination
from tournaments.formats.settings import TIEBREAKS

TABLES_A_PAGE = {"overview": 10, "tables": 48}
ROWS_A_PAGE = {"overview": 20, "standings": 100, "final": 100, "crosstable": 50}
CELLS_A_PAGE = 1200
FEWEST_ROWS_A_PAGE = 5
MOST_WITHOUT_SEARCH = 8

Row = StandingRow | FinalRow


@dataclass(frozen=True, slots=True)
class Listing:
    """A page of standings or of a crosstable."""

    page: "Page[list[Row]]"
    groups: list[dict[str, object]]
    total: int
    my_page: int | None
    """Where the viewer's row is, if that is not here."""
    tier_notes: list[str]
    """Why some of these rows rank lower than their points."""


class Following:
    """`asked` may name a `stage`, `view`, `round`, `page`, and for a bracket `from` and `follow`.

    Its `q` narrows the tables, the standings and the crosstable to a name.

    Whatever it names that does not exist gives way to the default.
    """

    def __init__(self, overview: Overview, asked: Mapping[str, str]) -> None:
        self._snapshot, self._asked, self._mine = overview.snapshot, asked, overview.mine
        record = overview.record
        named = (stage for stage in record.reached if str(stage.number) == asked.get("stage"))
        self.stage = next(named, record.current)
        self.settings = record.facts_of(self.stage).settings
        self.has_points = has_points(self.stage)
        if isinstance(self.stage.format, Elimination):
            self.views = ["bracket", "tables", "standings"]
        else:
            self.views = ["overview", "tables", "standings", "crosstable"]
        self.view = next((view for view in self.views if view == asked.get("view")), self.views[0])
        self.is_final_table = is_final_table(self._snapshot, self.stage)
        self.offers_final = record.event.status == Event.Status.FINISHED and not self.is_final_table
        if self.offers_final and asked.get("view") == "final":
            self.view = "final"
        # An address without a stage moves on with the event.
        self.stage_query = "?" if self.stage is record.current else f"?stage={self.stage.number}&"
        self.search = NameSearch(asked.get("q", ""))
        self.search_query = f"&{urlencode({'q': self.search.typed})}" if self.search else ""
        self.query = f"{self.stage_query}view={self.view}{self.search_query}"
        is_long = len(record.roster) > MOST_WITHOUT_SEARCH
        self.offers_search = self.view != "bracket" and (is_long or bool(self.search))

    @property
    def live_query(self) -> str:
        """What a refresh asks for. A bracket does not fold up while someone is reading it."""
        if self.view != "bracket" or not self.stage.starts_at:
            return f"?{urlencode(self._asked)}"
        return f"?{urlencode({**self._asked, 'from': f'{self.stage.number}-{self.first_round}'})}"

    # Tables

    @property
    def live_count(self) -> int:
        return len(live_keys(self._snapshot, self.stage)) - self.waiting_count

    @property
    def waiting_count(self) -> int:
        return len(waiting_keys(self._snapshot, self.stage))

    def rounds(self) -> list[Round]:
        return drawn_rounds(self._snapshot, self.stage) if self.stage.format.has_rounds else []

    def round(self) -> Round | None:
        rounds = self.rounds()
        named = (one for one in rounds if str(one.number) == self._asked.get("round"))
        return next(named, rounds[-1] if rounds else None)

    def tables(self) -> "tuple[Page[str], list[TableCard]]":
        """The viewer's own table comes first, and where not all fit, those that are live."""
        shown, live = self.round(), live_keys(self._snapshot, self.stage)
        drawn = [facts for _, facts in drawn_tables(self._snapshot, self.stage).values()]
        drawn = [one for one in drawn if one.round == shown.number] if shown else drawn[::-1]
        drawn = [one for one in drawn if self._is_found(one.key)] if self.search else drawn
        size = TABLES_A_PAGE[self.view]
        if not shown or (self.view == "overview" and len(drawn) > size):
            drawn.sort(key=lambda one: one.key not in live)
        mine = next((one for one in drawn if self._mine and self._mine.id in one.sides), None)
        keys = [one.key for one in sorted(drawn, key=lambda one: one is not mine)]
        page = Paginator(keys, size).get_page(self._page_number)
        return page, [table_card(self._snapshot, self.stage, key) for key in page]

    def _is_found(self, key: str) -> bool:
        table, _ = drawn_tables(self._snapshot, self.stage)[key]
        return self.search.finds_at(self._snapshot.record, table)

    # Standings and the crosstable

    def tiebreak_names(self) -> list[str]:
        return [TIEBREAKS[key] for key in self.settings.tiebreaks] if self.has_points else []

    @property
    def is_square(self) -> bool:
        return crosstable.is_square(self._snapshot, self.stage)

    def listing(self) -> Listing:
        every: Mapping[int, Row] = (
            final_rows(self._snapshot)
            if self.view == "final"
            else standing_rows(self._snapshot, self.stage)
        )
        rows = {entry: row for entry, row in every.items() if self.search.finds(row.team.name)}
        pages = _whole_groups(list(rows.values()), self._rows_a_page(rows))
        page = Paginator(pages, 1).get_page(self._page_number)
        shown = list(page[0]) if pages else []
        mine = rows.get(self._mine.id) if self._mine else None
        my_page = next((number for number, one in enumerate(pages, 1) if mine in one), None)
        if mine and mine not in shown and self.view == "overview":
            shown.append(mine)
        groups = [self._group(name, list(part)) for name, part in groupby(shown, _group_of)]
        tiers = {row.tier for row in shown}
        reasons = tier_reasons(self.stage)
        if self.view == "final":
            reasons = {} if keeps_other_ranks(self._snapshot) else TIER_REASONS
        notes = [reason for tier, reason in reasons.items() if tier in tiers]
        return Listing(page, groups, len(rows), None if mine in shown else my_page, notes)

    def _rows_a_page(self, rows: Mapping[int, Row]) -> int:
        if self.view != "crosstable" or not rows:
            return ROWS_A_PAGE[self.view]
        width = len(
            crosstable.headings(self._snapshot, self.stage, next(iter(rows.values())).group)
        )
        return min(ROWS_A_PAGE[self.view], max(FEWEST_ROWS_A_PAGE, CELLS_A_PAGE // max(1, width)))

    def _group(self, name: str, rows: list[Row]) -> dict[str, object]:
        if self.view != "crosstable":
            return {"name": name, "rows": rows}
        return {
            "name": name,
            "headings": crosstable.headings(self._snapshot, self.stage, name),
            "rows": [crosstable.cross_row(self._snapshot, self.stage, row.team.id) for row in rows],
        }

    @property
    def _page_number(self) -> str | None:
        return None if self.view == "overview" else self._asked.get("page")

    # The bracket

    @property
    def first_round(self) -> int:
        """`from` holds a stage and a round, so that it lapses when the next stage begins."""
        for number in {box.round for box in bracket.boxes(self._snapshot, self.stage)}:
            if self._asked.get("from") == f"{self.stage.number}-{number}":
                return number
        usual = bracket.opening_round(self._snapshot, self.stage)
        reached = bracket.last_rounds(self._snapshot, self.stage).items()
        followed = (number for entry, number in reached if str(entry) == self._asked.get("follow"))
        return min(usual, next(followed, usual))

    @property
    def round_in_play(self) -> int:
        return bracket.round_in_play(self._snapshot, self.stage)

    def panels(self) -> list[bracket.Panel]:
        return bracket.panels(self._snapshot, self.stage, self.first_round)

    @property
    def has_me(self) -> bool:
        reached = bracket.last_rounds(self._snapshot, self.stage)
        return self._mine is not None and self._mine.id in reached

    def field(self) -> list[Lineup]:
        roster = self._snapshot.record.roster
        teams = (roster[entry] for entry in bracket.last_rounds(self._snapshot, self.stage))
        return sorted(teams, key=lambda team: team.name.casefold())


def _group_of(row: Row) -> str:
    return row.group


def _whole_groups(rows: list[Row], size: int) -> list[list[Row]]:
    """Pages that split a group only if it is too long for one."""
    pages: list[list[Row]] = []
    for _, members in groupby(rows, _group_of):
        group = list(members)
        for start in range(0, len(group), size):
            part = group[start : start + size]
            if pages and len(pages[-1]) + len(part) <= size:
                pages[-1] += part
            else:
                pages.append(part)
    return pages
