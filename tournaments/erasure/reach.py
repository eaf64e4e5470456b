"""Where one person can have been written about, and who else goes by such a name there."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Any, Self

from django.db.models import Q, QuerySet

from games.registry import all_games
from tournaments.erasure.replacing import clues
from tournaments.events.models import EntryPlayer, Event, Round, Table
from tournaments.matches.models import Seat
from tournaments.organizations.models import AuditEntry, Organization
from tournaments.organizations.roles import ORGANIZING_ROLES, STAFF_ROLES
from tournaments.players.models import FormerName, Player
from tournaments.ranked.models import Circuit, Ladder, Move

EVENT_OF_MATCH = "match__at_table__table__round__stage__event"


@dataclass(frozen=True, slots=True)
class Reach:
    """Keys, or queries for them."""

    events: Collection[str]
    players: Collection[int] = ()
    matches: Iterable[Any] = ()
    ladders: Collection[str] = ()
    organizations: Collection[int] = ()
    own_organizations: Collection[int] = ()
    """Those that they ran. No title of another changes, or an entrant could rename any event."""

    @classmethod
    def of(cls, player: Player) -> Self:
        deeds = AuditEntry.objects.filter(actor=player)
        own = {
            *_keys(Organization.objects.filter(personal_of=player), "pk"),
            *_keys(player.memberships.filter(role__in=ORGANIZING_ROLES), "organization"),
            *_keys(deeds.filter(action="organization-created"), "organization"),
            *_keys(Event.objects.filter(created_by=player), "organization"),
        }
        known_to_staff = {
            *own,
            *_keys(player.memberships.filter(role__in=STAFF_ROLES), "organization"),
            *_keys(player.bans.all(), "organization"),
        }
        events = {
            *_keys(Event.objects.filter(organization__in=known_to_staff), "pk"),
            *_keys(player.entered.all(), "event"),
            *_keys(player.former_names.exclude(event=""), "event"),
            *_keys(player.seats.all(), EVENT_OF_MATCH),
            *_keys(deeds, "event"),
        }
        ladders = {
            *_keys(Move.objects.filter(player=player), "ladder"),
            *_keys(Ladder.objects.filter(organization__in=known_to_staff), "pk"),
        }
        organizations = {
            *known_to_staff,
            *_keys(player.memberships.all(), "organization"),
            *_keys(deeds, "organization"),
            *_keys(Event.objects.filter(pk__in=events), "organization"),
            *_keys(Ladder.objects.filter(pk__in=ladders), "organization"),
        }
        matches = Seat.objects.filter(player=player).values("match")
        return cls(events, [player.pk], matches, ladders, organizations, own)

    @property
    def own_publications(self) -> list[str]:
        """The events and circuits of their organizations."""
        return [
            key
            for model in (Event, Circuit)
            for key in _keys(model.objects.filter(organization__in=self.own_organizations), "pk")
        ]


def holding(field: str, names: Iterable[str]) -> Q:
    """Rows whose `field` may have one of the names in it."""
    found = {clue for name in names for clue in clues(name)}
    return Q(*((f"{field}__icontains", clue) for clue in found), _connector=Q.OR)


def namesakes(
    player: Player, names: Collection[str], reach: Reach, event_id: str | None
) -> set[str]:
    """Names of other people and things that hold one of these, for a text of this event or none."""

    def similar(rows: QuerySet[Any], field: str = "name") -> set[str]:
        return _keys(rows.filter(holding(field, names)), field)

    others = Player.objects.filter(deleted_at=None).exclude(pk=player.pk)
    foreign = set(reach.organizations) - set(reach.own_organizations)
    events = Event.objects.filter(pk=event_id).exclude(organization__in=reach.own_organizations)
    # Two people on the site may well share a name, so only a longer one is surely another's.
    longer = similar(others) | similar(events) | {game.name for game in all_games()}
    longer |= similar(Organization.objects.filter(pk__in=foreign))
    for model in (Ladder, Circuit):
        longer |= similar(model.objects.filter(organization__in=foreign))
    if event_id is None:
        alike = similar(others.exclude(user=None))
    else:
        longer |= similar(FormerName.objects.filter(event=event_id).exclude(player=player))
        alike = (
            similar(EntryPlayer.objects.filter(event=event_id).exclude(player=player))
            | similar(others.filter(memberships__organization__events=event_id))
            | similar(Round.objects.filter(stage__event=event_id))
            | similar(Table.objects.filter(round__stage__event=event_id), "label")
        )
    own = {name.casefold() for name in names}
    return alike | {phrase for phrase in longer if phrase.casefold() not in own}


def _keys(rows: QuerySet[Any], field: str) -> set[Any]:
    return set(rows.order_by().values_list(field, flat=True).distinct()) - {None}
