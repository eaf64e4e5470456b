"""The arithmetic of one entrant's points, tie-breaks and rank, without the rest of the field."""

from collections.abc import Iterable, Sequence

from tournaments.formats.contract import Format, Standing, Working
from tournaments.formats.points import add_up
from tournaments.formats.score_lines import Kind, ScoreLine
from tournaments.formats.tiebreaks import TIEBREAK_CLASSES, Crosstable, SumOfRounds
from tournaments.formats.wording import mention
from tournaments.language import figure, ordinal

_UNPLAYED = {
    Kind.WALKOVER: "a walkover",
    Kind.FORFEIT: "a forfeit",
    Kind.BYE: "a bye",
    Kind.EXCUSED: "an excused round",
    Kind.ABSENT: "being absent",
    Kind.VOID: "a void match",
    Kind.STRUCK: "a table that does not count, because someone left early",
}


def explain(
    chosen: Format,
    rounds_drawn: int,
    row: Standing,
    opponents: Iterable[Standing],
    comparisons: Sequence[Working],
) -> tuple[Working, ...]:
    """`comparisons` are the entrant's own, of `Format.comparisons`."""
    if "scoring" not in chosen.fields:
        return tuple(comparisons)
    lines = {one.entrant: one.lines for one in (row, *opponents)}
    crosstable = Crosstable(lines, rounds_drawn, fixed_opponents=chosen.has_fixed_opponents)
    unit, compared = "Round" if chosen.has_rounds else "Match", iter(comparisons)
    workings = [_points(row, unit)]
    for key, value in row.tiebreaks:
        tiebreak = TIEBREAK_CLASSES[key](crosstable)
        if isinstance(tiebreak, SumOfRounds):
            steps = tiebreak.steps(row.entrant, unit)
            workings.append(Working(tiebreak.label, value, tuple(steps)))
        else:
            workings.append(next(compared))
    return (*workings, *compared)


def opponents_of(row: Standing) -> set[int]:
    return {other for line in row.lines for other, _ in line.against}


def _points(row: Standing, unit: str) -> Working:
    steps = [f"{unit} {one.round}: {figure(one.points)} for {_cause(one)}" for one in row.lines]
    if penalty := row.points - add_up(line.points for line in row.lines):
        steps.append(f"Penalty: {figure(penalty)}")
    return Working("Points", row.points, tuple(steps))


def _cause(line: ScoreLine) -> str:
    if line.is_bye and not line.points:
        return "a round off"
    if line.kind is not Kind.PLAYED or line.place is None:
        return _UNPLAYED[line.kind]
    shared = "a shared " if any(0 < result < 1 for _, result in line.against) else ""
    opponents = mention(*(other for other, _ in line.against))
    streak = ", doubled by a streak" if line.bonus else ""
    place = f"{shared}{ordinal(line.place)} of {len(line.against) + 1}"
    left = [other for other, _ in line.struck]
    struck = f", not counting {mention(*left)}, who left early" if left else ""
    return f"{place} against {opponents}{streak}{struck}"
