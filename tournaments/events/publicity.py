"""An event's matches are in public lists only while the event is public."""

from tournaments.events.models import Event
from tournaments.matches.lobby import LOBBY
from tournaments.matches.models import Match
from tournaments.notices.outbox import refresh_pages


def unlist_matches(event: Event) -> None:
    """For an event that is no longer public. Those played in private never become public."""
    matches = Match.objects.filter(at_table__table__round__stage__event=event, listed=True)
    # In the order of their ids, as every other writer of many matches locks them.
    locked = matches.select_for_update(no_key=True, of=["self"]).order_by("pk")
    if Match.objects.filter(pk__in=list(locked.values_list("pk", flat=True))).update(listed=False):
        refresh_pages(LOBBY)
