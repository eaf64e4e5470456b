"""Withdraw and Reinstate, which are decisions once the entrants are in the draws."""

from collections.abc import Callable
from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from frontend.pages.events.access import with_right
from frontend.pages.organize.buttons import chosen_entries
from frontend.pages.organize.decisions.confirming import confirm
from frontend.pages.organize.entrants import tab
from frontend.refusals import View
from games.refusal import Refusal
from tournaments.events.decisions.change import Change
from tournaments.events.decisions.leaving import is_seeded
from tournaments.events.models import Event
from tournaments.events.reads.lineups import Lineup
from tournaments.events.staff_actions import Action
from tournaments.players.models import Player


def on_entries(
    action: Action[..., list[Lineup]], change: Callable[[tuple[int, ...]], Change], done: str
) -> View:
    def view(request: HttpRequest, actor: Player, event: Event) -> HttpResponse:
        back = reverse("event-entrants", args=[event.pk])
        try:
            chosen = chosen_entries(request.POST)
            if not any(is_seeded(event, entry) for entry in event.entries.filter(pk__in=chosen)):
                return tab.button.press(action, tab.said_of_entries(done), request, actor, event)
            return confirm(
                request,
                actor,
                event,
                change(tuple(chosen)),
                back=back,
                done="Done. You can undo it in the log.",
                apply=partial(action, actor, event.pk, chosen),
            )
        except Refusal as refusal:
            messages.error(request, refusal.message)
            return redirect(back)

    return require_POST(with_right(action.right)(view))
