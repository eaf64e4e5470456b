"""The trophies of a closed circuit, which follow corrections to its events."""

from collections.abc import Iterator, Sequence
from datetime import timedelta

from django.db import transaction
from django.db.models import Q, QuerySet

from tournaments.core import clock
from tournaments.events.models import Entry, Event, TableMatch
from tournaments.matches.models import Result
from tournaments.players.models import Player
from tournaments.ranked.circuits.listings import events_of, with_circuits
from tournaments.ranked.circuits.table import table_of
from tournaments.ranked.models import Circuit, CircuitEvent
from tournaments.ratings import trophies
from tournaments.ratings.models import Trophy

REVIEW_TASK = "ratings.review_circuit_podium"
PODIUM = 3
WHILE_REOPENED = timedelta(minutes=1)
ROUTINE = timedelta(days=1)
"""For what changes a table without a result, such as a guest's place going to an account."""


def note_results(results: Sequence[Result]) -> None:
    """A circuit closes after its events, so a first result comes only once one is reopened."""
    if corrected := [result.match_id for result in results if result.revision > 1]:
        events = TableMatch.objects.filter(match__in=corrected).values("table__round__stage__event")
        circuits = CircuitEvent.objects.filter(event__in=events).values("circuit")
        Circuit.objects.filter(pk__in=circuits, closed_at__isnull=False).update(due_at=clock.now())


def review_podiums_of(player: Player) -> None:
    """Of the closed circuits that have an event which the player was in."""
    own = Q(pk__in=player.entered.values("event")) | Q(pk__in=player.credits.values("entry__event"))
    _review_podiums_with(Event.objects.filter(own))


def follow_final_ranks(event_id: str) -> None:
    """A penalty or a disqualification changes them without any new result."""
    _review_podiums_with(Event.objects.filter(pk=event_id))


def _review_podiums_with(events: QuerySet[Event]) -> None:
    circuits = with_circuits(events).values("circuit_id")
    closed = Circuit.objects.filter(pk__in=circuits, closed_at__isnull=False)
    for circuit_id in closed.order_by("pk").values_list("pk", flat=True):
        review_podium(circuit_id)


@transaction.atomic
def review_podium(circuit_id: str) -> None:
    """An event that a correction has reopened is waited for."""
    circuit = Circuit.objects.select_for_update(no_key=True).filter(pk=circuit_id).first()
    if circuit is None:
        return
    if circuit.closed_at is None:
        trophies.revoke(Trophy.Kind.CIRCUIT, circuit.pk)
        circuit.due_at = None
    elif events_of(circuit).filter(status=Event.Status.RUNNING).exists():
        circuit.due_at = clock.now() + WHILE_REOPENED
    else:
        trophies.award(
            Trophy.Kind.CIRCUIT,
            circuit.pk,
            _podium(circuit),
            title=circuit.name,
            link=circuit.get_absolute_url(),
            won_at=circuit.closed_at,
        )
        circuit.due_at = clock.now() + ROUTINE
    circuit.attempts = 0
    circuit.save(update_fields=["due_at", "attempts"])


def differences() -> Iterator[str]:
    """Of the circuits that are not about to be reviewed."""
    for circuit in Circuit.objects.filter(due_at__gt=clock.now() + WHILE_REOPENED, attempts=0):
        held = Trophy.objects.filter(kind=Trophy.Kind.CIRCUIT, key=circuit.pk)
        if dict(held.values_list("player", "rank")) != _podium(circuit):
            yield f"Circuit {circuit.pk}: its trophies are not those of its table."


def _podium(circuit: Circuit) -> dict[int, int]:
    """A player's page is public, so a private circuit puts nothing on it."""
    rows = table_of(circuit) if circuit.is_public else []
    podium = {row.player_id: row.rank for row in rows if row.rank <= PODIUM}
    # The last wins nothing, and whoever a moderator has struck off is last.
    struck_off = Entry.objects.filter(event__in=events_of(circuit).values("pk"), is_struck_off=True)
    if circuit.last_place_wins or struck_off.exists():
        return podium
    return {player: rank for player, rank in podium.items() if rank < rows[-1].rank}
