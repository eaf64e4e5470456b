"""Passes each revision of a result on to the layers above, exactly once."""

from collections.abc import Callable, Sequence
from functools import partial

from django.db.models import F, QuerySet

from tournaments.core import clock, due
from tournaments.matches.lobby import LOBBY
from tournaments.matches.models import Result
from tournaments.notices.models import Notice
from tournaments.notices.outbox import refresh_pages

Listener = Callable[[Sequence[Result]], None]
"""It leaves due work of its own, in this transaction, with a few queries for any number of results.

Revisions can arrive in any order, so that work reads the latest.
"""


def settle_results(results: QuerySet[Result], listeners: Sequence[Listener]) -> None:
    due.handle_all(results.select_related("match"), partial(_settle, listeners))


def _settle(listeners: Sequence[Listener], results: Sequence[Result]) -> None:
    for listener in listeners:
        listener(results)
    matches = {result.match for result in results}
    # Nobody is called to a table that has ended.
    Notice.objects.filter(
        seen_at=None,
        player__seats__match__in=matches,
        path__in=[match.get_absolute_url() for match in matches],
        path__contains=F("player__seats__match"),
    ).update(seen_at=clock.now())
    for match in matches:
        if match.rematch_of_id:  # Its offer may have been withdrawn.
            refresh_pages(f"match:{match.rematch_of_id}")
    if any(match.listed for match in matches):
        refresh_pages(LOBBY)
    Result.objects.filter(pk__in=[one.pk for one in results]).update(due_at=None, attempts=0)
