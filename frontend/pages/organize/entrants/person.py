"""One entrant's page, with what an organizer can change about them."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from frontend.pages.events.access import for_organizers
from frontend.pages.organize.decisions.confirming import confirm
from frontend.pages.organize.entrants.forms import (
    BanForm,
    MergeForm,
    RenameForm,
    SeedForm,
    SubstituteForm,
)
from frontend.refusals import View
from games.refusal import Refusal
from tournaments.events.actions.entrants import bans, doubles, members, seeding
from tournaments.events.actions.entrants.erasing import erasable
from tournaments.events.decisions.substitutions import Substitution
from tournaments.events.decisions.withdrawals import what_leaving_does
from tournaments.events.entries import names
from tournaments.events.entries.selection import chosen_player, names_an_account
from tournaments.events.models import EntryInvitation, EntryPlayer, Event
from tournaments.events.reads.entrants import row_of
from tournaments.players.models import Player

NAMES_OFFERED = 100
"""For completing a name that is typed."""
FORMS: dict[str, type[forms.Form]] = {
    "rename": RenameForm,
    "seed": SeedForm,
    "substitute": SubstituteForm,
    "merge": MergeForm,
    "ban": BanForm,
}


@require_safe
@for_organizers
def entrant(request: HttpRequest, actor: Player, event: Event, player_id: int) -> HttpResponse:
    return _show(request, event, player_id)


def _behind_form(change: Callable[[Player, Event, int, Any], str]) -> View:
    """The view for the form that is named as the function is."""

    @require_POST
    @for_organizers
    def view(request: HttpRequest, actor: Player, event: Event, player_id: int) -> HttpResponse:
        given = partial(change, actor, event, player_id)
        return _submit(request, event, player_id, change.__name__, given)

    return view


@_behind_form
def rename(actor: Player, event: Event, player_id: int, name: str) -> str:
    members.rename_entrant(actor, event.pk, player_id, name)
    return f"They are now called {name} in this event."


@_behind_form
def seed(actor: Player, event: Event, player_id: int, number: int | None) -> str:
    team, _ = chosen_player(event, player_id)
    seeding.seed_by_hand(actor, event.pk, team.id, number)
    return f"{team.name} is seeded {f'as number {number}' if number else 'by rating'}."


@_behind_form
def merge(actor: Player, event: Event, player_id: int, name: str) -> str:
    other = names.entrant_called(event, name)
    return f"{doubles.merge_entries(actor, event.pk, player_id, other)} now has one entry."


@_behind_form
def ban(actor: Player, event: Event, player_id: int, reason: str) -> str:
    bans.ban_player(actor, event.pk, player_id, reason)
    return f"They are banned from the events of {event.organization}."


@require_POST
@for_organizers
def substitute(request: HttpRequest, actor: Player, event: Event, player_id: int) -> HttpResponse:
    def change(who: str) -> str:
        found = members.substitute_player(actor, event.pk, player_id, who)
        if isinstance(found, EntryInvitation):
            return f"Invited {found.player}, who takes the place once they accept."
        return f"{found} has taken the place."

    form = SubstituteForm(request.POST)
    if event.is_running and form.is_valid():
        who = form.cleaned_data["who"]
        try:
            return confirm(
                request,
                actor,
                event,
                Substitution(player_id, who),
                back=reverse("event-entrants", args=[event.pk]),
                done="Done. An account that was invited takes the place once it accepts."
                if names_an_account(who)
                else f"{who} has taken the place. You can undo it in the log.",
                apply=partial(members.substitute_player, actor, event.pk, player_id, who),
            )
        except Refusal as refusal:
            form.add_error("who", refusal.message)
            return _show(request, event, player_id, substitute=form)
    return _submit(request, event, player_id, "substitute", change)


def _submit(
    request: HttpRequest, event: Event, player_id: int, key: str, change: Callable[[Any], str]
) -> HttpResponse:
    """Each form has one field, whose value `change` takes. It returns what to say."""
    form = FORMS[key](request.POST)
    if form.is_valid():
        ((field, value),) = form.cleaned_data.items()
        try:
            messages.success(request, change(value))
            return redirect("event-entrants", event.pk)
        except Refusal as refusal:
            form.add_error(field, refusal.message)
    return _show(request, event, player_id, **{key: form})


def _show(request: HttpRequest, event: Event, player_id: int, **bound: forms.Form) -> HttpResponse:
    try:
        team, player = chosen_player(event, player_id)
    except Refusal:
        messages.error(request, "They are no longer in this event.")
        return redirect("event-entrants", event.pk)
    people = EntryPlayer.objects.filter(event=event, player__bot_level="").exclude(name="")
    others = people.exclude(entry=team.id).values_list("name", flat=True)
    alike = others.alias(is_alike=Q(name__istartswith=player.name[:2]))
    initial = {"name": player.name, "seed": team.entry.hand_seed}
    context = {
        "event": event,
        "is_erasable": erasable(event).filter(player=player_id).exists(),
        "row": row_of(event, team),
        "leaving": what_leaving_does(event, team),
        "player": player,
        "waiting": others.filter(entry__is_waiting=True).order_by("entry")[:NAMES_OFFERED],
        "others": alike.order_by("-is_alike", "pk")[:NAMES_OFFERED],
        "forms": {key: form(initial=initial) for key, form in FORMS.items()} | bound,
    }
    return render(request, "entrants/person.html", context)
