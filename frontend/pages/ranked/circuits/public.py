"""A circuit's table, with the arithmetic, and its events."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from frontend.pages.paging import page_of
from frontend.visitors import current_player
from tournaments.events.models import Event
from tournaments.organizations.roles import ORGANIZING_ROLES, role_of
from tournaments.ranked.circuits import formula, listings
from tournaments.ranked.circuits.table import table_of
from tournaments.ranked.models import Circuit
from tournaments.visibility import may_see_publication

PAGE_SIZE = 50
EVENTS_OFFERED = 100


def find_circuit(request: HttpRequest, circuit_id: str) -> Circuit:
    """One that the viewer may not see is not found."""
    circuit = get_object_or_404(Circuit, pk=circuit_id)
    if not may_see_publication(current_player(request), circuit):
        raise Http404
    return circuit


@require_safe
def circuit_page(request: HttpRequest, circuit_id: str) -> HttpResponse:
    circuit, me = find_circuit(request, circuit_id), current_player(request)
    role = role_of(me, circuit.organization_id)
    events = {event.pk: event for event in listings.events_known_to(me, circuit)}
    table = table_of(circuit)
    page = page_of(request, table, PAGE_SIZE)
    players = listings.players_in(events, [row.player_id for row in page])
    context = {
        "circuit": circuit,
        "is_organizer": role in ORGANIZING_ROLES,
        "events": [(event, listings.admits(circuit, event)) for event in events.values()],
        "candidates": listings.candidates(circuit)[:EVENTS_OFFERED],
        "page": page,
        "rows": [(row, players[row.player_id], _sum_of(row, events)) for row in page],
        "for_playing": formula.FOR_PLAYING,
        "for_doubling": formula.FOR_DOUBLING,
        "examples": [(n, [formula.points_for(p, p, n) for p in (1, 2, 3, n)]) for n in (4, 8, 16)],
    }
    for index, row in enumerate(table):
        if me and row.player_id == me.pk:
            context |= {"my_rank": row.rank, "my_page": index // PAGE_SIZE + 1}
    return render(request, "circuits/circuit.html", context)


def _sum_of(
    row: formula.Row, events: dict[str, Event]
) -> list[tuple[formula.Score, Event | None, bool]]:
    """Each score with its event, if the viewer may know of it, and whether it counts."""
    scores = [*row.counted, *row.dropped]
    return [(one, events.get(one.event_id), n < len(row.counted)) for n, one in enumerate(scores)]
