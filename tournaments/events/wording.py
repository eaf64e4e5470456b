"""Spans, times, terms and short messages in words."""

from collections.abc import Sequence

from games.refusal import Refusal
from tournaments.events.models import Table
from tournaments.language import counted, duration, listed

LINE_LENGTH = 500
MOST_LISTED = 6
_UNITS_S = {"week": 604_800, "day": 86_400, "hour": 3600, "minute": 60, "second": 1}


def span(seconds: int) -> str:
    """In the largest unit that measures it exactly, such as "90 minutes"."""
    unit = next(unit for unit, length in _UNITS_S.items() if seconds % length == 0)
    return duration(**{unit: seconds // _UNITS_S[unit]}) if seconds else "None"


def one_line(typed: str) -> str:
    """A short message as it is to be stored."""
    line = " ".join(typed.replace("\0", "").split())
    if len(line) > LINE_LENGTH:
        raise Refusal("too_long", f"Keep it to {LINE_LENGTH} characters.")
    return line


def sentence(typed: str) -> str:
    """With a full stop, so that more can follow it."""
    return f"{typed}." if typed[-1:].isalnum() else typed


def length(duration_ms: int) -> str:
    """Up to the next minute, such as "1 hour 20 minutes"."""
    minutes = max(1, -(-duration_ms // 60_000))
    return duration(day=minutes // 1440, hour=minutes // 60 % 24, minute=minutes % 60)


def titles(tables: Sequence[Table]) -> str:
    """Many are only counted."""
    if len(tables) > MOST_LISTED:
        return counted(len(tables), "{n} table", "{n} tables")
    return "; ".join(map(full_title, tables))


def full_title(table: Table) -> str:
    """Every stage has a round 1, so that of a later one names its stage."""
    number = table.round.stage.number
    return table.title if number == 1 or table.advance else f"Stage {number}, {table.title}"


def some_names(names: Sequence[str]) -> str:
    """Many are only counted."""
    if len(names) > MOST_LISTED:
        return counted(len(names), "{n} entrant", "{n} entrants")
    return listed(names)
