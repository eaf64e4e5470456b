"""The pages that answer "why this table?" and "why this rank?"."""

from dataclasses import dataclass, replace

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from frontend.pages.events.access import find_event
from frontend.pages.events.overview import Overview
from frontend.pages.events.snapshots import Snapshot, kept
from frontend.pages.events.standings import has_points, standing_rows
from frontend.pages.events.tables import drawn_tables, table_card
from frontend.visitors import current_player
from tournaments.events.models import Stage
from tournaments.formats.contract import Kind, Line
from tournaments.formats.facts import Reason
from tournaments.formats.points import HALF, ONE
from tournaments.formats.wording import figure, ordinal, spell

LATEST_TABLES = 12


@dataclass(frozen=True, slots=True)
class Figure:
    label: str
    value: str
    steps: list[str]


@dataclass(frozen=True, slots=True)
class TableExplanation:
    reasons: list[Reason]
    earnings: list[Figure]


@require_safe
@never_cache
def why_table(request: HttpRequest, event_id: str, number: int, key: str) -> HttpResponse:
    page, stage = _page_of_stage(request, event_id, number)
    explanation = explain_table(page.snapshot, stage, key)
    card = table_card(page.snapshot, stage, key)
    context = {
        "event": page.event,
        "page": page,
        "stage": stage,
        "card": card,
        "cards": [card],
        "reasons": [(one.text, one.compromise) for one in explanation.reasons],
        "earnings": explanation.earnings,
    }
    return render(request, "events/why_table.html", context)


@require_safe
@never_cache
def why_rank(request: HttpRequest, event_id: str, number: int, entry_id: int) -> HttpResponse:
    page, stage = _page_of_stage(request, event_id, number)
    figures = explain_rank(page.snapshot, stage, entry_id)
    tables = drawn_tables(page.snapshot, stage).items()
    keys = [key for key, (_, drawn) in tables if entry_id in drawn.sides][-LATEST_TABLES:]
    context = {
        "event": page.event,
        "page": page,
        "stage": stage,
        "row": standing_rows(page.snapshot, stage)[entry_id],
        "sanctions": [
            one
            for one in page.record.sanctions
            if (one.entry_id, one.stage_id) == (entry_id, stage.pk)
        ],
        "figures": figures,
        "cards": [table_card(page.snapshot, stage, key) for key in reversed(keys)],
    }
    return render(request, "events/why_rank.html", context)


def _page_of_stage(request: HttpRequest, event_id: str, number: int) -> tuple[Overview, Stage]:
    page = Overview(find_event(request, event_id), current_player(request), request.GET)
    return page, find_stage(page.snapshot, number)


def find_stage(snapshot: Snapshot, number: int) -> Stage:
    for stage in snapshot.record.reached:
        if stage.number == number:
            return stage
    raise Http404


def explain_table(snapshot: Snapshot, stage: Stage, key: str) -> TableExplanation:
    if key not in drawn_tables(snapshot, stage):
        raise Http404
    _, drawn = drawn_tables(snapshot, stage)[key]
    reasons = [replace(one, text=_spell(snapshot, one.text)) for one in drawn.reasons]
    return TableExplanation(reasons, _earnings(snapshot, stage, key) if has_points(stage) else [])


@kept
def explain_rank(snapshot: Snapshot, stage: Stage, entry: int) -> list[Figure]:
    """The rank leads, and what it rests on follows."""
    if entry not in standing_rows(snapshot, stage):
        raise Http404
    workings = stage.format.explain(snapshot.record.facts_of(stage), entry)
    return [
        Figure(one.label, figure(one.value), [_spell(snapshot, step) for step in one.steps])
        for one in sorted(workings, key=lambda one: not one.label.startswith("Rank"))
    ]


def _earnings(snapshot: Snapshot, stage: Stage, key: str) -> list[Figure]:
    rows = standing_rows(snapshot, stage)
    by_places = snapshot.record.facts_of(stage).settings.scoring == "places"
    return [
        Figure(side.team.name, figure(line.points), [_arithmetic(line, by_places=by_places)])
        for side in table_card(snapshot, stage, key).sides
        for line in rows[side.team.id].standing.lines
        if line.table == key
    ]


def _arithmetic(line: Line, *, by_places: bool) -> str:
    if line.kind is not Kind.PLAYED or line.place is None:
        return str(line.kind).capitalize()
    results = [result for _, result in line.against]
    beaten, level = results.count(ONE), results.count(HALF)
    place = f"{'Shared ' if level else ''}{ordinal(line.place)} of {len(results) + 1}"
    if by_places:
        ahead = f"({beaten} beaten + ½ of {level} level)" if level else f"{beaten} beaten"
        sums = f"{ahead} ÷ {len(results)}"
    else:
        sums = f"1 ÷ {level + 1}" if line.place == 1 else "only the winners score"
    return f"{place}: {sums}{', doubled by a streak' if line.bonus else ''}"


def _spell(snapshot: Snapshot, text: str) -> str:
    return spell(text, _isolated_names(snapshot))


@kept
def _isolated_names(snapshot: Snapshot) -> dict[int, str]:
    """So that a name written right to left does not take the figures around it along."""
    return {entry: f"\u2068{name}\u2069" for entry, name in snapshot.record.names.items()}
