"""Who may see a person, and so a match, which shows people. Pages, the API and sockets ask here.

Two rules keep a name that was given for an event inside it, whatever a later page does:

- It is stored on the entry and the event's seats, and never on the player (`entrants.names`).
- A match opens only for those who may see its event (`may_see_match`).

A list that anyone can read starts from `public_players` or `matches.listings.public_matches`.
"""

from collections.abc import Collection

from django.db.models import Q, QuerySet

from tournaments.events.models import Event
from tournaments.events.organizations.roles import may_see
from tournaments.fair_play.moderators import may_moderate
from tournaments.matches.models import Seat
from tournaments.players.models import Player

_IS_PUBLIC = ~Q(user=None, bot_level="", owner=None)


def public_players() -> QuerySet[Player]:
    """Accounts and bots. A guest has no public page, since a guest may be a child on a list."""
    return Player.objects.filter(_IS_PUBLIC, deleted_at=None)


def players_shown_to(viewer: Player | None) -> QuerySet[Player]:
    """Those whose page the viewer may open. A deleted player's page says only that."""
    is_own = Q(pk=viewer.pk) if viewer else Q()
    return Player.objects.filter(_IS_PUBLIC | is_own | Q(deleted_at__isnull=False))


def public_events() -> QuerySet[Event]:
    """Those for which `Event.is_public` holds."""
    shown = Event.objects.filter(visibility=Event.Visibility.PUBLIC, hidden_at=None)
    return shown.exclude(status=Event.Status.DRAFT)


def closed_event_of(match_id: str) -> Event | None:
    """The match's event, unless that is open to whoever has its address. None is the usual case.

    Any other match is open to whoever has its own address, which cannot be guessed.
    """
    event = Event.objects.filter(stages__rounds__tables__matches__match=match_id).first()
    return None if event is None or may_see(None, event) else event


def may_see_match(
    viewer: Player | None, match_id: str, event: Event, codes: Collection[str] = ()
) -> bool:
    """For a match of a `closed_event_of`. `codes` are the join codes that the viewer has shown."""
    if may_see(viewer, event, codes):
        return True
    if viewer is None:
        return False
    own = Seat.objects.filter(Q(player=viewer) | Q(player__owner=viewer), match=match_id)
    return own.exists() or may_moderate(viewer)
