"""A stage's tables, judged once: what is still being played, and what each entrant has earned."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cached_property

from tournaments.formats.contract import Opening, Step, Wait
from tournaments.formats.facts import Stage, Table
from tournaments.formats.points import BYE_POINTS, ZERO, duel, place_points
from tournaments.formats.score_lines import Kind, ScoreLine
from tournaments.formats.seating import Seats
from tournaments.formats.verdict import Verdict, judge
from tournaments.language import counted


class History:
    """`is_closed` tells the tables that a later draw rests on. They get no further match."""

    def __init__(self, stage: Stage, is_closed: Callable[[Table], bool]) -> None:
        self.stage = stage
        self.verdicts = {table.key: judge(stage, table) for table in stage.tables}
        self.ended: list[Table] = []
        self.open: list[Table] = []
        for table in stage.tables:
            verdict = self.verdicts[table.key]
            has_ended = verdict.decided or (not verdict.running and is_closed(table))
            (self.ended if has_ended else self.open).append(table)

    @classmethod
    def by_rounds(cls, stage: Stage) -> "History":
        """For a format in which each round rests on all the earlier ones."""
        return cls(stage, is_closed=lambda table: table.round < stage.rounds_drawn)

    def unfinished(self) -> Step | None:
        """The matches to open and the tables to wait for, unless every table has ended."""
        if not self.open:
            return None
        keys = tuple(table.key for table in self.open)
        tables = counted(len(keys), "{n} table", "{n} tables")
        wait = Wait("tables", f"Waiting for {tables} to finish.", keys)
        return Step(openings=tuple(self._openings()), waits=(wait,))

    def _openings(self) -> Iterator[Opening]:
        for table in self.open:
            verdict = self.verdicts[table.key]
            if verdict.wanted and not verdict.running:
                sides = verdict.wanted.sides
                absent = frozenset(side for side in sides if not self.stage.by_id[side].present)
                number = len(table.matches) + 1
                yield Opening(table.key, number, sides, verdict.wanted.playoff, absent)

    def lines(self) -> dict[int, list[ScoreLine]]:
        """Each entrant's ended tables and byes, in the order of the rounds."""
        lines: dict[int, list[ScoreLine]] = {entrant.id: [] for entrant in self.stage.entrants}
        for table in sorted(self.ended, key=lambda table: table.round):
            earned = _table_lines(table, self.verdicts[table.key], self.stage.settings.scoring)
            for side, line in zip(table.sides, earned, strict=True):
                lines[side].append(line)
        return lines

    def points(self) -> dict[int, Fraction]:
        """The sum of each entrant's `lines`, without the cost of building them."""
        totals = dict.fromkeys(self.stage.by_id, ZERO)
        scoring = self.stage.settings.scoring
        for table in self.ended:
            places = self.verdicts[table.key].places
            earned = (BYE_POINTS,) if table.is_bye else place_points(places, scoring)
            for side, points in zip(table.sides, earned, strict=True):
                if points:
                    totals[side] += points
        return totals

    @cached_property
    def played(self) -> list[tuple[int, ...]]:
        """Who really sat down at each ended table. A forfeit is not a meeting."""
        played = []
        for table in self.ended:
            places = self.verdicts[table.key].places
            came = tuple(side for side, place in zip(table.sides, places, strict=True) if place)
            if len(came) > 1:
                played.append(came)
        return played

    @cached_property
    def met(self) -> dict[int, dict[int, int]]:
        """How often each entrant has played each other one."""
        met: dict[int, dict[int, int]] = defaultdict(dict)
        for came in self.played:
            for side in came:
                mine = met[side]
                for other in came:
                    if other != side:
                        mine[other] = mine.get(other, 0) + 1
        return met

    @cached_property
    def seats(self) -> Seats:
        """Every match counts, since a series rotates its seats."""
        seats = Seats()
        for table in self.ended:
            for match in table.matches:
                if match.result and not match.result.void:
                    places = zip(match.sides, match.result.places, strict=True)
                    if len(came := [side for side, place in places if place is not None]) > 1:
                        seats.add(came)
        return seats


def _table_lines(table: Table, verdict: Verdict, scoring: str) -> list[ScoreLine]:
    if table.is_bye:
        return [ScoreLine(table.round, Kind.BYE, BYE_POINTS, table.key)]
    if not verdict.counted:
        return [ScoreLine(table.round, Kind.VOID, ZERO, table.key)] * len(table.sides)
    seated = list(zip(table.sides, verdict.places, strict=True))
    came = sum(place is not None for place in verdict.places)
    points = place_points(verdict.places, scoring)
    shares = _score_shares(verdict, came)
    absent = tuple(side for side, place in seated if place is None) if came < len(seated) else ()
    return [
        ScoreLine(
            table.round,
            Kind.FORFEIT if place is None else Kind.PLAYED if came > 1 else Kind.WALKOVER,
            points[index],
            table.key,
            place,
            tuple((other, duel(place, theirs)) for other, theirs in seated if other != side),
            shares[index],
            absent=absent,
        )
        for index, (side, place) in enumerate(seated)
    ]


def _score_shares(verdict: Verdict, came: int) -> list[Fraction]:
    """A table without scores counts as evenly shared, and a negative score as none."""
    scores = [
        max(score, 0) if place else 0
        for score, place in zip(verdict.scores, verdict.places, strict=True)
    ]
    total = sum(scores)
    if not total:
        return [Fraction(place is not None) for place in verdict.places]
    return [Fraction(score * came, total) for score in scores]
