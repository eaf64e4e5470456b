"""The page on which a held draw is checked, changed and published."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from frontend.pages.events.access import for_organizers
from games.refusal import Refusal
from tournaments.events.actions.control import held_draws
from tournaments.events.models import Event
from tournaments.events.reads.held_draws import describe_draw, held_draw
from tournaments.players.models import Player


@require_http_methods(["GET", "HEAD", "POST"])
@for_organizers
def review(request: HttpRequest, actor: Player, event: Event) -> HttpResponse:
    if request.method == "POST":
        try:
            messages.success(request, _change(request.POST, actor, event))
        except Refusal as refusal:
            messages.error(request, refusal.message)
        return redirect("event-draw", event.pk)
    if (held := held_draw(event)) is None:
        return redirect("event-control", event.pk)
    return render(
        request, "control/draw.html", {"event": event, "held": held} | describe_draw(held)
    )


def _change(typed: QueryDict, actor: Player, event: Event) -> str:
    version = typed.get("version", "")
    match typed.get("do"):
        case "publish":
            held_draws.publish_draw(actor, event.pk, version)
            return "The draw is published, and the players are being called."
        case "redraw":
            held_draws.redraw(actor, event.pk, version)
            return "Drawn again."
    try:
        first, second = map(int, typed.getlist("entry"))
    except ValueError:
        raise Refusal("bad_swap", "Tick exactly two entrants to swap them.") from None
    held_draws.swap_seats(actor, event.pk, version, first, second)
    return "Swapped."
