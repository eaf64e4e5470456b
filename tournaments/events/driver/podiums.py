"""The trophies of an event, which follow its final ranks."""

from collections.abc import Iterable

from django.db.models import Exists, Max, OuterRef, Q, QuerySet

from tournaments.events.models import Credit, Decision, EntryPlayer, Event
from tournaments.ratings import trophies
from tournaments.ratings.models import Trophy

PODIUM = 3


def credits_in(events: Iterable[Event]) -> QuerySet[Credit]:
    """Those that no moderator has struck off.

    A ban strikes off the entry that its player has. Someone who had been replaced goes alone.
    """
    is_member = Exists(
        EntryPlayer.objects.filter(entry=OuterRef("entry"), player=OuterRef("player"))
    )
    is_banned = Q(player__banned_at__isnull=False, player__banned_until=None)
    standing = Credit.objects.filter(entry__event__in=events, entry__is_struck_off=False)
    return standing.filter(is_member | ~is_banned)


def podium_of(event: Event) -> dict[int, int]:
    """Ranks by player id, in a finished public event. Cheats and the last win nothing."""
    if event.status != Event.Status.FINISHED or event.visibility != Event.Visibility.PUBLIC:
        return {}
    last = event.entries.aggregate(last=Max("rank", default=0))["last"]
    fouls = Decision.objects.filter(event=event, undone_by=None, offender=OuterRef("player"))
    winning = credits_in([event]).filter(~Exists(fouls), entry__rank__lte=min(PODIUM, last - 1))
    # The best comes last, and so stays, if someone has played for two entries.
    rows = winning.order_by("-entry__rank").values_list("player", "entry__rank")
    return {player: rank for player, rank in rows if rank}


def award_podium(event: Event) -> None:
    """Call it whenever the ranks change. An event that is open again takes its trophies back."""
    if event.ended_at is None:
        trophies.revoke(Trophy.Kind.EVENT, event.pk)
        return
    trophies.award(
        Trophy.Kind.EVENT,
        event.pk,
        podium_of(event),
        title=event.name,
        link=event.get_absolute_url(),
        won_at=event.ended_at,
    )


def is_awarded(event: Event) -> bool:
    held = Trophy.objects.filter(kind=Trophy.Kind.EVENT, key=event.pk)
    return dict(held.values_list("player", "rank")) == podium_of(event)
