"""Which view of which stage a visitor asked for, cut to the size of a page."""

from collections.abc import Mapping
from functools import cached_property
from urllib.parse import urlencode

from django.core.paginator import Page, Paginator
from django.db.models import Case, When
from django.utils.safestring import SafeString

from frontend.pages.events.bracket import BracketDrawing
from frontend.pages.events.fragments import fragment
from frontend.pages.events.listing import Listing
from frontend.pages.events.overview import Overview
from frontend.pages.events.tables import cards_of
from tournaments.events.models import Event
from tournaments.events.reads.cache import cached
from tournaments.events.reads.name_search import NameSearch
from tournaments.events.reads.standings import has_points
from tournaments.events.reads.stored import DrawnRound
from tournaments.events.reads.tables import read_tables, tables_of
from tournaments.formats.elimination import Elimination
from tournaments.formats.plan import read_settings
from tournaments.formats.settings import TIEBREAKS

TABLES_A_PAGE = {"overview": 10, "tables": 48}
MOST_WITHOUT_SEARCH = 8


class Following:
    """`asked` may name a `stage`, `view`, `round` and `page`. Its `q` narrows the view to a name.

    Whatever it names that does not exist gives way to the default.
    """

    def __init__(self, page: Overview, asked: Mapping[str, str]) -> None:
        self._page, self._asked, view = page, asked, page.view
        named = (stage for stage in view.reached if str(stage.number) == asked.get("stage"))
        self.stage = next(named, view.current)
        self.settings, self.progress = read_settings(self.stage.settings), view.progress(self.stage)
        self.has_points = has_points(self.stage)
        if isinstance(self.stage.format, Elimination):
            self.views = ["bracket", "tables", "standings"]
        else:
            self.views = ["overview", "tables", "standings", "crosstable"]
        self.view = next((one for one in self.views if one == asked.get("view")), self.views[0])
        is_finished = page.event.status == Event.Status.FINISHED
        self.offers_final = is_finished and not self.progress.is_final_table
        if self.offers_final and asked.get("view") == "final":
            self.view = "final"
        # An address without a stage moves on with the event.
        self.stage_query = "?" if self.stage is view.current else f"?stage={self.stage.number}&"
        self.search = NameSearch(asked.get("q", ""))
        self.search_query = f"&{urlencode({'q': self.search.typed})}" if self.search else ""
        self.query = f"{self.stage_query}view={self.view}{self.search_query}"
        self._number = None if self.view == "overview" else asked.get("page")

    @property
    def offers_search(self) -> bool:
        if self.view == "bracket":
            return self.bracket.part.has_other_pages() or bool(self.search)
        return self._page.view.summary.entrants > MOST_WITHOUT_SEARCH or bool(self.search)

    @property
    def live_query(self) -> str:
        """What a refresh asks for. A bracket does not fold up while someone is reading it."""
        asked = dict(self._asked)
        if self.view == "bracket" and self.stage.starts_at:
            asked["from"] = f"{self.stage.number}-{self.bracket.first_round}"
        return f"?{urlencode(asked)}"

    @cached_property
    def bracket(self) -> BracketDrawing:
        return BracketDrawing(self._page, self.stage, self._asked)

    def listing(self) -> Listing:
        return Listing(self._page, self.stage, self.view, self.search, self._number)

    def tiebreak_names(self) -> list[str]:
        return [TIEBREAKS[key] for key in self.settings.tiebreaks] if self.has_points else []

    @property
    def live_count(self) -> int:
        return len(self.progress.live) - self.progress.waiting

    def round(self) -> DrawnRound | None:
        rounds = self.progress.rounds
        named = (one for one in rounds if str(one.number) == self._asked.get("round"))
        return next(named, rounds[-1] if rounds else None)

    def tables(self) -> "tuple[Page[int], list[SafeString]]":
        """The viewer's own table comes first, and where not all fit, those that are live."""
        view, stage = self._page.view, self.stage
        shown, size = self.round(), TABLES_A_PAGE[self.view]
        order = "pk" if shown else "-pk"
        chosen = tables_of(stage).filter(round=shown.id) if shown else tables_of(stage)
        chosen = self.search.among_tables(view.event, chosen).order_by(order)
        count = chosen.count() if self.search else (shown or self.progress).tables
        paged = Paginator(range(count), size).get_page(self._number)

        def render() -> dict[int, SafeString]:
            ordered, start, end = chosen, (paged.number - 1) * size, paged.number * size
            live = self.progress.live if self.search else self.progress.live[:end]
            if live and (not shown or (self.view == "overview" and count > size)):
                ordered = chosen.order_by(Case(When(pk__in=live, then=0)), order)
            ids = list(ordered.values_list("pk", flat=True)[start:end])
            return {
                one.table.pk: fragment("table", one)
                for one in cards_of(read_tables(view, stage, ids))
            }

        key = ("tables", stage.number, shown and shown.id, size, paged.number)
        cards = render() if self.search else cached(view.version, key, render)
        if mine := self._page.mine:
            excerpt = self._page.excerpt
            own = [one for one in excerpt.tables[stage.pk] if mine.id in excerpt.sides[one.pk]]
            own = [one for one in own if not shown or one.round_id == shown.id][::-1]
            is_first = paged.number == 1 and not self.search
            ids = [one.pk for one in own if one.pk in cards or (is_first and one is own[0])]
            for card in cards_of(read_tables(view, stage, ids, excerpt)):
                html = fragment("table", card, mine)
                first = {card.table.pk: html} if card.table is own[0] else {}
                cards = first | cards | {card.table.pk: html}
        return paged, list(cards.values())
