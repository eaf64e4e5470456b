"""A game's account of a finished match, in a shape that one page can show for every game."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Who:
    """Stands for the name of the player in a seat, which a game does not know."""

    seat: int


Cell = str | int | Who | tuple[Who, ...]


@dataclass(frozen=True, slots=True)
class Row:
    cells: tuple[Cell, ...]
    seq: int | None = None
    """The frame that the row is about, for the replay to jump to."""


@dataclass(frozen=True, slots=True)
class Section:
    title: str
    note: str
    """How to read the table, in a sentence or two."""
    columns: tuple[str, ...]
    rows: tuple[Row, ...]


@dataclass(frozen=True, slots=True)
class Draw:
    """One use of chance as the match recorded it, for a player to check against the seed."""

    stream: str
    index: int
    sides: int
    value: int
    """What `Chance.draw` must give."""
    meaning: str


@dataclass(frozen=True, slots=True)
class Review:
    sections: tuple[Section, ...]
    draws: tuple[Draw, ...]
