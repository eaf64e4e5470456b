"""Round robin: a schedule fixed by the seeds, in which as many different people meet as can."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import combinations

from tournaments.formats import between_groups, reasons, striking
from tournaments.formats.contract import Draw, Format, Standing, Step, Working
from tournaments.formats.designs import Round
from tournaments.formats.facts import Entrant, Reason, Stage, Table, once_per_stage
from tournaments.formats.history import History
from tournaments.formats.points import ZERO
from tournaments.formats.schedule import is_exact, rounds_for_all_to_meet, scheduled_round
from tournaments.formats.seating import snake
from tournaments.formats.settings import FIELDS, ImpossibleSettings, Settings
from tournaments.formats.standings import Ranking
from tournaments.formats.tiers import Attendance, tiers
from tournaments.formats.wording import mention
from tournaments.language import counted

MAX_ROUNDS = FIELDS["rounds"].high

_UNEVEN = (
    "Some may sit out a round for no points, while others play in every round. A Swiss is fairer."
)


class RoundRobin(Format):
    key = "round-robin"
    name = "Round robin"
    blurb = "Everyone meets everyone, or at larger tables as many as they can."
    fields = (
        "table_size",
        "cycles",
        "rounds",
        "groups",
        "strike_leavers",
        "series",
        "scoring",
        "tiebreaks",
        "qualify",
    )
    defaults = {"tiebreaks": ("head-to-head", "wins", "sonneborn-berger", "score-share")}
    has_fixed_opponents = True

    def check(self, settings: Settings, entrants: int | None) -> None:
        if entrants is None:
            return
        if settings.groups > (most := max(1, entrants // 2)):
            raise ImpossibleSettings(
                "groups",
                f"With {entrants} entrants in {settings.groups} groups, someone has nobody to play."
                f" Set the groups to {most}.",
                {"groups": most},
            )
        if not self.takes(settings, entrants):
            needed = rounds_for_all_to_meet(-(-entrants // settings.groups), settings.table_size)
            raise ImpossibleSettings(
                "rounds",
                f"Everyone meeting everyone would take {needed} rounds, and the most is"
                f" {MAX_ROUNDS}. Add groups, or set the rounds to 10.",
                {"rounds": 10},
            )

    def cautions(self, settings: Settings, entrants: int) -> tuple[str, ...]:
        largest = -(-entrants // _group_count(settings, entrants))
        needed = rounds_for_all_to_meet(largest, settings.table_size)
        rounds = _cycle_rounds(settings, largest)
        if rounds < needed:
            takes = needed if is_exact(largest, settings.table_size) else f"at least {needed}"
            within = counted(rounds, "In {n} round", "In {n} rounds")
            cut_short = f"{within} not everyone can meet; that takes {takes}."
            is_odd = largest % 2 or entrants % _group_count(settings, entrants)
            return (cut_short, _UNEVEN) if settings.table_size == 2 and is_odd else (cut_short,)
        smallest = entrants // _group_count(settings, entrants)
        if all(is_exact(players, settings.table_size) for players in (smallest, largest)):
            return ()
        return (
            f"With {entrants} entrants at tables of {settings.table_size}, some may never meet"
            " while others meet more than once. More rounds bring more of them together.",
        )

    def seats(self, settings: Settings, entrants: int) -> int:
        largest = -(-entrants // _group_count(settings, entrants))
        return entrants * _cycle_rounds(settings, largest) * settings.cycles

    def takes(self, settings: Settings, entrants: int) -> bool:
        largest = -(-entrants // settings.groups)
        needed = rounds_for_all_to_meet(largest, settings.table_size)
        return settings.rounds is not None or needed <= MAX_ROUNDS

    def planned_rounds(self, stage: Stage) -> int:
        return max(stage.last_round or self.most_rounds(stage), stage.rounds_drawn)

    def most_rounds(self, stage: Stage) -> int:
        rounds = (_cycle_rounds(stage.settings, len(group)) for group in _groups(stage).values())
        return max(rounds) * stage.settings.cycles

    def step(self, stage: Stage, now_ms: int) -> Step:
        history = History.by_rounds(stage)
        if unfinished := history.unfinished():
            return unfinished
        number = stage.rounds_drawn + 1
        if number > self.planned_rounds(stage):
            return Step(over=True)
        if not any(entrant.present for entrant in stage.entrants):
            return Step(over=True, unless_they_return=sum(e.may_come for e in stage.entrants) > 1)
        tables = tuple(
            table
            for name, group in _groups(stage).items()
            for table in _draw_tables(history, name, group, number)
        )
        is_played = any(sum(stage.by_id[s].may_come for s in table.sides) > 1 for table in tables)
        return Step(draw=Draw(number, f"Round {number}", tables, number > 1 and is_played))

    def standings(self, stage: Stage) -> tuple[Standing, ...]:
        rankings = _rankings(stage)
        if len(rankings) == 1:
            return rankings[""].standings()
        return between_groups.side_by_side(stage, rankings)

    def comparisons(self, stage: Stage) -> Mapping[int, tuple[Working, ...]]:
        rankings = _rankings(stage)
        if len(rankings) == 1:
            return rankings[""].comparisons()
        overall = between_groups.explain(between_groups.side_by_side(stage, rankings))
        return {
            entrant: (*in_group, overall[entrant])
            for group, ranking in rankings.items()
            for entrant, in_group in ranking.comparisons(f"Rank in {group}").items()
        }


def _group_count(settings: Settings, entrants: int) -> int:
    """Fewer than were asked for, if too few came to give each group two."""
    return max(1, min(settings.groups, entrants // 2))


def _groups(stage: Stage) -> dict[str, list[Entrant]]:
    count = _group_count(stage.settings, len(stage.entrants))
    if count == 1:
        return {"": list(stage.seeded)}
    return {
        f"Group {chr(ord('A') + index) if count <= 26 else index + 1}": group
        for index, group in enumerate(snake(stage.seeded, count))
    }


def _cycle_rounds(settings: Settings, size: int) -> int:
    if size < 2:
        return 0
    return settings.rounds or min(MAX_ROUNDS, rounds_for_all_to_meet(size, settings.table_size))


@once_per_stage
def _rankings(stage: Stage) -> dict[str, Ranking]:
    # Everyone sits out in turn, so a point for it would only reward staying until then.
    lines = {
        side: [replace(line, points=ZERO) if line.is_bye else line for line in mine]
        for side, mine in History.by_rounds(stage).lines().items()
    }
    groups = _groups(stage)
    if struck := _early_leavers(stage, groups.values()):
        lines = striking.without(struck, lines, stage.settings.scoring)
    tier_of = tiers(stage, struck)
    return {
        name: Ranking(stage, group, lines, tier_of, fixed_opponents=RoundRobin.has_fixed_opponents)
        for name, group in groups.items()
    }


def _early_leavers(stage: Stage, groups: Iterable[list[Entrant]]) -> set[int]:
    settings = stage.settings
    if not settings.strike_leavers:
        return set()
    attendance, struck = Attendance(stage), set()
    for group in groups:
        if all(one.present and one.id not in attendance.stayed_away for one in group):
            continue
        rounds = _cycle_rounds(settings, len(group))
        if settings.table_size == 2 and rounds < rounds_for_all_to_meet(len(group), 2):
            continue  # Striking a table out would cost only those whom the schedule gave it to.
        to_come = () if stage.ended else range(stage.rounds_drawn, rounds * settings.cycles)
        rests = _rounds_off(settings, group, to_come)
        struck |= {
            entrant.id
            for entrant in group
            if striking.has_left_early(entrant, attendance, len(to_come) - rests[entrant.id])
        }
    return struck


def _rounds_off(settings: Settings, group: list[Entrant], indexes: Iterable[int]) -> Counter[int]:
    """Only an odd group at tables of two has any."""
    if settings.table_size > 2 or len(group) % 2 == 0:
        return Counter()
    rounds = _cycle_rounds(settings, len(group))
    return Counter(
        group[positions[0]].id
        for index in indexes
        for positions in scheduled_round(len(group), 2, rounds, settings.cycles, index)
        if len(positions) == 1
    )


def _planned(stage: Stage, group: list[Entrant], rounds: int, number: int) -> Round:
    size, cycles = stage.settings.table_size, stage.settings.cycles
    planned = scheduled_round(len(group), size, rounds, cycles, number - 1)
    if size == 2 and number == len(group) - 1 > 2:
        # The first release drew this round and the one before it in the other order.
        first = {group[position].id for position in planned[0]}
        if any(one.round == number - 1 and set(one.sides) == first for one in stage.tables):
            return scheduled_round(len(group), size, rounds, cycles, number - 2)
    return planned


def _draw_tables(history: History, name: str, group: list[Entrant], number: int) -> Iterator[Table]:
    settings = history.stage.settings
    rounds = _cycle_rounds(settings, len(group))
    if number > rounds * settings.cycles:
        return
    planned = _planned(history.stage, group, rounds, number)
    prefix = f"r{number}-{name.removeprefix('Group ').lower()}".rstrip("-")
    largest = max(map(len, planned))
    for index, positions in enumerate(planned, 1):
        sides = tuple(group[position].id for position in positions)
        if len(sides) == 1:
            label = f"{name}, bye" if name else "Bye"
            why = [
                Reason(
                    "The field is odd, so one sits out each round, for no points."
                    " Nobody has a second bye before all have had one."
                )
            ]
            if group[positions[0]].present:
                yield Table(f"{prefix}-bye", number, sides, label, reasons=tuple(why))
            continue
        why = [Reason("The schedule was fixed from the seeds, so that the most people meet.")]
        if (mended := history.seats.keep_or_mend(sides)) != sides:
            spared = mention(*history.seats.breaches(sides))
            why.append(Reason(f"The seats were changed, or {spared} would have had one too often."))
            sides = mended
        why += (
            Reason(f"{mention(a, b)} have met before.", compromise=number <= rounds)
            for a, b in combinations(sides, 2)
            if b in history.met[a]
        )
        if len(sides) < largest:
            why.append(reasons.on_short_table(len(sides), len(group)))
        label = f"{name}, table {index}" if name else f"Table {index}"
        yield Table(f"{prefix}-t{index}", number, sides, label, reasons=tuple(why))
