"""Stands in for the workers, in a test that leaves its tasks unsent."""

from tests.support.rated import rate_all, recount_all
from tournaments.core import clock
from tournaments.events.driver.advance import advance_event
from tournaments.events.models import Event
from tournaments.ranked.ladders.driver import advance_challenge
from tournaments.ranked.models import Challenge, SeasonArrival
from tournaments.ranked.seasons.standings import count_arrival
from workers.matches import settle_results


def do_due_work():
    """All that follows from results. Matches themselves are left as they are."""
    settle_results()
    rate_all()
    recount_all()
    for arrival in SeasonArrival.objects.all():
        count_arrival(arrival.pk)
    for challenge in Challenge.objects.filter(due_at__lte=clock.now()):
        advance_challenge(challenge.pk)
    for event in Event.objects.exclude(due_at=None):
        advance_event(event.pk)
