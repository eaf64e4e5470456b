"""How a page gets its circuit."""

from functools import wraps

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from frontend.refusals import View
from frontend.visitors import current_player
from tournaments.organizations.roles import ORGANIZING_ROLES, role_of
from tournaments.ranked.models import Circuit
from tournaments.visibility import may_see_publication


def find_circuit(request: HttpRequest, circuit_id: str) -> Circuit:
    """One that the viewer may not see is not found."""
    circuit = get_object_or_404(Circuit, pk=circuit_id)
    if not may_see_publication(current_player(request), circuit):
        raise Http404
    return circuit


def for_organizers(view: View) -> View:
    """Calls `view(request, actor, circuit)`."""

    @login_required
    @wraps(view)
    def wrapper(request: HttpRequest, circuit_id: str) -> HttpResponse:
        actor, circuit = current_player(request), find_circuit(request, circuit_id)
        if role_of(actor, circuit.organization_id) not in ORGANIZING_ROLES:
            raise PermissionDenied
        return view(request, actor, circuit)

    return wrapper
