"""Which events a circuit has, and who may see it."""

from collections.abc import Collection
from typing import Any

from django.db.models import Case, F, OuterRef, Q, QuerySet, Subquery, When

from tournaments.core.precompiled import precompiled_first
from tournaments.events.models import EntryPlayer, Event
from tournaments.organizations.models import Organization
from tournaments.organizations.roles import STAFF_ROLES, role_of
from tournaments.players.models import Player
from tournaments.ranked.models import Circuit, CircuitEvent


def with_circuits(events: QuerySet[Event]) -> QuerySet[Any]:
    """Gives each its `circuit_id`. That is how the next of a series joins with no write."""
    is_own = Q(event=OuterRef("pk"))
    is_earlier = Q(
        event__recurrence=OuterRef("recurrence"), event__occurrence__lt=OuterRef("occurrence")
    )
    latest = CircuitEvent.objects.filter(is_own | is_earlier).order_by("-event__occurrence")
    circuit = Case(When(is_own | Q(circuit__closed_at=None), then="circuit_id"))
    return events.annotate(circuit_id=Subquery(latest.values(found=circuit)[:1]))


def events_of(circuit: Circuit) -> QuerySet[Event]:
    """All of them, hidden or not, in the order of play."""
    events = with_circuits(Event.objects.filter(organization=circuit.organization_id))
    return events.filter(circuit_id=circuit.pk).order_by("starts_at", "pk")


def events_known_to(viewer: Player | None, circuit: Circuit) -> QuerySet[Event]:
    """The address of an unlisted event is its key, so only its entrants and staff are given it."""
    events = events_of(circuit)
    if role_of(viewer, circuit.organization_id) in STAFF_ROLES:
        return events
    known = Q(visibility=Event.Visibility.PUBLIC)
    if not circuit.is_public:
        known |= Q(pk__in=events_entered(viewer, circuit.organization))
    return events.filter(known, hidden_at=None).exclude(status=Event.Status.DRAFT)


def players_in(event_ids: Collection[str], player_ids: Collection[int]) -> dict[int, Player]:
    """A guest goes by their latest name in these events, which the viewer must know of."""
    players = Player.objects.in_bulk(player_ids)
    guests = [player.pk for player in players.values() if player.is_guest]
    entered = EntryPlayer.objects.filter(event__in=event_ids, player__in=guests).exclude(name="")
    names = dict(entered.order_by("event__starts_at").values_list("player", "name"))
    for guest in guests:
        players[guest].shown_as(names.get(guest, "A guest"))
    return players


@precompiled_first
def circuit_of(event_id: str) -> QuerySet[Circuit]:
    found = with_circuits(Event.objects.filter(pk=event_id)).values("circuit_id")
    return Circuit.objects.filter(pk__in=found)


def admits(circuit: Circuit, event: Event) -> bool:
    """A public table would give away who played in a hidden event, and how they did."""
    return not circuit.is_public or event.visibility == Event.Visibility.PUBLIC


def circuits_for(viewer: Player | None, organization: Organization) -> QuerySet[Circuit]:
    """A private one is for the staff, and those who have a place in a hidden event of it."""
    circuits = organization.circuits.order_by(F("closed_at").desc(nulls_first=True), "-created_at")
    if role_of(viewer, organization.pk) in STAFF_ROLES:
        return circuits
    hidden = events_entered(viewer, organization).exclude(visibility=Event.Visibility.PUBLIC)
    is_known = Q(is_public=True) | Q(pk__in=with_circuits(hidden).values("circuit_id"))
    return circuits.filter(is_known, hidden_at=None)


def events_entered(viewer: Player | None, organization: Organization) -> QuerySet[Event]:
    entered = EntryPlayer.objects.filter(player=viewer.pk if viewer else 0, entry__is_waiting=False)
    events = organization.events.exclude(status=Event.Status.DRAFT)
    return events.filter(pk__in=entered.values("event"))


def candidates(circuit: Circuit) -> QuerySet[Event]:
    """The events that could be put in it, the latest first."""
    events = circuit.organization.events.exclude(status=Event.Status.CANCELLED)
    if circuit.is_public:
        events = events.filter(visibility=Event.Visibility.PUBLIC)
    return with_circuits(events).filter(circuit_id__isnull=True).order_by("-starts_at", "pk")
