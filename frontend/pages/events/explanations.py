"""The pages that answer "why this table?" and "why this rank?"."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from frontend.pages.events.access import find_event
from frontend.pages.events.overview import Overview
from frontend.pages.events.tables import cards_of
from frontend.visitors import current_player
from tournaments.events.models import Stage
from tournaments.events.reads.explanations import explain_rank, explain_table
from tournaments.events.reads.standings import stage_name
from tournaments.events.reads.tables import read_tables, tables_of

LATEST_TABLES = 12


@require_safe
def why_table(request: HttpRequest, event_id: str, number: int, key: str) -> HttpResponse:
    page, stage = _page_of_stage(request, event_id, number)
    if (why := explain_table(page.view, stage, key)) is None:
        raise Http404
    (card,) = cards_of([why.table])
    context = {"event": page.event, "page": page, "stage": stage, "why": why, "card": card}
    return render(request, "events/why_table.html", context)


@require_safe
def why_rank(request: HttpRequest, event_id: str, number: int, entry_id: int) -> HttpResponse:
    page, stage = _page_of_stage(request, event_id, number)
    if (why := explain_rank(page.view, stage, entry_id)) is None:
        raise Http404
    latest = tables_of(stage).filter(sides__entry=entry_id).reverse()[:LATEST_TABLES]
    context = {
        "event": page.event,
        "page": page,
        "stage": stage,
        "row": why.row,
        "final": why.final,
        "figures": why.figures,
        "stage_name": stage_name(stage) if len(page.view.stages) > 1 else "",
        "sanctions": page.event.sanctions.filter(entry=entry_id, stage=stage, revoked_at=None),
        "cards": cards_of(read_tables(page.view, stage, list(latest.values_list("pk", flat=True)))),
    }
    return render(request, "events/why_rank.html", context)


def _page_of_stage(request: HttpRequest, event_id: str, number: int) -> tuple[Overview, Stage]:
    page = Overview(find_event(request, event_id), current_player(request), request.GET)
    if (stage := page.view.reached_stage(number)) is None:
        raise Http404
    return page, stage
