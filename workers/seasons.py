from celery import shared_task

from tournaments.core.due import sweep
from tournaments.events.driver.final_ranks import RANKED_TASK
from tournaments.ranked.circuits import podiums
from tournaments.ranked.models import Circuit, Season, SeasonArrival, SeasonStanding
from tournaments.ranked.seasons import standings, turnover

shared_task(standings.count_arrival, name=standings.COUNT_TASK)
shared_task(standings.count_absence, name=standings.ABSENCE_TASK)
shared_task(turnover.close_season, name=turnover.CLOSE_TASK)
shared_task(podiums.review_podium, name=podiums.REVIEW_TASK)
shared_task(podiums.follow_final_ranks, name=RANKED_TASK)


@shared_task(name="ratings.sweep_seasons")
def sweep_seasons() -> None:
    turnover.open_first_season()
    sweep(Season.objects.all(), turnover.CLOSE_TASK)
    sweep(SeasonArrival.objects.all(), standings.COUNT_TASK)
    sweep(SeasonStanding.objects.all(), standings.ABSENCE_TASK)
    sweep(Circuit.objects.all(), podiums.REVIEW_TASK)
