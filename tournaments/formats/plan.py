"""An event's stages in sequence: checking their settings, and carrying entrants through them."""

from collections import Counter, defaultdict, deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from tournaments.formats.contract import Standing, Tier
from tournaments.formats.facts import Entrant, Stage, Status
from tournaments.formats.group_mates import keep_apart
from tournaments.formats.points import shared_ranks
from tournaments.formats.registry import FORMATS, format_of, standings_of
from tournaments.formats.settings import FIELDS, Field, ImpossibleSettings, Settings
from tournaments.formats.streaks import final_result, tables_by_side
from tournaments.language import listed

MAX_STAGES = 5

_KNOCKOUT = Settings("single-elimination")

_Merit = tuple[Tier, int, tuple[int, ...]]


def read_plan(
    stages: Sequence[Mapping[str, Any]], max_sides: int, entrants: int | None = None
) -> tuple[Settings, ...]:
    """Settings from JSON such as `[{"format": "swiss", "rounds": 5}]`, or `ImpossibleSettings`.

    `max_sides` is the most players, or teams, that the game seats. Give `entrants` where the
    size of the field is known or capped. A plan that passes runs to its end with any field.
    """
    if not isinstance(stages, list | tuple) or not 1 <= len(stages) <= MAX_STAGES:
        raise ImpossibleSettings(
            "stages", f"An event needs a list of 1 to {MAX_STAGES} stages.", {}
        )
    plan = []
    for index, given in enumerate(stages):
        try:
            settings = read_settings(given, max_sides)
            FORMATS[settings.format].check(settings, entrants)
            _check_cut(settings, entrants, is_last=index == len(stages) - 1)
        except ImpossibleSettings as problem:
            message = f"Stage {index + 1}: {problem}" if len(stages) > 1 else problem.message
            raise ImpossibleSettings(problem.setting, message, problem.fix, index) from None
        plan.append(settings)
        entrants = settings.qualify
    return tuple(plan)


def read_settings(given: Mapping[str, Any], max_sides: int | None = None) -> Settings:
    """One stage's settings with defaults filled in. Use it to load what `read_plan` passed."""
    key = given.get("format") if isinstance(given, Mapping) else None
    if not isinstance(key, str) or key not in FORMATS:
        raise ImpossibleSettings(
            "format", f"Choose a format from {listed(FORMATS)}.", {"format": "swiss"}
        )
    chosen = FORMATS[key]
    settings = Settings(key, **chosen.defaults)
    for name, value in given.items():
        if name == "format" or value is None:
            continue
        if name not in chosen.fields:
            raise ImpossibleSettings(
                name, f"{chosen.name} has no setting “{name}”. Leave it out.", {name: None}
            )
        field = FIELDS[name]
        if name == "table_size" and max_sides is not None:
            _check_seats(value, max_sides)
        settings = replace(settings, **{name: _read_value(field, value, getattr(settings, name))})
    return settings


def as_json(settings: Settings) -> dict[str, Any]:
    """The complete settings, to store, so that a later change of default leaves the event alone."""
    values = {name: getattr(settings, name) for name in FORMATS[settings.format].fields}
    return {"format": settings.format} | {
        name: list(value) if isinstance(value, tuple) else value for name, value in values.items()
    }


def _check_seats(table_size: object, max_sides: int) -> None:
    if isinstance(table_size, int) and table_size > max_sides:
        raise ImpossibleSettings(
            "table_size",
            f"A table of this game seats at most {max_sides}. Set the table size to {max_sides}.",
            {"table_size": max_sides},
        )


def _read_value(field: Field, value: Any, default: Any) -> Any:
    match field.kind:
        case "number":
            if type(value) is int and field.low <= value <= field.high:
                return value
            near = min(max(value, field.low), field.high) if type(value) is int else default
            fix = near or field.low
            wanted = f"a whole number from {field.low} to {field.high}, such as {fix}"
        case "switch":
            if isinstance(value, bool):
                return value
            fix, wanted = default, "true or false"
        case "choice":
            if isinstance(value, str) and value in field.choices:
                return value
            fix, wanted = default, f"one of {listed(field.choices)}"
        case "ordered-choices":
            if (
                isinstance(value, list | tuple)
                and all(isinstance(item, str) and item in field.choices for item in value)
                and len(set(value)) == len(value)
            ):
                return tuple(value)
            fix, wanted = list(default), f"a list, without repeats, from {listed(field.choices)}"
    raise ImpossibleSettings(field.key, f"{field.label} must be {wanted}.", {field.key: fix})


def _check_cut(settings: Settings, entrants: int | None, *, is_last: bool) -> None:
    if is_last:
        if settings.qualify is not None:
            raise ImpossibleSettings(
                "qualify",
                "No stage follows this one. Add a stage, or leave the qualifiers empty.",
                {"qualify": None},
            )
        return
    if settings.qualify is None:
        fix = max(2, settings.groups, min(8, (entrants or 16) // 2))
        reason = "Another stage follows, so say how many qualify for it."
    elif entrants is not None and settings.qualify > max(2, entrants):
        fix = max(2, entrants)
        reason = f"{settings.qualify} cannot qualify from a field of {entrants}."
    elif settings.qualify < settings.groups:
        fix = settings.groups
        reason = "Some groups would send nobody to the next stage."
    else:
        return
    raise ImpossibleSettings("qualify", f"{reason} Set the qualifiers to {fix}.", {"qualify": fix})


def qualifiers(stage: Stage, following: Settings = _KNOCKOUT) -> tuple[Entrant, ...]:
    """The next stage's entrants if this one ended now, seeded by its standings.

    Only those who have played and are there go on. The next in line takes a place that is given up.
    `following` is the next stage's settings. It decides the order only, and never who goes on.
    """
    through = keep_apart(_best_who_are_there(stage.as_ended()), following)
    return tuple(Entrant(row.entrant, seed, qualified=True) for seed, row in enumerate(through, 1))


def _best_who_are_there(stage: Stage) -> list[Standing]:
    """A group keeps the places that it has won, for as long as it has someone to fill them."""
    there = _who_is_there(stage)
    played = [row for row in standings_of(stage) if row.tier is Tier.PLAYED]
    in_line: dict[str, deque[Standing]] = defaultdict(deque)
    sizes: Counter[str] = Counter()
    positions = {}
    for row in played:
        sizes[row.group] += 1
        positions[row.entrant] = sizes[row.group]
        if row.entrant in there:
            in_line[row.group].append(row)
    # By position, or three who share first place in one group would take another group's place.
    played.sort(key=lambda row: positions[row.entrant])
    wanted = stage.settings.qualify or 0
    through = [in_line[row.group].popleft() for row in played[:wanted] if in_line[row.group]]
    left = there - {row.entrant for row in through}
    return (through + [row for row in played if row.entrant in left])[:wanted]


def _who_is_there(stage: Stage) -> set[int]:
    """Someone who only paused in an arena is, unlike someone who missed a table."""
    there = {entrant.id for entrant in stage.entrants if entrant.present}
    if format_of(stage).has_rounds:
        return there
    for side, tables in tables_by_side(stage).items():
        entrant = stage.by_id[side]
        if entrant.status is Status.AWAY and tables and (result := final_result(tables[-1])):
            came = result.places[tables[-1].sides.index(side)] is not None
            if came or entrant.ready_ms > result.ended_ms:
                there.add(side)
    return there


@dataclass(frozen=True, slots=True)
class FinalRank:
    entrant: int
    rank: int
    stage_index: int
    """The last stage that they were in, from 0."""
    tier: Tier
    """In the whole event: someone who played in one stage and missed the next has played."""


def final_ranks(stages: Sequence[Stage], *, is_over: bool = True) -> tuple[FinalRank, ...]:
    """Everyone, best first: by tier, then by the stage that they reached, then by rank in it.

    Those who all missed their last stage keep the order that they had before it.
    Until the event `is_over`, those whose first table is still to come rank as having played.
    """
    merits: dict[int, _Merit] = {}
    for index, stage in enumerate(stages):
        for row in standings_of(stage.as_ended() if is_over else stage):
            tier = row.tier
            if (earlier := merits.pop(row.entrant, None)) and tier is not Tier.DISQUALIFIED:
                tier = min(tier, earlier[0])
            before = earlier[2] if earlier and row.tier is Tier.NEVER_PLAYED else ()
            merits[row.entrant] = (tier, -index, (row.rank, *before))
    ranks = shared_ranks(merits).items()
    return tuple(FinalRank(side, rank, -merits[side][1], merits[side][0]) for side, rank in ranks)


def seeded_stage(settings: Settings, entrants: int) -> Stage:
    """With no tables, and a field whose entrants are their seed numbers."""
    return Stage(settings, tuple(Entrant(seed, seed) for seed in range(1, entrants + 1)))


@lru_cache(maxsize=1024)
def rounds_for(settings: Settings, entrants: int) -> int | None:
    """None in an arena. A knockout builds its whole bracket to tell, so the answer is kept."""
    return FORMATS[settings.format].planned_rounds(seeded_stage(settings, entrants))


def expected_ms(plan: Sequence[Settings], entrants: int, match_ms: int, break_ms: int) -> int:
    """How long the event takes if a round's slowest match takes `match_ms`.

    Series are counted in full and play-offs not at all.
    """
    total_ms = 0
    for settings in plan:
        if (rounds := rounds_for(settings, entrants)) is None:
            total_ms += (FORMATS[settings.format].duration_ms(settings) or 0) + match_ms + break_ms
        else:
            total_ms += rounds * (settings.series * match_ms + break_ms)
        entrants = min(entrants, settings.qualify or entrants)
    return max(0, total_ms - break_ms)
