from celery import shared_task

from tournaments.core.due import sweep
from tournaments.events.driver.final_ranks import RANKED_TASK
from tournaments.ranked.circuits import podiums
from tournaments.ranked.ladders import driver as ladders
from tournaments.ranked.ladders.joining import drop_the_banned
from tournaments.ranked.models import Challenge, Circuit, Season, SeasonArrival, SeasonStanding
from tournaments.ranked.queue.driver import run_queue
from tournaments.ranked.queue.news import RUN_TASK
from tournaments.ranked.seasons import standings, turnover

shared_task(run_queue, name=RUN_TASK)
shared_task(ladders.advance_challenge, name=ladders.ADVANCE_TASK)
shared_task(standings.count_arrival, name=standings.COUNT_TASK)
shared_task(standings.count_absence, name=standings.ABSENCE_TASK)
shared_task(turnover.close_season, name=turnover.CLOSE_TASK)
shared_task(podiums.review_podium, name=podiums.REVIEW_TASK)
shared_task(podiums.follow_final_ranks, name=RANKED_TASK)


@shared_task(name="events.sweep_challenges")
def sweep_challenges() -> None:
    sweep(Challenge.objects.all(), ladders.ADVANCE_TASK)
    drop_the_banned()


@shared_task(name="ratings.sweep_seasons")
def sweep_seasons() -> None:
    turnover.open_first_season()
    sweep(Season.objects.all(), turnover.CLOSE_TASK)
    sweep(SeasonArrival.objects.all(), standings.COUNT_TASK)
    sweep(SeasonStanding.objects.all(), standings.ABSENCE_TASK)
    sweep(Circuit.objects.all(), podiums.REVIEW_TASK)
