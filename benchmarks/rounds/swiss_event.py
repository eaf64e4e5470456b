"""An event of rated accounts at tables of two, played a round at a time."""

from functools import partial
from random import Random

from django.test import Client

from benchmarks import big_event
from benchmarks.cost import Cost, mean_of
from benchmarks.rounds.workers import Workers
from benchmarks.scratch_django import cost_with_database, vacuum
from benchmarks.suite import Spoiled
from frontend.pages.events import snapshots
from tournaments.events.actions.entrants.entering import return_to_event
from tournaments.matches.models import Match
from tournaments.matches.referee.outcome import Outcome, Source
from tournaments.matches.rulings import rule_result
from tournaments.ratings.models import LedgerRow

SWISS = {"format": "swiss", "table_size": 2, "rounds": 9}
PAGES_TIMED = 5
NO_SHOW = Outcome(Source.WALKOVER, (1, 2), scores=(0, 0), forfeits=(2,))


class SwissEvent:
    def __init__(self, size: int, workers: Workers) -> None:
        self._size, self._workers, self._lots = size, workers, Random(size)
        organizer, *entrants = big_event.create_accounts(size + 1, f"of{size}-")
        self._event = big_event.schedule_event(organizer, entrants, SWISS)
        big_event.start_event(organizer, self._event.pk)
        self._browser = Client()
        assert entrants[0].user
        self._browser.force_login(entrants[0].user)
        self._open_page()

    def play_round(self) -> dict[str, Cost]:
        vacuum()
        missed, *matches, penultimate, last = big_event.running_matches(self._event.pk)
        no_show = self._settle(missed, NO_SHOW)
        absentee = missed.seats.get(number=2).player
        assert absentee
        return_to_event(absentee, self._event.pk)
        waking = cost_with_database(self._workers.work)
        big_event.end_matches(matches, self._lots)
        self._workers.queued.clear()  # Those results are settled already.
        costs = {
            "no_show": no_show,
            "waking": waking,
            "first_page": cost_with_database(self._open_afresh),
            "page": self._time_pages({}),
            "later_page": self._time_page_after(penultimate),
            "refresh": self._time_pages({"HX-Request": "true"}),
            "round": self._settle(last),
        }
        if len(big_event.running_matches(self._event.pk)) != self._size // 2:
            raise Spoiled("The last result of a round did not open all the tables of the next.")
        return costs

    def _settle(self, match: Match, outcome: Outcome | None = None) -> Cost:
        """From the result's commit until the workers have nothing left to do."""
        self._workers.work()
        rule_result(match.pk, outcome or big_event.chance_outcome(match, self._lots), replaces=0)
        cost = cost_with_database(self._workers.work)
        if outcome is None and LedgerRow.objects.filter(match=match).count() != match.seat_count:
            raise Spoiled("A result was not rated.")
        return cost

    def _time_page_after(self, match: Match) -> Cost:
        self._open_afresh()
        self._settle(match)
        return cost_with_database(self._open_page)

    def _time_pages(self, headers: dict[str, str]) -> Cost:
        opening = partial(self._open_page, headers)
        return mean_of([cost_with_database(opening) for _ in range(PAGES_TIMED)])

    def _open_afresh(self) -> None:
        snapshots._shelf.cache_clear()
        self._open_page()

    def _open_page(self, headers: dict[str, str] | None = None) -> None:
        path = f"{self._event.get_absolute_url()}?view=standings"
        if (status := self._browser.get(path, headers=headers).status_code) != 200:
            raise Spoiled(f"The event's page answered {status}.")
