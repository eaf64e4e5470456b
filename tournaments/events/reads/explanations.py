"""The answers to "why this table?" and "why this rank?"."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

from tournaments.events.models import Event, Stage
from tournaments.events.reads.lineups import read_lineups
from tournaments.events.reads.standings import (
    NO_RANK,
    TIER_REASONS,
    FinalRow,
    StandingRow,
    has_points,
    read_final_rows,
    read_rows,
    tier_reasons,
)
from tournaments.events.reads.tables import JudgedTable, read_tables, tables_of
from tournaments.events.reads.view import EventView
from tournaments.formats.explaining import explain, opponents_of
from tournaments.formats.facts import Reason
from tournaments.formats.figures import label_of
from tournaments.formats.points import HALF, ONE
from tournaments.formats.score_lines import Kind, ScoreLine
from tournaments.formats.wording import mentioned_in, spell
from tournaments.language import figure, ordinal

_NOT_HERE = "They were not here when the next stage was drawn, so the next best went on instead."
_DRAWN_BEFORE = "They did not go on, because these ranks changed after the next stage was drawn."


@dataclass(frozen=True, slots=True)
class Figure:
    label: str
    value: str
    steps: list[str]


@dataclass(frozen=True, slots=True)
class TableExplanation:
    table: JudgedTable
    reasons: list[Reason]
    earnings: list[Figure]


@dataclass(frozen=True, slots=True)
class RankExplanation:
    row: StandingRow
    final: FinalRow | None
    """Unless the stage's standings are the event's."""
    figures: list[Figure]
    """The rank in the stage leads, then the event's if that is another, and what they rest on."""


def explain_table(view: EventView, stage: Stage, key: str) -> TableExplanation | None:
    ids = list(tables_of(stage).filter(key=key).values_list("pk", flat=True))
    for judged in read_tables(view, stage, ids):
        reasons = judged.drawn.reasons
        in_words = _speller(view.event, (one.text for one in reasons))
        spelled = [replace(one, text=in_words(one.text)) for one in reasons]
        return TableExplanation(judged, spelled, _earnings(stage, judged))
    return None


def explain_rank(view: EventView, stage: Stage, entry: int) -> RankExplanation | None:
    row = next(iter(read_rows(view, view.rows(stage).filter(entry=entry))), None)
    if row is None:
        return None
    placement, progress = row.placement, view.progress(stage)
    others = (one.standing for one in view.placements(stage, opponents_of(row.standing)).values())
    workings = explain(
        stage.format, progress.rounds_drawn, row.standing, others, placement.comparisons
    )
    in_words = _speller(view.event, (step for one in workings for step in one.steps))
    shown = {label_of(key): row.figures.text(key, value) for key, value in row.standing.figures}
    ranks: list[Figure] = []
    figures: list[Figure] = []
    for one in workings:
        steps = list(map(in_words, one.steps))
        found = Figure(one.label, shown.get(one.label) or figure(one.value), steps)
        (ranks if one.label.startswith("Rank") else figures).append(found)
    if not row.is_ranked:
        ranks = [Figure("Rank", NO_RANK, ["There are no ranks until a table has a result."])]
    if reason := tier_reasons(stage).get(row.tier):
        ranks[0].steps.insert(0, reason)
    elif placement.is_passed_over:
        ranks[0].steps.append(_DRAWN_BEFORE if placement.is_present else _NOT_HERE)
    final = None
    if view.summary.finishers and not progress.is_final_table:
        for final in read_final_rows(view, view.rows().filter(entry=entry)):
            ranks.append(Figure("Final rank", str(final.rank), list(_final_steps(view, final))))
    return RankExplanation(row, final, ranks + figures)


def _final_steps(view: EventView, final: FinalRow) -> Iterator[str]:
    if final.team.entry.is_struck_off:
        yield "A moderator has struck them off, so they rank last in the event."
    elif view.summary.keeps_other_ranks:
        yield "The event keeps the ranks that it finished with, under earlier rules."
    elif final.tier in TIER_REASONS:
        yield TIER_REASONS[final.tier]
    elif len(view.stages) > 1:
        yield "Those who reached a later stage rank higher. After that, their rank in it decides."
        if final.last.tier is not final.tier:
            yield "They played in an earlier stage, so they keep the place that they earned there."
    elif final.last.group:
        yield "The final ranks put all the groups together."
    else:
        yield "Anyone whom a moderator has struck off ranks last, and the others move up."
    if final.place:
        yield f"They were {final.place}."


def _earnings(stage: Stage, judged: JudgedTable) -> list[Figure]:
    """The best placed first, and last those who did not come."""
    if not has_points(stage):
        return []
    by_places = judged.excerpt.facts_of(stage).settings.scoring == "places"
    lines = sorted(judged.lines.items(), key=lambda one: (not one[1].place, one[1].place))
    return [
        Figure(
            judged.lineups[side][-1].name,
            figure(line.points),
            [_arithmetic(line, by_places=by_places)],
        )
        for side, line in lines
    ]


def _arithmetic(line: ScoreLine, *, by_places: bool) -> str:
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


def _speller(event: Event, texts: Iterable[str]) -> Callable[[str], str]:
    teams = read_lineups(event, mentioned_in(texts))
    # Isolated, so that a name written right to left does not take the figures around it along.
    names = {entry: f"\u2068{team.name}\u2069" for entry, team in teams.items()}
    return lambda text: spell(text, names)
