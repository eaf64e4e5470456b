from celery import shared_task

from tournaments.core.due import sweep, sweep_in_batches
from tournaments.events.actions.control import cut_offs
from tournaments.events.actions.setup import recurring
from tournaments.events.changes import ADVANCE_TASK, RECUR_TASK
from tournaments.events.driver import advance, busy_players, time_caps
from tournaments.events.models import Event, Recurrence, TableMatch
from tournaments.events.reads import storing


@shared_task(name=ADVANCE_TASK)
def advance_event(event_id: str) -> None:
    advance.advance_if_due(event_id)


@shared_task(name="events.sweep_events")
def sweep_events() -> None:
    sweep(Event.objects.all(), ADVANCE_TASK)
    sweep_in_batches(TableMatch.objects.all(), time_caps.CAP_TASK, time_caps.TABLES_A_TASK)
    sweep(Recurrence.objects.all(), RECUR_TASK)
    storing.sweep_views()


@shared_task(name=storing.STORE_TASK)
def store_view(event_id: str) -> None:
    storing.store_when_rested(event_id)


@shared_task(name="events.watch_connections")
def watch_connections() -> None:
    cut_offs.watch_events()


@shared_task(name="events.call_free_players")
def call_free_players() -> None:
    busy_players.call_the_free()


@shared_task(name=time_caps.CAP_TASK)
def enforce_caps(table_match_ids: list[int]) -> None:
    time_caps.enforce_caps(table_match_ids)


@shared_task(name=RECUR_TASK)
def create_next(recurrence_id: int) -> None:
    recurring.create_next(recurrence_id)
