from celery import shared_task

from tournaments.core.due import sweep
from tournaments.ratings import ledger, overall
from tournaments.ratings.models import Arrival, Recount


@shared_task(name=ledger.RATE_TASK)
def rate_arrival(arrival_id: int) -> None:
    ledger.rate_arrival(arrival_id)


@shared_task(name="ratings.sweep_arrivals")
def sweep_arrivals() -> None:
    sweep(Arrival.objects.all(), ledger.RATE_TASK)
    sweep(Recount.objects.all(), overall.RECOUNT_TASK)


@shared_task(name=overall.RECOUNT_TASK)
def recount(recount_id: int) -> None:
    overall.recount(recount_id)
