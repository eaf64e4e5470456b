"""An entrant's run of arena tables: after two wins in a row, points count double until it ends."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from tournaments.formats.facts import Result, Stage, Table
from tournaments.formats.points import ZERO, Places, place_points
from tournaments.formats.settings import Settings

WINS_FOR_STREAK = 2


def tables_by_side(stage: Stage) -> dict[int, list[Table]]:
    past: dict[int, list[Table]] = {entrant.id: [] for entrant in stage.entrants}
    for table in stage.tables:
        for side in table.sides:
            past[side].append(table)
    return past


def final_result(table: Table) -> Result | None:
    """An arena table has one match, which is played again only if it was void."""
    for match in table.matches:
        if match.result is None or not match.result.void:
            return match.result
    return None


class Run:
    """A walkover neither extends a streak, nor ends it, nor is doubled by it."""

    def __init__(self, settings: Settings, side: int, tables: Sequence[Table]) -> None:
        self.doubled: set[str] = set()
        self._scoring = settings.scoring
        self._earned: Counter[tuple[Places, int]] = Counter()
        wins = 0
        for table in tables:
            if (result := final_result(table)) is None:
                continue
            seat = table.sides.index(side)
            self._earned[result.places, seat] += 1
            came = [place for place in result.places if place is not None]
            if not settings.streaks or came == [result.places[seat]]:
                continue
            if wins >= WINS_FOR_STREAK:
                self.doubled.add(table.key)
                self._earned[result.places, seat] += 1
            won = bool(came) and result.places[seat] == min(came) < max(came)
            wins = wins + 1 if won else 0
        self.on_streak = wins >= WINS_FOR_STREAK

    def points(self) -> Fraction:
        earned = self._earned.items()
        return sum((place_points(key[0], self._scoring)[key[1]] * n for key, n in earned), ZERO)
