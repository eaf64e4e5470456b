"""The trophies of an event, which follow its final ranks."""

from tournaments.events.models import Correction, EntryPlayer, Event
from tournaments.formats.facts import Status
from tournaments.ratings import trophies
from tournaments.ratings.models import Trophy

PODIUM = 3


def podium_of(event: Event) -> dict[int, int]:
    """Ranks by player id, in a finished public event. Cheats and the last win nothing."""
    if event.status != Event.Status.FINISHED or event.visibility != Event.Visibility.PUBLIC:
        return {}
    members = EntryPlayer.objects.filter(event=event)
    rows = members.values_list("player", "entry__rank", "entry__status")
    ranked = [(player, rank, status) for player, rank, status in rows if rank is not None]
    last = max((rank for _, rank, _ in ranked), default=0)
    standing = Correction.objects.filter(
        table_match__table__round__stage__event=event, undone_by=None
    )
    barred = set(standing.values_list("offender", flat=True))
    barred |= {player for player, _, status in ranked if status == Status.DISQUALIFIED}
    barred |= set(members.filter(entry__is_struck_off=True).values_list("player", flat=True))
    return {
        player: rank
        for player, rank, _ in ranked
        if rank <= PODIUM and rank < last and player not in barred
    }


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
