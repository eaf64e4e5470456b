"""An event of rated accounts at tables of two, played a round at a time."""

from random import Random

from benchmarks import big_event
from benchmarks.cost import Cost
from benchmarks.rounds.workers import Workers
from benchmarks.scratch_django import cost_with_database, vacuum
from benchmarks.suite import Spoiled
from tournaments.events.actions.entrants.entering import return_to_event
from tournaments.matches.models import Match
from tournaments.matches.referee.outcome import Outcome, Source
from tournaments.matches.rulings import rule_result
from tournaments.ratings.models import LedgerRow

SWISS = {"format": "swiss", "table_size": 2, "rounds": 9}
NO_SHOW = Outcome(Source.WALKOVER, (1, 2), scores=(0, 0), forfeits=(2,))


class SwissEvent:
    def __init__(self, size: int, workers: Workers) -> None:
        self._size, self._workers, self._lots = size, workers, Random(size)
        organizer, *entrants = big_event.create_accounts(size + 1, f"of{size}-")
        self._event = big_event.schedule_event(organizer, entrants, SWISS)
        big_event.start_event(organizer, self._event.pk)

    def play_round(self) -> dict[str, Cost]:
        vacuum()
        missed, *matches, last = big_event.running_matches(self._event.pk)
        no_show = self._settle(missed, NO_SHOW)
        absentee = missed.seats.get(number=2).player
        assert absentee
        return_to_event(absentee, self._event.pk)
        waking = cost_with_database(self._workers.work)
        big_event.end_matches(matches, self._lots)
        self._workers.queued.clear()  # Those results are settled already.
        costs = {"no_show": no_show, "waking": waking, "round": self._settle(last)}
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
