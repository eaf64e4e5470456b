"""The strip on every page that shows a player's wait, and becomes the ready check."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from frontend.visitors import current_player
from tournaments.core.precompiled import precompiled
from tournaments.players.models import Player
from tournaments.ranked.models import Ticket
from tournaments.ranked.queue import tickets
from tournaments.ranked.queue.catalogue import all_queues


@precompiled
def _tickets_of(player_id: int) -> QuerySet[Ticket]:
    return Ticket.objects.filter(player=player_id).select_related("ready_check")


def dock_context(player: Player | None) -> dict[str, Any]:
    ticket = next(iter(_tickets_of(player.pk)), None) if player else None
    if ticket is None:
        return {}
    check = ticket.ready_check
    keys = [check.queue] if check else ticket.queues
    return {
        "ticket": ticket,
        "check": check,
        "queues": [queue for key, queue in all_queues().items() if key in keys],
        "showing": f"{ticket.ready_check_id}.{ticket.has_confirmed}.{'.'.join(keys)}",
    }


def render_dock(request: HttpRequest) -> HttpResponse:
    return render(request, "ranked/dock.html", dock_context(current_player(request)))


@require_safe
def status(request: HttpRequest) -> HttpResponse:
    """To ask is to be on the site, which keeps the ticket from lapsing.

    Nothing is sent while nothing has changed, so that no button is replaced under a finger.
    """
    if context := dock_context(current_player(request)):
        tickets.note_presence([context["ticket"].pk])
    if request.GET.get("showing") == context.get("showing", ""):
        return HttpResponse(status=204)
    return render(request, "ranked/dock.html", context)
