"""Who may see, referee and run an event."""

from collections.abc import Callable, Collection

from django.db.models import Q

from games.refusal import Refusal
from tournaments.events.models import EntryInvitation, EntryPlayer, Event
from tournaments.organizations.roles import ORGANIZING_ROLES, STAFF_ROLES, role_of
from tournaments.players.models import Player

Right = Callable[[Player, Event], None]
"""It refuses a player who does not have it."""


def may_organize(player: Player | None, event: Event) -> bool:
    return role_of(player, event.organization_id) in ORGANIZING_ROLES


def may_referee(player: Player | None, event: Event) -> bool:
    return role_of(player, event.organization_id) in STAFF_ROLES


def may_see(player: Player | None, event: Event, codes: Collection[str] = ()) -> bool:
    """`codes` are the join codes that the viewer has shown: an event's code is its invitation."""
    if event.is_draft:
        return may_referee(player, event)
    if event.is_hidden:  # Those who have entered can play it to its end.
        if event.is_over:
            return may_referee(player, event)
    elif event.visibility != Event.Visibility.INVITED or event.join_code in codes:
        return True
    if player is None:
        return False
    theirs = Q(player=player) | Q(player__owner=player)
    is_entrant = EntryPlayer.objects.filter(theirs, event=event).exists()
    if is_entrant or may_referee(player, event):
        return True
    if not event.is_hidden and event.left_out.filter(theirs).exists():
        return True
    # A guest's invitation to a single event only waits for the day that they have an account.
    return (not player.is_guest or event.recurrence_id is not None) and _is_invited(theirs, event)


def _is_invited(theirs: Q, event: Event) -> bool:
    """Saying no to one date of a series does not give the invitation up."""
    standing = [EntryInvitation.Status.OPEN, EntryInvitation.Status.LAPSED]
    if event.recurrence_id:
        standing.append(EntryInvitation.Status.DECLINED)
    return not event.is_hidden and event.invitations.filter(theirs, status__in=standing).exists()


def require_organizer(actor: Player, event: Event) -> None:
    if not may_organize(actor, event):
        raise Refusal("not_organizer", "Only this event's organizers can do that.")


def require_referee(actor: Player, event: Event) -> None:
    if not may_referee(actor, event):
        raise Refusal("not_referee", "Only this event's organizers and referees can do that.")
