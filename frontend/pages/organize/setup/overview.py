"""The Overview tab: how an event stands, and what its staff can do next."""

from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from frontend.pages.events.access import for_referees
from frontend.pages.events.banner import banner_for
from frontend.pages.events.overview import Overview
from tournaments.events.actions.setup import drafts
from tournaments.events.actions.setup.stored_terms import terms_of
from tournaments.events.models import EntryPlayer, Event
from tournaments.events.reads.forecast import Forecast, likely_field
from tournaments.events.rights import may_organize
from tournaments.players.models import Player


@require_safe
@for_referees
def overview(request: HttpRequest, actor: Player, event: Event) -> HttpResponse:
    page = Overview(event, None, {})
    counts = event.entries.aggregate(
        waiting=Count("pk", filter=Q(is_waiting=True, is_pending=False)),
        pending=Count("pk", filter=Q(is_pending=True)),
    )
    placed = EntryPlayer.objects.filter(event=event, entry__is_waiting=False)
    is_in = Q(entry__checked_in_at__isnull=False) | ~Q(player__bot_level="")
    counts |= placed.aggregate(
        heads=Count("pk", filter=Q(player__deleted_at=None)),
        checked_in=Count("entry", distinct=True) - Count("entry", filter=~is_in, distinct=True),
    )
    entrants = -(-counts["heads"] // event.team_size)
    context = {
        "event": event,
        "page": page,
        "banner": banner_for(page),
        "is_organizer": may_organize(actor, event),
        "entrants": entrants,
        "missing": max(0, event.min_entrants - entrants),
        "obstacle": drafts.obstacle(event) if event.is_draft else None,
        "forecast": Forecast(event, terms_of(event), likely_field(event, entrants)),
    }
    return render(request, "setup/overview.html", context | counts)
