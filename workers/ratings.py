from celery import shared_task

from tournaments.core.due import sweep_all_at_once
from tournaments.ratings import ledger, overall
from tournaments.ratings.models import Arrival, Recount

shared_task(name=ledger.RATE_TASK)(ledger.rate_arrivals)
shared_task(name=overall.RECOUNT_TASK)(overall.recount)


@shared_task(name="ratings.sweep_arrivals")
def sweep_arrivals() -> None:
    sweep_all_at_once(Arrival.objects.all(), ledger.RATE_TASK, "pool")
    sweep_all_at_once(Recount.objects.all(), overall.RECOUNT_TASK)
