from celery import shared_task

from tournaments.core.due import overdue, sweep_all_at_once
from tournaments.core.nudges import nudge
from tournaments.ratings import ledger, overall
from tournaments.ratings.models import Arrival, Recount

shared_task(ledger.rate_arrivals, name=ledger.RATE_TASK)
shared_task(overall.recount, name=overall.RECOUNT_TASK)


@shared_task(name="ratings.sweep_arrivals")
def sweep_arrivals() -> None:
    for pool_id in overdue(Arrival.objects.all()).values_list("pool", flat=True).distinct():
        nudge(ledger.RATE_TASK, pool_id)
    sweep_all_at_once(Recount.objects.all(), overall.RECOUNT_TASK)
