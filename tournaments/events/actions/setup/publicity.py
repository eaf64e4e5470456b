"""An event's matches are in public lists only while the event is public."""

from collections.abc import Collection

from django.db.models import QuerySet

from tournaments.events.models import Event
from tournaments.matches.lobby import LOBBY
from tournaments.matches.models import Match
from tournaments.notices.outbox import refresh_pages


def unlist_matches(event: Event) -> list[str]:
    """For an event that is no longer public. Returns the matches that were listed until now.

    Those played in private never become public.
    """
    matches = Match.objects.filter(at_table__table__round__stage__event=event, listed=True)
    return _set_listed(matches, listed=False)


def relist_matches(match_ids: Collection[str]) -> list[str]:
    """Undoes `unlist_matches` for the events that are public again. Returns those it listed."""
    public = Event.objects.public()
    matches = Match.objects.filter(
        pk__in=match_ids, at_table__table__round__stage__event__in=public
    )
    return _set_listed(matches, listed=True)


def _set_listed(matches: QuerySet[Match], *, listed: bool) -> list[str]:
    # In the order of their ids, as every other writer of many matches locks them.
    locked = matches.select_for_update(no_key=True, of=["self"]).order_by("pk")
    match_ids = list(locked.values_list("pk", flat=True))
    if Match.objects.filter(pk__in=match_ids).update(listed=listed):
        refresh_pages(LOBBY)
    return match_ids
