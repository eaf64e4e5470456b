"""An organizer's forms and buttons for a circuit."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from frontend.pages.organize.organizations.access import for_roles, with_role
from frontend.pages.ranked.circuits.forms import CircuitForm
from frontend.pages.ranked.circuits.public import find_circuit
from frontend.refusals import refusals_in
from tournaments.organizations.models import Organization
from tournaments.organizations.roles import ORGANIZING_ROLES
from tournaments.players.models import Player
from tournaments.ranked.circuits import organizing
from tournaments.ranked.models import Circuit

for_organizers = with_role(ORGANIZING_ROLES, "circuit_id", find_circuit)


@for_roles(*ORGANIZING_ROLES)
def create(request: HttpRequest, actor: Player, organization: Organization) -> HttpResponse:
    form = CircuitForm(request.POST or None)
    if form.is_valid():
        with refusals_in(form):
            return redirect(organizing.create_circuit(actor, organization.pk, **form.cleaned_data))
    return render(request, "circuits/form.html", {"form": form, "back": organization})


@for_organizers
def edit(request: HttpRequest, actor: Player, circuit: Circuit) -> HttpResponse:
    stored = {field: getattr(circuit, field) for field in CircuitForm.base_fields}
    form = CircuitForm(request.POST or None, initial=stored)
    if form.is_valid():
        with refusals_in(form):
            return redirect(organizing.edit_circuit(actor, circuit.pk, **form.cleaned_data))
    context = {"form": form, "circuit": circuit, "back": circuit}
    return render(request, "circuits/form.html", context)


@for_organizers
def close(request: HttpRequest, actor: Player, circuit: Circuit) -> HttpResponse:
    if request.method != "POST":
        return render(request, "circuits/close.html", {"circuit": circuit})
    organizing.close_circuit(actor, circuit.pk)
    messages.success(request, "The circuit is closed.")
    return redirect(circuit)


@require_POST
@for_organizers
def reopen(request: HttpRequest, actor: Player, circuit: Circuit) -> HttpResponse:
    organizing.reopen_circuit(actor, circuit.pk)
    messages.success(request, "The circuit is open again. Its trophies wait until you close it.")
    return redirect(circuit)


@require_POST
@for_organizers
def add_event(request: HttpRequest, actor: Player, circuit: Circuit) -> HttpResponse:
    organizing.add_event(actor, circuit.pk, request.POST.get("event", ""))
    messages.success(request, "The event is in the circuit.")
    return redirect(circuit)


@require_POST
@for_organizers
def remove_event(request: HttpRequest, actor: Player, circuit: Circuit) -> HttpResponse:
    organizing.remove_event(actor, circuit.pk, request.POST.get("event", ""))
    messages.success(request, "The event is out of the circuit.")
    return redirect(circuit)
