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

shared_task(name=RUN_TASK)(run_queue)
shared_task(name=ladders.ADVANCE_TASK)(ladders.advance_challenge)
shared_task(name=standings.COUNT_TASK)(standings.count_arrival)
shared_task(name=standings.ABSENCE_TASK)(standings.count_absence)
shared_task(name=turnover.CLOSE_TASK)(turnover.close_season)
shared_task(name=podiums.REVIEW_TASK)(podiums.review_podium)
shared_task(name=RANKED_TASK)(podiums.follow_final_ranks)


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
