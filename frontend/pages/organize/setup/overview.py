"""The Overview tab: how an event stands, and what its staff can do next."""

from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from frontend.pages.events.access import for_referees
from frontend.pages.events.banner import banner_for
from frontend.pages.events.overview import Overview
from tournaments.events.actions.setup import drafts
from tournaments.events.actions.setup.stored_terms import terms_of
from tournaments.events.models import Event
from tournaments.events.reads.forecast import Forecast, likely_field
from tournaments.events.rights import may_organize
from tournaments.players.models import Player


@require_safe
@never_cache
@for_referees
def overview(request: HttpRequest, actor: Player, event: Event) -> HttpResponse:
    page = Overview(event, None, {}, may_lag="HX-Request" in request.headers)
    counts = event.entries.aggregate(
        waiting=Count("pk", filter=Q(is_waiting=True, is_pending=False)),
        pending=Count("pk", filter=Q(is_pending=True)),
    )
    entrants = -(-sum(team.headcount for team in page.teams) // event.team_size)
    context = {
        "event": event,
        "page": page,
        "banner": banner_for(page),
        "is_organizer": may_organize(actor, event),
        "entrants": entrants,
        "checked_in": sum(team.is_checked_in for team in page.teams),
        "missing": max(0, event.min_entrants - entrants),
        "obstacle": drafts.obstacle(event) if event.is_draft else None,
        "forecast": Forecast(event, terms_of(event), likely_field(event, entrants)),
    }
    return render(request, "setup/overview.html", context | counts)
