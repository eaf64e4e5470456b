"""An invited player's two buttons, which stand on the event's page and on the home page."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from frontend.pages.events.access import find_event
from frontend.pages.events.public import entrant
from tournaments.events.actions.entrants import answers
from tournaments.events.rights import may_see
from tournaments.players.models import Player


@require_POST
@login_required
def accept(request: HttpRequest, event_id: str, player_id: int) -> HttpResponse:
    event = find_event(request, event_id)
    team = answers.accept_invitation(_answering(request, player_id), event.pk, player_id)
    if team.entry.is_waiting:
        messages.info(request, f"The event is full, so {team.name} is on the waitlist.")
    return redirect(event)


@require_POST
@login_required
def decline(request: HttpRequest, event_id: str, player_id: int) -> HttpResponse:
    event, me = find_event(request, event_id), _answering(request, player_id)
    answers.decline_invitation(me, event.pk, player_id)
    messages.success(request, "You have declined the invitation.")
    return redirect(event if may_see(me, event) else "home")


def _answering(request: HttpRequest, player_id: int) -> Player:
    me = entrant(request)
    if me.pk != player_id and not me.bots.filter(pk=player_id).exists():
        raise Http404
    return me
