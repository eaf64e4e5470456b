"""Swiss: a fixed number of rounds, each against people on about the same score."""

from collections import Counter
from collections.abc import Iterator, Mapping
from fractions import Fraction

from tournaments.formats import reasons
from tournaments.formats.contract import Draw, Format, Standing, Step, Working
from tournaments.formats.facts import Entrant, Reason, Stage, Table, once_per_stage
from tournaments.formats.grouping import group
from tournaments.formats.history import History
from tournaments.formats.pairing import pair
from tournaments.formats.points import EXCUSED_POINTS, ZERO
from tournaments.formats.pool import Pool, in_steps
from tournaments.formats.score_lines import Kind, ScoreLine
from tournaments.formats.settings import FIELDS, Settings
from tournaments.formats.standings import Ranking
from tournaments.formats.wording import mention
from tournaments.language import counted

_FEWEST_DEFAULT_ROUNDS = 3


class Swiss(Format):
    key = "swiss"
    name = "Swiss"
    blurb = "Everyone plays every round, against people on about the same score."
    fields = ("table_size", "rounds", "series", "scoring", "tiebreaks", "qualify")
    may_excuse = True

    def cautions(self, settings: Settings, entrants: int) -> tuple[str, ...]:
        fresh = _rounds_without_repeats(settings, entrants)
        if entrants < 2 or _rounds(settings, entrants) <= fresh:
            return ()
        return (
            f"With {entrants} entrants at tables of {settings.table_size}, some must meet again"
            f" after {counted(fresh, '{n} round', '{n} rounds')}.",
        )

    def seats(self, settings: Settings, entrants: int) -> int:
        return entrants * _rounds(settings, entrants)

    def planned_rounds(self, stage: Stage) -> int:
        """The first round's field fixes the default, so that a late entrant adds no round."""
        if stage.last_round:
            return max(stage.last_round, stage.rounds_drawn)
        starters = sum(len(table.sides) for table in stage.tables if table.round == 1)
        field = stage.extent.starters if stage.extent else starters or len(stage.entrants)
        return _rounds(stage.settings, field)

    def most_rounds(self, stage: Stage) -> int:
        return FIELDS["rounds"].high

    def admits(self, stage: Stage, now_ms: int) -> bool:
        return 2 * stage.rounds_drawn <= self.planned_rounds(stage)

    def may_reseat(self, stage: Stage) -> bool:
        return True

    def step(self, stage: Stage, now_ms: int) -> Step:
        history = History.by_rounds(stage)
        if unfinished := history.unfinished():
            return unfinished
        present = [entrant for entrant in stage.seeded if entrant.present]
        rounds_left = self.planned_rounds(stage) - stage.rounds_drawn
        if rounds_left <= 0 or len(present) < 2:
            expected = sum(entrant.may_come for entrant in stage.entrants)
            return Step(over=True, unless_they_return=rounds_left > 0 and expected > 1)
        number = stage.rounds_drawn + 1
        playing = [entrant for entrant in present if number not in entrant.excused] or present
        tables = tuple(_draw_tables(history, playing, number, rounds_left))
        return Step(draw=Draw(number, f"Round {number}", tables, follows_break=number > 1))

    def standings(self, stage: Stage) -> tuple[Standing, ...]:
        return _ranking(stage).standings()

    def comparisons(self, stage: Stage) -> Mapping[int, tuple[Working, ...]]:
        return _ranking(stage).comparisons()


def _rounds(settings: Settings, entrants: int) -> int:
    """By default, enough to leave one unbeaten player at tables of two."""
    if settings.rounds:
        return settings.rounds
    wanted = max(_FEWEST_DEFAULT_ROUNDS, (entrants - 1).bit_length())
    return min(wanted, max(1, entrants - 1 + entrants % 2))


def _rounds_without_repeats(settings: Settings, entrants: int) -> int:
    """An upper bound. With fewer tables than seats, two from one table must share the next."""
    if settings.table_size == 2:
        return entrants - 1 + entrants % 2
    tables = -(-entrants // settings.table_size)
    if tables * tables < entrants:
        return 1
    return (entrants - 1) // max(1, entrants // max(1, tables) - 1)


def _missed_rounds(history: History) -> Iterator[tuple[int, ScoreLine]]:
    stage = history.stage
    seated: dict[int, set[int]] = {number: set() for number in range(1, stage.rounds_drawn + 1)}
    for table in stage.tables:
        seated[table.round].update(table.sides)
    for number, sides in seated.items():
        for side in stage.by_id.keys() - sides:
            if _is_excused(history, stage.by_id[side], number):
                yield side, ScoreLine(number, Kind.EXCUSED, EXCUSED_POINTS)
            else:
                yield side, ScoreLine(number, Kind.ABSENT, ZERO)


def _is_excused(history: History, entrant: Entrant, number: int) -> bool:
    """Someone who never came back did not sit the round out: they had left."""
    if number not in entrant.excused:
        return False
    return entrant.present or any(
        history.verdicts[table.key].places[table.sides.index(entrant.id)]
        for table in history.stage.tables
        if table.round > number and entrant.id in table.sides and not table.is_bye
    )


@once_per_stage
def _ranking(stage: Stage) -> Ranking:
    history = History.by_rounds(stage)
    lines = history.lines()
    for side, line in _missed_rounds(history):
        lines[side].append(line)
    for mine in lines.values():
        mine.sort(key=lambda line: line.round)
    return Ranking(stage, stage.seeded, lines)


def _points(history: History) -> dict[int, Fraction]:
    points = history.points()
    for side, line in _missed_rounds(history):
        points[side] += line.points
    for entrant in history.stage.entrants:
        if entrant.penalty:
            points[entrant.id] -= entrant.penalty
    return points


def _free_points(history: History) -> Counter[int]:
    """A bye weighs more than any number of walkovers, so that a second bye is the last resort."""
    free: Counter[int] = Counter()
    for table in history.ended:
        places = history.verdicts[table.key].places
        if len(places) - places.count(None) == 1:
            winner = table.sides[places.index(1)]
            free[winner] += history.stage.rounds_drawn + 1 if table.is_bye else 1
    return free


def _why_bye(side: int, free_points: Counter[int]) -> Reason:
    among = (
        "Everyone has had a bye or a walkover. Of those with the fewest"
        if free_points[side]
        else "Of those who have had no bye or walkover"
    )
    return Reason(
        f"The field is odd. {among}, {mention(side)} has the lowest score that lets everyone else"
        " be paired well.",
        compromise=True,
    )


def _short_turns(stage: Stage) -> Counter[int]:
    largest: dict[int, int] = {}
    for table in stage.tables:
        largest[table.round] = max(largest.get(table.round, 2), len(table.sides))
    return Counter(
        side
        for table in stage.tables
        if len(table.sides) < largest[table.round]
        for side in table.sides
    )


def _draw_tables(
    history: History, playing: list[Entrant], number: int, rounds_left: int
) -> Iterator[Table]:
    table_size = history.stage.settings.table_size
    points = _points(history)
    scores = {entrant.id: in_steps(points[entrant.id]) for entrant in playing}
    ranked = sorted(scores, key=lambda side: -scores[side])
    turns = _free_points(history) if table_size == 2 else _short_turns(history.stage)
    pool = Pool(ranked, scores, history.met, history.seats, turns)
    groups = pair(pool, rounds_left) if table_size == 2 else group(pool, table_size)

    position = {side: index for index, side in enumerate(ranked)}
    ordered = [sorted(sides, key=position.__getitem__) for sides in groups]
    ordered.sort(key=lambda sides: (len(sides) == 1, position[sides[0]]))
    largest = max(map(len, groups))
    for index, members in enumerate(ordered, 1):
        if len(members) == 1:
            why = _why_bye(members[0], turns)
            yield Table(f"r{number}-bye", number, tuple(members), "Bye", reasons=(why,))
            continue
        sides = history.seats.arrange(members, turn=index - 1)
        given = [
            reasons.on_scores(members, points)
            if number > 1
            else Reason("The first round spreads the seeds over the tables."),
            *reasons.on_meetings(members, history.met),
            reasons.on_seats(sides, history.seats),
        ]
        if len(sides) < largest:
            given.append(reasons.on_short_table(len(sides), len(playing)))
        yield Table(f"r{number}-t{index}", number, sides, f"Table {index}", reasons=tuple(given))
