"""The page on which an organizer erases one person whom they entered, or all of them."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from frontend.pages.events.access import for_organizers
from tournaments.events.actions.entrants import erasing
from tournaments.events.models import Event
from tournaments.language import counted
from tournaments.messages import Person
from tournaments.notices.names import names_of
from tournaments.players.models import Player

MOST_NAMED = 100


@require_http_methods(["GET", "HEAD", "POST"])
@for_organizers
def erase(
    request: HttpRequest, actor: Player, event: Event, player_id: int | None = None
) -> HttpResponse:
    if request.method == "POST":
        count = erasing.erase_entrants(actor, event.pk, None if player_id is None else [player_id])
        people = counted(count, "{n} person is", "{n} people are")
        messages.success(request, f"{people} being erased. A long list takes a few minutes.")
        return redirect("event-claims", event.pk)
    claims = erasing.erasable(event)
    if player_id is not None:
        claims = claims.filter(player=player_id)
        if not claims.exists():
            messages.info(request, "That person is erased already, or is not yours to erase.")
            return redirect("event-claims", event.pk)
    named = [claim.player for claim in claims.select_related("player").order_by("pk")[:MOST_NAMED]]
    known = names_of(Person(one.pk, event.pk) for one in named)
    count = claims.count()
    context = {
        "event": event,
        "named": [one.shown_as(known.get(Person(one.pk, event.pk))) for one in named],
        "has_accounts": claims.exclude(player__user=None).exists(),
        "count": count,
        "unnamed": count - len(named),
        "other_events": erasing.other_events(event, claims),
    }
    return render(request, "imports/erase.html", context)
