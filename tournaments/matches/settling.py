"""Passes each revision of a result on to the layers above, exactly once."""

from collections.abc import Callable, Iterable

from django.db import transaction

from tournaments.matches.lobby import LOBBY
from tournaments.matches.models import Result
from tournaments.notices.outbox import mark_seen, refresh_pages


@transaction.atomic
def settle_result(result_id: int, listeners: Iterable[Callable[[Result], None]]) -> None:
    """Each listener leaves due work of its own, in this transaction, and does no more.

    Revisions can arrive here in any order, so that work reads the latest.
    """
    unsettled = Result.objects.filter(pk=result_id, due_at__isnull=False).select_related("match")
    result = unsettled.select_for_update(no_key=True, of=["self"]).first()
    if result is None:
        return
    for listener in listeners:
        listener(result)
    match = result.match
    mark_seen(match.seats.values("player"), path=match.get_absolute_url())
    if match.rematch_of_id:  # Its offer may have been withdrawn.
        refresh_pages(f"match:{match.rematch_of_id}")
    if match.listed:
        refresh_pages(LOBBY)
    Result.objects.filter(pk=result_id).update(due_at=None, attempts=0)
