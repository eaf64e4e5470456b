"""The pages that answer "why this table?" and "why this rank?"."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from frontend.pages.events.access import find_event
from frontend.pages.events.final_standings import (
    FinalRow,
    final_rows,
    is_final_table,
    keeps_other_ranks,
)
from frontend.pages.events.overview import Overview
from frontend.pages.events.snapshots import Snapshot, kept
from frontend.pages.events.standings import (
    NO_RANK,
    TIER_REASONS,
    StandingRow,
    has_points,
    stage_name,
    standing_rows,
    tier_reasons,
)
from frontend.pages.events.tables import drawn_tables, table_card
from frontend.visitors import current_player
from tournaments.events.models import Stage
from tournaments.formats.explaining import explain, opponents_of
from tournaments.formats.facts import Reason
from tournaments.formats.figures import label_of
from tournaments.formats.lines import Kind, Line
from tournaments.formats.points import HALF, ONE
from tournaments.formats.wording import figure, ordinal, spell

LATEST_TABLES = 12

_NOT_HERE = "They were not here when the next stage was drawn, so the next best went on instead."
_DRAWN_BEFORE = "They did not go on, because these ranks changed after the next stage was drawn."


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
        "stage_name": stage_name(stage) if len(page.record.stages) > 1 else "",
        "final": None
        if is_final_table(page.snapshot, stage)
        else final_rows(page.snapshot).get(entry_id),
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
    """The rank in the stage leads, then the event's if that is another, and what they rest on."""
    row = standing_rows(snapshot, stage).get(entry)
    if row is None:
        raise Http404
    shown = {label_of(key): row.figures.text(key, value) for key, value in row.standing.figures}
    ranks: list[Figure] = []
    figures: list[Figure] = []
    held, rows = snapshot.record.facts_of(stage), standing_rows(snapshot, stage)
    others = [rows[other].standing for other in opponents_of(row.standing)]
    compared = stage.format.comparisons(held)[entry]
    for one in explain(stage.format, held.rounds_drawn, row.standing, others, compared):
        steps = [_spell(snapshot, step) for step in one.steps]
        found = Figure(one.label, shown.get(one.label) or figure(one.value), steps)
        (ranks if one.label.startswith("Rank") else figures).append(found)
    if not row.is_ranked:
        ranks = [Figure("Rank", NO_RANK, ["There are no ranks until a table has a result."])]
    if reason := tier_reasons(stage).get(row.tier):
        ranks[0].steps.insert(0, reason)
    elif _was_passed_over(snapshot, row):
        is_here = snapshot.record.facts_of(stage).by_id[entry].present
        ranks[0].steps.append(_DRAWN_BEFORE if is_here else _NOT_HERE)
    if (final := final_rows(snapshot).get(entry)) and not is_final_table(snapshot, stage):
        ranks.append(Figure("Final rank", str(final.rank), list(_final_steps(snapshot, final))))
    return ranks + figures


def _was_passed_over(snapshot: Snapshot, row: StandingRow) -> bool:
    """Whether someone below them in their group sits in the next stage, and they do not."""
    record = snapshot.record
    later = (one for one in record.reached if one.number > row.stage.number)
    if row.qualifies or not any(record.tables[one.pk] for one in later):
        return False
    others = standing_rows(snapshot, row.stage).values()
    return any(one.qualifies and one.group == row.group and one.rank > row.rank for one in others)


def _final_steps(snapshot: Snapshot, final: FinalRow) -> Iterator[str]:
    if final.team.entry.is_struck_off:
        yield "A moderator has struck them off, so they rank last in the event."
    elif keeps_other_ranks(snapshot):
        yield "The event keeps the ranks that it finished with, under earlier rules."
    elif final.tier in TIER_REASONS:
        yield TIER_REASONS[final.tier]
    elif len(snapshot.record.stages) > 1:
        yield "Those who reached a later stage rank higher. After that, their rank in it decides."
        if final.last.tier is not final.tier:
            yield "They played in an earlier stage, so they keep the place that they earned there."
    elif final.last.group:
        yield "The final ranks put all the groups together."
    else:
        yield "Anyone whom a moderator has struck off ranks last, and the others move up."
    if final.place:
        yield f"They were {final.place}."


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
    if line.kind is Kind.STRUCK:
        return "It does not count, because someone left early"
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
    struck = ", not counting those who left early" if line.struck else ""
    return f"{place}: {sums}{', doubled by a streak' if line.bonus else ''}{struck}"


def _spell(snapshot: Snapshot, text: str) -> str:
    return spell(text, _isolated_names(snapshot))


@kept
def _isolated_names(snapshot: Snapshot) -> dict[int, str]:
    """So that a name written right to left does not take the figures around it along."""
    return {entry: f"\u2068{name}\u2069" for entry, name in snapshot.record.names.items()}
