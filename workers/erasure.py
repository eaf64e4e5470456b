from celery import shared_task

from tournaments.core.due import sweep
from tournaments.core.nudges import nudge
from tournaments.erasure import people, sweeps
from tournaments.players.former_names import RENAMING_TASK
from tournaments.players.models import Renaming

# On the queue that can best afford to wait: no move or round depends on it.
SWEEP_TASK = "ratings.sweep_expired"
GUESTS_TASK = "ratings.sweep_unused_guests"

shared_task(name=RENAMING_TASK)(people.settle_renaming)


@shared_task(name="events.sweep_renamings")
def sweep_renamings() -> None:
    sweep(Renaming.objects.all(), RENAMING_TASK)


@shared_task(name=SWEEP_TASK)
def sweep_expired() -> None:
    if sweeps.sweep_expired():
        nudge(SWEEP_TASK)


@shared_task(name=GUESTS_TASK)
def sweep_unused_guests() -> None:
    if sweeps.sweep_unused_guests():
        nudge(GUESTS_TASK)
