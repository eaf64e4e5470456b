"""What each round gave an entrant. Points and tie-breaks are worked out from these."""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction


class Kind(StrEnum):
    PLAYED = "played"
    WALKOVER = "walkover"
    FORFEIT = "forfeit"
    BYE = "bye"
    EXCUSED = "excused"
    ABSENT = "absent"
    VOID = "void"
    STRUCK = "struck out"
    """It does not count, because they or all their opponents left a round robin early."""


@dataclass(frozen=True, slots=True)
class ScoreLine:
    """What one round gave one entrant: a cell of the crosstable. A running table has none yet."""

    round: int
    kind: Kind
    points: Fraction
    """With any bonus."""
    table: str | None = None
    place: int | None = None
    against: tuple[tuple[int, Fraction], ...] = ()
    """Each opponent, with 1 for finishing above them, 1/2 for level and 0 for below."""
    score_share: Fraction = Fraction(0)
    """Their part of the table's game score, scaled so that an even part is 1 at any table."""
    bonus: Fraction = Fraction(0)
    absent: tuple[int, ...] = ()
    """Those of the table who did not come to it."""
    struck: tuple[tuple[int, Fraction], ...] = ()
    """Results that were taken out of `against`, because one of the two left early."""

    @property
    def is_bye(self) -> bool:
        return self.kind is Kind.BYE

    @property
    def missed_by_choice(self) -> bool:
        return self.kind in (Kind.ABSENT, Kind.EXCUSED, Kind.FORFEIT)

    @property
    def won(self) -> bool:
        """First place, unless the whole table shared it."""
        return self.place == 1 and any(result == 1 for _, result in self.against)
