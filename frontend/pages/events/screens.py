"""The pages without the site around them: one for a projector, and one for other sites' frames."""

from typing import Any

from csp.decorators import csp_replace
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.views.decorators.cache import never_cache
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import require_safe

from frontend.pages.events.access import find_event
from frontend.pages.events.banner import banner_for
from frontend.pages.events.featured import shortlist
from frontend.pages.events.final_standings import final_rows, is_final_table
from frontend.pages.events.following import Following
from frontend.pages.events.overview import Overview
from frontend.pages.events.snapshots import Snapshot, kept
from frontend.pages.events.standings import standing_rows
from frontend.pages.events.tables import drawn_tables, table_card
from tournaments.events.models import Event, Stage
from tournaments.events.rights import may_see

THEMES = ("light", "dark")
MOST_ROWS = 512
LATEST_TABLES = 12
"""Of a format without rounds."""


@require_safe
@never_cache
def projector(request: HttpRequest, event_id: str) -> HttpResponse:
    event = find_event(request, event_id)
    page = _as_spectator(request, event)
    context = {
        **_frame(request, page, page.record.current),
        "candidates": shortlist(page.snapshot, request.GET.get("feature", "")),
        "pairings": _pairings(page.snapshot),
        "is_open_to_all": is_open_to_all(event),
    }
    if final_rows(page.snapshot) and not is_final_table(page.snapshot, page.record.current):
        context["ranking"] = _final_ranking(page.snapshot)
    return render(request, "sharing/projector.html", context)


@require_safe
@never_cache
@xframe_options_exempt
# The decorator is typed for views without arguments.
@csp_replace({"frame-ancestors": ["*"], "form-action": ["'none'"]})  # type: ignore[arg-type]
def embed(request: HttpRequest, event_id: str) -> HttpResponse:
    """The one page that may be framed. It never asks who is looking, so a frame gains nothing."""
    event = Event.objects.filter(pk=event_id).first()
    if event is None or not is_open_to_all(event):
        return render(request, "sharing/not_shared.html", status=404)
    page = _as_spectator(request, event)
    following = Following(page, {key: request.GET.get(key, "") for key in ("stage", "from")})
    context = {**_frame(request, page, following.stage), "following": following}
    return render(request, "sharing/embed.html", context)


def is_open_to_all(event: Event) -> bool:
    return may_see(None, event)


def _as_spectator(request: HttpRequest, event: Event) -> Overview:
    return Overview(event, None, {}, may_lag="X-Refresh" in request.headers)


def _frame(request: HttpRequest, page: Overview, stage: Stage) -> dict[str, Any]:
    theme = request.GET.get("theme")
    return {
        "event": page.event,
        "page": page,
        "banner": banner_for(page),
        "theme": theme if theme in THEMES else "",
        "ranking": lambda: _ranking(page.snapshot, stage),
    }


@kept
def _ranking(snapshot: Snapshot, stage: Stage) -> SafeString:
    """The standings, or before the start the entrants, the latest to join first."""
    rows, teams = list(standing_rows(snapshot, stage).values()), snapshot.record.roster.values()
    context = {
        "rows": rows[:MOST_ROWS],
        "teams": [] if stage.starts_at else list(reversed(teams))[:MOST_ROWS],
        "more": max(0, len(rows if stage.starts_at else teams) - MOST_ROWS),
    }
    return render_to_string("sharing/ranking.html", context)


@kept
def _final_ranking(snapshot: Snapshot) -> SafeString:
    rows = list(final_rows(snapshot).values())
    context = {"rows": rows[:MOST_ROWS], "more": max(0, len(rows) - MOST_ROWS)}
    return render_to_string("sharing/ranking.html", context)


@kept
def _pairings(snapshot: Snapshot) -> SafeString:
    """The latest round's tables. Between stages, they are those of the stage that has ended."""
    record = snapshot.record
    stage = next((one for one in record.reached[::-1] if record.tables[one.pk]), record.current)
    tables, latest = drawn_tables(snapshot, stage), record.facts_of(stage).rounds_drawn
    if stage.format.has_rounds:
        keys = [key for key, (_, drawn) in tables.items() if drawn.round == latest]
    else:
        playing = {played.table.key for played in record.running()}
        keys = [
            key for n, key in enumerate(reversed(tables)) if n < LATEST_TABLES or key in playing
        ]
    cards = [table_card(snapshot, stage, key) for key in keys[:MOST_ROWS]]
    title = cards[0].table.round.name if cards and stage.format.has_rounds else "Tables"
    context = {"cards": cards, "title": title}
    return render_to_string("sharing/pairings.html", context)
