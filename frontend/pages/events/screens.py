"""The pages without the site around them: one for a projector, and one for other sites' frames."""

from typing import Any

from csp.decorators import csp_replace
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import require_safe

from frontend.pages.events.access import find_event
from frontend.pages.events.banner import banner_for
from frontend.pages.events.featured import shortlist
from frontend.pages.events.following import Following
from frontend.pages.events.overview import Overview
from frontend.pages.events.tables import cards_of
from tournaments.events.models import Event, Stage
from tournaments.events.reads.cache import cached
from tournaments.events.reads.lineups import read_lineups
from tournaments.events.reads.standings import read_final_rows, read_rows
from tournaments.events.reads.tables import read_tables, tables_of
from tournaments.events.reads.view import EventView
from tournaments.events.rights import may_see

THEMES = ("light", "dark")
MOST_ROWS = 512
LATEST_TABLES = 12
"""Of a format without rounds."""


@require_safe
def projector(request: HttpRequest, event_id: str) -> HttpResponse:
    event = find_event(request, event_id)
    page = Overview(event, None, {})
    view = page.view
    is_final = bool(view.summary.finishers) and not view.progress(view.current).is_final_table
    context = {
        **_frame(request, page, None if is_final else view.current),
        "candidates": shortlist(view, request.GET.get("feature", "")),
        "pairings": lambda: cached(view.version, "pairings", lambda: _pairings(view)),
        "is_open_to_all": is_open_to_all(event),
    }
    return render(request, "sharing/projector.html", context)


@require_safe
@xframe_options_exempt
# The decorator is typed for views without arguments.
@csp_replace({"frame-ancestors": ["*"], "form-action": ["'none'"]})  # type: ignore[arg-type]
def embed(request: HttpRequest, event_id: str) -> HttpResponse:
    """The one page that may be framed. It never asks who is looking, so a frame gains nothing."""
    event = Event.objects.filter(pk=event_id).first()
    if event is None or not is_open_to_all(event):
        return render(request, "sharing/not_shared.html", status=404)
    page = Overview(event, None, {})
    following = Following(
        page, {key: request.GET.get(key, "") for key in ("stage", "from", "page")}
    )
    context = {**_frame(request, page, following.stage), "following": following}
    return render(request, "sharing/embed.html", context)


def is_open_to_all(event: Event) -> bool:
    return may_see(None, event)


def _frame(request: HttpRequest, page: Overview, stage: Stage | None) -> dict[str, Any]:
    """Without a stage, the ranking is the final one."""
    theme, key = request.GET.get("theme"), ("ranking", stage and stage.number)
    return {
        "event": page.event,
        "page": page,
        "banner": banner_for(page),
        "theme": theme if theme in THEMES else "",
        "ranking": lambda: cached(page.view.version, key, lambda: _ranking(page.view, stage)),
    }


def _ranking(view: EventView, stage: Stage | None) -> SafeString:
    """The standings, or before the start the entrants, the latest to join first."""
    context: dict[str, object] = {}
    if stage is None:
        total = view.summary.finishers
        context["rows"] = read_final_rows(view, view.rows().order_by("in_event")[:MOST_ROWS])
    elif stage.starts_at:
        total = view.progress(stage).entrants
        context["rows"] = read_rows(view, view.rows(stage).order_by("in_groups")[:MOST_ROWS])
    else:
        total, placed = view.summary.entrants, view.event.entries.filter(is_waiting=False)
        latest = list(placed.order_by("-pk").values_list("pk", flat=True)[:MOST_ROWS])
        context["teams"] = list(read_lineups(view.event, latest).values())[::-1]
    return render_to_string("sharing/ranking.html", context | {"more": max(0, total - MOST_ROWS)})


def _pairings(view: EventView) -> SafeString:
    """The latest round's tables. Between stages, they are those of the stage that has ended."""
    stage = next((one for one in view.reached[::-1] if view.progress(one).tables), view.current)
    progress, tables = view.progress(stage), tables_of(stage).values_list("pk", flat=True)
    if progress.rounds:
        title, ids = progress.rounds[-1].name, list(tables.filter(round=progress.rounds[-1].id))
    else:
        title, ids = "Tables", sorted({*tables.reverse()[:LATEST_TABLES], *progress.live})[::-1]
    cards = cards_of(read_tables(view, stage, ids[:MOST_ROWS]))
    return render_to_string("sharing/pairings.html", {"cards": cards, "title": title})
