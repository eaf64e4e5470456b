from collections.abc import Callable

from celery import shared_task

from tournaments.core.due import sweep
from tournaments.events import changes
from tournaments.matches import advance, presence, settling
from tournaments.matches.append import ADVANCE_TASK, SETTLE_TASK
from tournaments.matches.models import Result
from tournaments.ranked.circuits import podiums
from tournaments.ranked.ladders import driver as challenges
from tournaments.ranked.seasons import standings
from tournaments.ratings import ledger

RESULT_LISTENERS: list[Callable[[Result], None]] = [
    changes.note_result,
    ledger.note_result,
    challenges.note_result,
    standings.note_result,
    podiums.note_result,
]


@shared_task(name=ADVANCE_TASK)
def advance_match(match_id: str, head: int | None = None) -> None:
    advance.advance_match(match_id, head)


@shared_task(name="bots.sweep_matches")
def sweep_matches() -> None:
    advance.sweep_matches()


@shared_task(name=SETTLE_TASK)
def settle_result(result_id: int) -> None:
    settling.settle_result(result_id, RESULT_LISTENERS)


@shared_task(name="events.sweep_results")
def sweep_results() -> None:
    sweep(Result.objects.all(), SETTLE_TASK)


@shared_task(name="events.forget_old_connections")
def forget_old_connections() -> None:
    presence.forget_old_connections()
