"""Who leaves a bracket's table by which exit: by its result, by who is there, and in fact."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tournaments.formats.facts import Stage, Table
from tournaments.formats.points import Places

Sides = tuple[int | None, ...]
"""One item an exit. None where nobody takes it."""


class Onward(NamedTuple):
    """Where an exit leads."""

    key: str
    seated: tuple[int, ...]
    """Empty if no table has been drawn there."""
    is_settled: bool
    """Its table or a later one has been drawn, so nobody else can arrive."""


class Exits:
    """The first `advance` exits are for those who go on, and the rest for those who do not.

    `onward` has the exits that lead somewhere, the earliest table first. With `moves_up`, a place
    that is given up goes to the next best who played here.
    """

    def __init__(
        self,
        stage: Stage,
        table: Table,
        places: Places,
        onward: Mapping[int, Onward],
        *,
        advance: int,
        moves_up: bool,
    ) -> None:
        self._stage, self._onward = stage, onward
        self._advance, self._moves_up = advance, moves_up
        self._places = dict(zip(table.sides, places, strict=True))
        order = sorted(table.sides, key=self._claim)
        through = sorted(filter(self._places.get, order[:advance]), key=self._merit)
        self.won: Sides = (*through, *[None] * (advance - len(through)), *order[len(through) :])
        """By the result alone."""

    def earned(self) -> Sides:
        """As a draw would take them now. Someone who left after their table was drawn counts."""
        sides = list(self.won)
        self._move_up(sides, range(len(sides)))
        return tuple(side if self._can_take(side, at) else None for at, side in enumerate(sides))

    def taken(self) -> Sides:
        """Whoever sits at a later table went there, whatever a correction has made of this one."""
        sides = list(self.won)
        settled = {at for at, onward in self._onward.items() if onward.is_settled}
        arrived = self._trace(sides)
        self._move_up(sides, [at for at in range(len(sides)) if at not in arrived | settled])
        return tuple(
            side if at in arrived or (at not in settled and self._can_take(side, at)) else None
            for at, side in enumerate(sides)
        )

    def _merit(self, side: int) -> tuple[int, int]:
        return self._places[side] or len(self._places) + 1, self._stage.by_id[side].seed

    def _claim(self, side: int) -> tuple[int, bool, int]:
        """Of two who are level at the cut, one who sits at a later table has the better claim."""
        went_on = any(side in to.seated for at, to in self._onward.items() if at < self._advance)
        place, seed = self._merit(side)
        return place, not went_on, seed

    def _can_take(self, side: int | None, position: int) -> bool:
        if side is None:
            return False
        entrant = self._stage.by_id[side]
        if position not in self._onward:
            return not entrant.disqualified
        return entrant.present or side in self._onward[position].seated

    def _move_up(self, sides: list[int | None], positions: Sequence[int]) -> None:
        if not self._moves_up:
            return
        free = [at for at in positions if at < self._advance and not self._can_take(sides[at], at)]
        # With too few to fill them all, someone who has moved up keeps the place that they got.
        free.sort(key=lambda at: not self._was_moved_up_to(at))
        for position in free:
            next_best = [
                side
                for side in (sides[at] for at in positions if at >= self._advance)
                if side is not None and self._places[side] and self._can_take(side, position)
            ]
            if next_best:
                _swap(sides, sides.index(min(next_best, key=self._claim)), position)

    def _was_moved_up_to(self, position: int) -> bool:
        seated = self._onward[position].seated if position in self._onward else ()
        return any(side in seated for side in self.won[self._advance :])

    def _trace(self, sides: list[int | None]) -> set[int]:
        """Moves whoever sits at a later table to an exit that leads there. Gives those exits."""
        arrived: set[int] = set()
        for key, seated in {to.key: to.seated for to in self._onward.values()}.items():
            positions = [at for at, to in self._onward.items() if to.key == key and at < len(sides)]
            # Someone who dropped to the lower bracket can reach the final from there as well.
            came = [side for side in seated if side in sides and sides.index(side) not in arrived]
            for side in came:
                free = [at for at in positions if sides[at] not in came]
                if sides.index(side) not in positions and free:
                    _swap(sides, sides.index(side), free[0])
            arrived.update(at for at in positions if sides[at] in came)
        return arrived


def _swap(sides: list[int | None], first: int, second: int) -> None:
    sides[first], sides[second] = sides[second], sides[first]
