"""The pages that create an event, and edit one."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from frontend.pages.events.access import for_organizers
from frontend.pages.organize.setup.event_form import BotsForm, EventForm, OwnerForm
from frontend.pages.ranked.circuits.forms import CircuitChoiceForm
from frontend.visitors import player_or_new_guest
from games.contract import Game
from games.refusal import Refusal
from games.registry import all_games
from tournaments.events.actions.setup import drafts, organizing
from tournaments.events.actions.setup.series import Dates
from tournaments.events.actions.setup.stored_terms import terms_of
from tournaments.events.models import Event
from tournaments.events.settings.presets import PRESETS, Preset, blank_terms
from tournaments.players.models import Player

CARRIED = ("name", "description", "starts_at", "time_zone")
"""What was typed before a preset was chosen comes along in its link."""


@require_safe
def choose_game(request: HttpRequest) -> HttpResponse:
    return render(request, "setup/choose_game.html", {"games": all_games()})


@login_required
def create(request: HttpRequest, game: Game[Any]) -> HttpResponse:
    actor, data = player_or_new_guest(request), request.POST or None
    preset = PRESETS.get(request.GET.get("preset", ""))
    form = EventForm(preset.terms(game) if preset else blank_terms(game), data)
    carried = {key: request.GET[key] for key in CARRIED if request.GET.get(key)}
    form.initial = {**form.initial, **carried}
    owner = OwnerForm(actor, data, request.GET.get("organization"))
    bots = BotsForm(data, prefix="bots")
    circuit = CircuitChoiceForm(actor, data)
    if form.is_valid() and owner.is_valid() and bots.is_valid() and circuit.is_valid():
        try:
            with transaction.atomic():
                event = drafts.draft_event(actor, form.terms, owner.slug)
                circuit.save(event)
                if bots.cleaned_data["count"]:
                    organizing.add_bots(actor, event.pk, **bots.cleaned_data)
                if "draft" in request.POST:
                    return redirect("event-manage", event.pk)
                return redirect(drafts.publish_event(actor, event.pk))
        except Refusal as refusal:
            form.refuse(refusal)
    context = {
        "game": game,
        "form": form,
        "owner": owner,
        "bots": bots,
        "circuit": circuit,
        "presets": PRESETS.values(),
        "preset": preset,
        "suggestion": _suggestion(request, preset),
    }
    return render(request, "setup/form.html", context)


@for_organizers
def edit(request: HttpRequest, actor: Player, event: Event) -> HttpResponse:
    came_from = "event" if request.GET.get("from") == "event" else "event-manage"
    back = reverse(came_from, args=[event.pk])
    if event.is_over:
        messages.error(request, "This event is over. Clone it to hold another like it.")
        return redirect(back)
    form = EventForm(terms_of(event), request.POST or None, has_started=event.is_running)
    circuit = CircuitChoiceForm(actor, request.POST or None, event)
    dates = Dates.THIS if request.POST.get("dates") == Dates.THIS else Dates.LATER
    if form.is_valid() and circuit.is_valid():
        try:
            with transaction.atomic():
                edited = organizing.edit_event(actor, event.pk, form.terms, dates)
                circuit.save(edited)
                # With nothing new, this button can only mean what was saved for this date before.
                if request.POST.get("dates") == Dates.LATER and terms_of(edited) == form.shown:
                    organizing.carry_changes_on(actor, event.pk)
        except Refusal as refusal:
            form.refuse(refusal)
        else:
            if event.is_running and "starts_at" in request.POST:
                note = "It had started meanwhile, so its game, format and timetable are unchanged."
                messages.warning(request, f"{note} The rest is saved.")
            elif event.recurs and not event.is_draft:
                which = "this date only" if dates is Dates.THIS else "this and all later dates"
                messages.success(request, f"The changes are saved for {which}.")
            else:
                messages.success(request, "The changes are saved.")
            return redirect(back)
    context = {"game": event.rules, "form": form, "event": event, "back": back, "circuit": circuit}
    return render(request, "setup/form.html", context)


def _suggestion(request: HttpRequest, preset: Preset | None) -> str:
    """What the script keeps as it moves a suggested start to the browser's zone."""
    if request.POST or request.GET.get("starts_at"):
        return ""
    return "hour" if preset and preset.has_own_hour else "moment"
