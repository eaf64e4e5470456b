from celery import shared_task

from tournaments.events.driver import wakeups
from tournaments.matches import advance, presence, settling
from tournaments.matches.append import ADVANCE_TASK, SETTLE_TASK
from tournaments.matches.models import Result
from tournaments.ranked.circuits import podiums
from tournaments.ranked.ladders import driver as challenges
from tournaments.ranked.seasons import standings
from tournaments.ratings import ledger

RESULT_LISTENERS: list[settling.Listener] = [
    wakeups.note_results,
    ledger.note_results,
    challenges.note_results,
    standings.note_results,
    podiums.note_results,
]

shared_task(name=ADVANCE_TASK)(advance.advance_match)
shared_task(name="bots.sweep_matches")(advance.sweep_matches)
shared_task(name="events.forget_old_connections")(presence.forget_old_connections)


@shared_task(name=SETTLE_TASK)
def settle_results() -> None:
    settling.settle_results(Result.objects.all(), RESULT_LISTENERS)
