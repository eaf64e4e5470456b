"""Who has entered an event that has not started, a page at a time."""

from django.core.paginator import Paginator
from django.utils.safestring import SafeString

from frontend.pages.events.fragments import fragment
from frontend.pages.events.overview import Overview
from tournaments.events.reads.cache import cached
from tournaments.events.reads.lineups import Lineup, read_lineups, waitlist_of

ENTRANTS_A_PAGE = 100


class EntrantList:
    """Those who have a place, and then the waitlist. The viewer is on every page of it."""

    def __init__(self, page: Overview, number: str | None) -> None:
        self._event, summary = page.event, page.view.summary
        self.total, self.waiting_total = summary.entrants, summary.waitlist
        everyone = range(summary.entrants + summary.waitlist)
        self.page = Paginator(everyone, ENTRANTS_A_PAGE).get_page(number)
        key = ("entrants", self.page.number, page.event.is_checking_in)
        self.placed, self.waiting = cached(page.view.version, key, self._render)
        if own := page.mine:
            self.placed[own.id] = self._item(own, None, own)
            self.waiting.pop(own.id, None)  # The kept list may be from before they got a place.
        elif (own := page.own) and not own.entry.is_pending:
            place = waitlist_of(page.event).filter(pk__lte=own.id).count()
            self.waiting[own.id] = self._item(own, place, own)

    def _render(self) -> tuple[dict[int, SafeString], dict[int, SafeString]]:
        start = (self.page.number - 1) * ENTRANTS_A_PAGE
        entries = self._event.entries.filter(is_pending=False).order_by("is_waiting", "pk")
        ids = list(entries.values_list("pk", flat=True)[start : start + ENTRANTS_A_PAGE])
        teams = read_lineups(self._event, ids).values()
        waiting = (team for team in teams if team.entry.is_waiting)
        first_place = max(0, start - self.total) + 1
        return (
            {team.id: self._item(team) for team in teams if not team.entry.is_waiting},
            {team.id: self._item(team, place) for place, team in enumerate(waiting, first_place)},
        )

    def _item(
        self, team: Lineup, place: int | None = None, mine: Lineup | None = None
    ) -> SafeString:
        return fragment("entrant", {"team": team, "place": place, "event": self._event}, mine)
