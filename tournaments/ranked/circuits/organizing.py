"""What an organizer does to a circuit."""

import unicodedata
from collections.abc import Iterable
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet

from games.refusal import Refusal
from tournaments.core import clock
from tournaments.events.models import Event
from tournaments.events.models.events import NAME_LENGTH
from tournaments.events.settings.terms import DESCRIPTION_LENGTH
from tournaments.organizations import audit
from tournaments.organizations.models import Organization
from tournaments.organizations.roles import (
    ORGANIZING_ROLES,
    lock_organization,
    require_active,
    role_of,
)
from tournaments.players.models import Player
from tournaments.ranked.circuits.listings import admits, circuit_of, events_of, with_circuits
from tournaments.ranked.circuits.podiums import review_podium
from tournaments.ranked.models import Circuit, CircuitEvent

MOST_RESULTS = 100


@transaction.atomic
def create_circuit(
    actor: Player,
    organization_id: int,
    name: str,
    description: str = "",
    best_results: int | None = None,
    is_public: bool = True,
) -> Circuit:
    circuit = Circuit(organization=_lock_as_organizer(actor, organization_id))
    require_active(circuit.organization)
    audit.require_quota(actor, settings.LIMITS.circuits_a_day, "circuits", "circuit-created")
    _store(circuit, name, description, best_results, is_public)
    _log(actor, circuit, "circuit-created", "Created the circuit {name}.")
    return circuit


@transaction.atomic
def edit_circuit(
    actor: Player,
    circuit_id: str,
    name: str,
    description: str = "",
    best_results: int | None = None,
    is_public: bool = True,
) -> Circuit:
    circuit = _open_circuit(actor, circuit_id)
    _store(circuit, name, description, best_results, is_public)
    text = "Edited the circuit {name}. It is {access}, and the results that count are {best}."
    best = f"the best {best_results}" if best_results else "all"
    access = "public" if is_public else "private"
    _log(actor, circuit, "circuit-edited", text, best=best, access=access)
    return circuit


@transaction.atomic
def close_circuit(actor: Player, circuit_id: str) -> None:
    circuit = _open_circuit(actor, circuit_id)
    if running := events_of(circuit).filter(status=Event.Status.RUNNING).first():
        raise Refusal("still_running", f"{running} is running. Let it finish, or take it out.")
    finish_circuit(circuit)
    _log(actor, circuit, "circuit-closed", "Closed the circuit {name}.")


def finish_circuit(circuit: Circuit) -> None:
    """Awards its trophies. Events that have not ended leave it, and so do their series."""
    events = events_of(circuit)
    _put(list(events.exclude(ended_at=None)), circuit)
    _put(list(events.filter(ended_at=None)), None)
    circuit.closed_at = clock.now()
    circuit.save(update_fields=["closed_at"])
    review_podium(circuit.pk)


@transaction.atomic
def reopen_circuit(actor: Player, circuit_id: str) -> None:
    circuit = _circuit(actor, circuit_id)
    if circuit.closed_at:
        circuit.require_shown()
        require_active(circuit.organization)
        resume_circuit(circuit)
        _log(actor, circuit, "circuit-reopened", "Reopened the circuit {name}.")


def resume_circuit(circuit: Circuit) -> None:
    """Takes its trophies back."""
    _pin(circuit.organization.events.exclude(recurrence=None))
    circuit.closed_at, circuit.last_place_wins = None, False
    circuit.save(update_fields=["closed_at", "last_place_wins"])
    review_podium(circuit.pk)


@transaction.atomic
def add_event(actor: Player, circuit_id: str, event_id: str) -> None:
    """The later events of its series come too, unless they are in another circuit."""
    circuit = _open_circuit(actor, circuit_id)
    event = _event(circuit, event_id)
    if not admits(circuit, event):
        message = f"{circuit} is public, so it takes only public events. Use a private circuit."
        raise Refusal("hidden_event", message)
    if (current := circuit_of(event.pk)) == circuit:
        return
    if current:
        raise Refusal("in_another", f"{event} is in {current}. Take it out of that first.")
    series = _series(event)
    _pin(series)
    later = with_circuits(series.filter(occurrence__gte=event.occurrence))
    _put(list(later.filter(circuit_id__isnull=True)), circuit)
    audit.record(actor, event, "circuit-joined", "Put it in the circuit {name}.", name=circuit.name)


@transaction.atomic
def remove_event(actor: Player, circuit_id: str, event_id: str) -> None:
    """If it is the latest of a series, those to come stay out too."""
    circuit = _open_circuit(actor, circuit_id)
    event = _event(circuit, event_id)
    if circuit_of(event.pk) == circuit:
        _pin(_series(event))
        _put([event], None)
        text = "Took it out of the circuit {name}."
        audit.record(actor, event, "circuit-left", text, name=circuit.name)


@transaction.atomic
def move_event(actor: Player, event_id: str, circuit_id: str) -> None:
    """Out of the circuit that it is in and, given one, into another."""
    current = circuit_of(event_id)
    if current and current.pk != circuit_id:
        remove_event(actor, current.pk, event_id)
    if circuit_id:
        add_event(actor, circuit_id, event_id)


def _lock_as_organizer(actor: Player, organization_id: int) -> Organization:
    organization = lock_organization(organization_id)
    if role_of(actor, organization_id) not in ORGANIZING_ROLES:
        raise Refusal("not_organizer", "Only this organization's organizers can do that.")
    return organization


def _circuit(actor: Player, circuit_id: str) -> Circuit:
    circuit = Circuit.objects.filter(pk=circuit_id.replace("\0", "")).first()
    if circuit is None:
        raise Refusal("no_such_circuit", "There is no such circuit. Choose another.")
    _lock_as_organizer(actor, circuit.organization_id)
    circuit.refresh_from_db()
    return circuit


def _open_circuit(actor: Player, circuit_id: str) -> Circuit:
    circuit = _circuit(actor, circuit_id)
    if circuit.closed_at:
        raise Refusal("circuit_closed", f"{circuit} is closed. Reopen it to change it.")
    return circuit


def _event(circuit: Circuit, event_id: str) -> Event:
    organization = circuit.organization
    if event := organization.events.filter(pk=event_id.replace("\0", "")).first():
        return event
    raise Refusal("no_such_event", f"{circuit} takes only events that {organization} organizes.")


def _series(event: Event) -> QuerySet[Event]:
    return event.recurrence.events.all() if event.recurrence else Event.objects.filter(pk=event.pk)


def _pin(events: QuerySet[Event]) -> None:
    """Stores where each is now, so that a change to one moves none that only followed it."""
    CircuitEvent.objects.bulk_create(
        (CircuitEvent(event=event, circuit_id=event.circuit_id) for event in with_circuits(events)),
        ignore_conflicts=True,
    )


def _put(events: Iterable[Event], circuit: Circuit | None) -> None:
    CircuitEvent.objects.bulk_create(
        (CircuitEvent(event=event, circuit=circuit) for event in events),
        update_conflicts=True,
        unique_fields=["event"],
        update_fields=["circuit"],
    )


def _store(
    circuit: Circuit, name: str, description: str, best_results: int | None, is_public: bool
) -> None:
    name = " ".join(name.split())
    is_text = not any(unicodedata.category(character) in ("Cc", "Cs") for character in name)
    if not (is_text and 1 <= len(name) <= NAME_LENGTH):
        raise Refusal("bad_name", f"Give the circuit a name of at most {NAME_LENGTH} characters.")
    if len(description) > DESCRIPTION_LENGTH or "\0" in description:
        raise Refusal("bad_description", f"Write text of up to {DESCRIPTION_LENGTH} characters.")
    if best_results is not None and not 1 <= best_results <= MOST_RESULTS:
        raise Refusal("bad_best_results", f"Choose from 1 to {MOST_RESULTS}, or leave this empty.")
    circuit.name, circuit.description = name, description.strip()
    circuit.best_results, circuit.is_public = best_results, is_public
    circuit.save()


def _log(actor: Player, circuit: Circuit, action: str, text: str, **details: Any) -> None:
    audit.record(actor, circuit.organization, action, text, name=circuit.name, **details)
