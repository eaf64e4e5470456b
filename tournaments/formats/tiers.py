"""Which of the four tiers each entrant of a stage is in. It is the same in every format."""

from collections import Counter
from collections.abc import Set

from tournaments.formats.contract import Tier
from tournaments.formats.facts import Entrant, Stage, Status, Table


class Attendance:
    """How many of a stage's tables each entrant came to, and how many they missed.

    A bye is neither. Nor is a void match, or a walkover given without anyone being called.
    """

    def __init__(self, stage: Stage) -> None:
        self.came: Counter[int] = Counter()
        self.missed: Counter[int] = Counter()
        self.stayed_away: set[int] = set()
        """They missed a table, and have come to none since."""
        self.expected: set[int] = set()
        """At a table that is still to be played."""
        self.undecided: set[int] = set()
        """The same, where it does not count yet as one that they came to or missed."""
        for table in sorted(stage.tables, key=lambda table: table.round):
            if table.matches:
                self._count(table)
            elif not table.is_bye:
                self.expected.update(table.sides)
                self.undecided.update(table.sides)

    def _count(self, table: Table) -> None:
        came, missed = set(), set()
        for match in table.matches:
            if match.result is None:
                self.expected.update(match.sides)
            elif not match.result.void:
                for side, place in zip(match.sides, match.result.places, strict=True):
                    if place is None:
                        missed.add(side)
                    elif match.result.called:
                        came.add(side)
        if table.matches[-1].result is None:
            self.undecided.update(set(table.sides) - came - missed)
        for side in came:
            self.came[side] += 1
        for side in missed - came:
            self.missed[side] += 1
        self.stayed_away |= missed
        self.stayed_away -= came


def tiers(stage: Stage, struck_out: Set[int] = frozenset()) -> dict[int, Tier]:
    """`struck_out` are those whose results the format has taken out of its standings."""
    attendance = Attendance(stage)

    def tier(entrant: Entrant) -> Tier:
        if entrant.status is Status.DISQUALIFIED:
            return Tier.DISQUALIFIED
        if not (attendance.came[entrant.id] or _had_no_chance(stage, entrant, attendance)):
            return Tier.NEVER_PLAYED
        return Tier.STRUCK_OUT if entrant.id in struck_out else Tier.PLAYED

    return {entrant.id: tier(entrant) for entrant in stage.entrants}


def _had_no_chance(stage: Stage, entrant: Entrant, attendance: Attendance) -> bool:
    """Whether it would be wrong to say "never played" of someone with no result of their own."""
    is_expected = entrant.id in attendance.expected and entrant.may_come
    if attendance.missed[entrant.id]:
        return is_expected and entrant.present
    return is_expected or (entrant.present and (entrant.qualified or not stage.ended))
