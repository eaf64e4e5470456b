from celery import shared_task

from tournaments.core.due import sweep
from tournaments.fair_play import bans, closing, takedowns
from tournaments.fair_play.models import Expulsion
from tournaments.ranked.ladders.joining import drop_earlier_leavers
from workers.players import BAN_LISTENERS, UNBAN_LISTENERS


@shared_task(name=bans.EXPEL_TASK)
def settle_expulsion(expulsion_id: int) -> None:
    bans.settle_expulsion(expulsion_id, BAN_LISTENERS, UNBAN_LISTENERS)


@shared_task(name="events.sweep_expulsions")
def sweep_expulsions() -> None:
    sweep(Expulsion.objects.all(), bans.EXPEL_TASK)


@shared_task(name="events.close_the_abandoned")
def close_the_abandoned() -> None:
    """A deletion, a ban or a removal acts at once. This finds what an earlier release left."""
    closing.close_the_abandoned()
    takedowns.follow_earlier_bans()
    drop_earlier_leavers()
