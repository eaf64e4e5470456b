from celery import shared_task

from tournaments.core.due import sweep
from tournaments.events.driver.final_ranks import RANKED_TASK
from tournaments.ranked.circuits import podiums
from tournaments.ranked.models import Circuit, Season, SeasonArrival, SeasonStanding
from tournaments.ranked.seasons import standings, turnover


@shared_task(name=standings.COUNT_TASK)
def count_arrival(arrival_id: int) -> None:
    standings.count_arrival(arrival_id)


@shared_task(name=standings.ABSENCE_TASK)
def count_absence(standing_id: int) -> None:
    standings.count_absence(standing_id)


@shared_task(name=turnover.CLOSE_TASK)
def close_season(number: int) -> None:
    turnover.close_season(number)


@shared_task(name=podiums.REVIEW_TASK)
def review_podium(circuit_id: str) -> None:
    podiums.review_podium(circuit_id)


@shared_task(name=RANKED_TASK)
def follow_final_ranks(event_id: str) -> None:
    podiums.follow_final_ranks(event_id)


@shared_task(name="ratings.sweep_seasons")
def sweep_seasons() -> None:
    turnover.open_first_season()
    sweep(Season.objects.all(), turnover.CLOSE_TASK)
    sweep(SeasonArrival.objects.all(), standings.COUNT_TASK)
    sweep(SeasonStanding.objects.all(), standings.ABSENCE_TASK)
    sweep(Circuit.objects.all(), podiums.REVIEW_TASK)
