from celery import shared_task

from tournaments.core.due import sweep, sweep_all_at_once, sweep_in_batches
from tournaments.events.actions.control import cut_offs
from tournaments.events.actions.setup import recurring
from tournaments.events.changes import ADVANCE_TASK, RECUR_TASK, REFRESH_TASK
from tournaments.events.driver import advance, busy_players, time_caps
from tournaments.events.models import Event, Recurrence, TableMatch
from tournaments.events.reads import storing
from tournaments.matches.append import SETTLE_TASK
from tournaments.matches.models import Result
from tournaments.notices.outbox import refresh_pages

shared_task(name=ADVANCE_TASK)(advance.advance_if_due)
shared_task(name=storing.STORE_TASK)(storing.store_when_rested)
shared_task(name=REFRESH_TASK)(refresh_pages)
shared_task(name="events.watch_connections")(cut_offs.watch_events)
shared_task(name="events.call_free_players")(busy_players.call_the_free)
shared_task(name=time_caps.CAP_TASK)(time_caps.enforce_caps)
shared_task(name=RECUR_TASK)(recurring.create_next)


@shared_task(name="events.sweep_events")
def sweep_events() -> None:
    sweep_all_at_once(Result.objects.all(), SETTLE_TASK)
    sweep(Event.objects.all(), ADVANCE_TASK)
    sweep_in_batches(TableMatch.objects.all(), time_caps.CAP_TASK, time_caps.TABLES_A_TASK)
    sweep(Recurrence.objects.all(), RECUR_TASK)
    storing.sweep_views()
