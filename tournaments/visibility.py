"""Who may see a person, and so a match, which shows people. Pages, the API and sockets ask here.

Two rules keep a name that was given for an event inside it, whatever a later page does:

- It is stored on the entry and the event's seats, and never on the player (`entrants.names`).
- A match opens only for those who may see its event (`may_see_match`).

A list that anyone can read starts from `public_players`, `Event.objects.public` or
`matches.listings.public_matches`.
"""

from collections.abc import Collection

from django.db.models import Exists, OuterRef, Q, QuerySet

from tournaments.core.precompiled import precompiled_first
from tournaments.events.models import Event
from tournaments.events.rights import may_see
from tournaments.fair_play.moderators import may_moderate
from tournaments.fair_play.publications import Publication, about
from tournaments.fair_play.reports import open_reports
from tournaments.matches.models import Match, Seat
from tournaments.organizations.models import Organization
from tournaments.organizations.roles import STAFF_ROLES, role_of
from tournaments.players.models import Player
from tournaments.ranked.circuits.listings import circuits_for
from tournaments.ranked.ladders.listings import ladders
from tournaments.ranked.models import Ladder

_IS_PUBLIC = ~Q(user=None, bot_level="", owner=None)


def public_players() -> QuerySet[Player]:
    """Accounts and bots. A guest has no public page, since a guest may be a child on a list."""
    return Player.objects.filter(_IS_PUBLIC, deleted_at=None)


def players_shown_to(viewer: Player | None) -> QuerySet[Player]:
    """Those whose page the viewer may open. A deleted player's page says only that."""
    is_shown = _IS_PUBLIC | Q(deleted_at__isnull=False)
    return Player.objects.filter(is_shown | Q(pk=viewer.pk) if viewer else is_shown)


def players_named_to(viewer: Player | None) -> QuerySet[Player]:
    """Those too whose name anyone can read in the lobby: the guests who opened a public table."""
    hosts = Match.objects.filter(listed=True, host=OuterRef("pk"))
    return players_shown_to(viewer) | Player.objects.filter(Exists(hosts))


def may_see_publication(
    viewer: Player | None, publication: Publication, codes: Collection[str] = ()
) -> bool:
    """An event, an organization, a ladder or a circuit."""
    if isinstance(publication, Event):
        is_shown = may_see(viewer, publication, codes)
    elif isinstance(publication, Organization):
        is_shown = not publication.is_hidden or role_of(viewer, publication.pk) in STAFF_ROLES
    elif isinstance(publication, Ladder):
        is_shown = not publication.is_hidden or ladders(viewer).filter(pk=publication.pk).exists()
    else:
        circuits = circuits_for(viewer, publication.organization)
        is_shown = circuits.filter(pk=publication.pk).exists()
    return is_shown or _is_under_review(viewer, publication)


def _is_under_review(viewer: Player | None, publication: Publication) -> bool:
    """A moderator sees what is private only once it has been reported or hidden."""
    if viewer is None or getattr(publication, "is_draft", False) or not may_moderate(viewer):
        return False
    return publication.is_hidden or open_reports(viewer).filter(about(publication)).exists()


@precompiled_first
def _event_of(match_id: str) -> QuerySet[Event]:
    return Event.objects.filter(stages__rounds__tables__matches__match=match_id).order_by()


def closed_event_of(match_id: str) -> Event | None:
    """The match's event, unless that is open to whoever has its address. None is the usual case.

    Any other match is open to whoever has its own address, which cannot be guessed.
    """
    event = _event_of(match_id)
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
