"""Reads a column of dates, or of dates with times. Nothing about the order of days is guessed."""

import re
import warnings
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime

from dateutil import parser

from games.refusal import Refusal
from tournaments.entrant_lists.cells import quoted

USE_ISO = "Write dates as 2024-03-31, or as 2024-03-31 18:30."

_YEAR_LAST = re.compile(r"(\d{1,2})[./-] ?(\d{1,2})[./-] ?(\d{4})(?!\d)")
_FULL_YEAR = re.compile(r"(?<![\d:+])\d{4}(?!\d)")
_NO_SUCH_MONTH = re.compile(r"\d{4}[./-](1[3-9]|[2-9]\d)")
_UNIX = re.compile(r"(\d{9,10})(\d{3})?(\.\d+)?")
# What a text leaves out comes from the default, so with these two it reads differently.
_DEFAULTS = (datetime(2000, 1, 1, tzinfo=UTC), datetime(2004, 3, 3, tzinfo=UTC))


def read_times(lines: Mapping[str, int]) -> dict[str, int]:
    """The Unix time in milliseconds of each text, given with its line. No zone means UTC."""
    is_day_first = _is_day_first(lines)
    times = {}
    for text, line in lines.items():
        if (moment := _read(text, is_day_first)) is None:
            raise _bad(f"Line {line}: {quoted(text)} is not a full date.")
        times[text] = round(1000 * moment.replace(tzinfo=moment.tzinfo or UTC).timestamp())
    return times


def _is_day_first(lines: Mapping[str, int]) -> bool:
    """One 31/03/2024 settles every 01/02/2024 in the file."""
    found = {text: match for text in lines if (match := _YEAR_LAST.search(text))}
    day_first = next((text for text, match in found.items() if int(match[1]) > 12), None)
    month_first = next((text for text, match in found.items() if int(match[2]) > 12), None)
    unclear = next((text for text, match in found.items() if int(match[1]) != int(match[2])), None)
    if day_first and month_first and day_first != month_first:
        raise _bad(
            f"Line {lines[day_first]} has the day first, in {quoted(day_first)}, "
            f"and line {lines[month_first]} has the month first, in {quoted(month_first)}."
        )
    if unclear and not (day_first or month_first):
        raise _bad(
            f"Line {lines[unclear]}: {quoted(unclear)} could have the day or the month first."
        )
    return bool(day_first)


def _read(text: str, is_day_first: bool) -> datetime | None:
    if unix := _UNIX.fullmatch(text):
        return datetime.fromtimestamp(float(f"{unix[1]}.{unix[2]}" if unix[2] else text), UTC)
    with suppress(ValueError):
        return datetime.fromisoformat(text)
    # dateutil would guess the century, and would swap a thirteenth month with its day.
    if not _FULL_YEAR.search(text) or _NO_SUCH_MONTH.match(text):
        return None
    is_day_first = is_day_first and bool(_YEAR_LAST.search(text))
    with warnings.catch_warnings(action="error"), suppress(ValueError, OverflowError, Warning):
        one, other = (parser.parse(text, default=at, dayfirst=is_day_first) for at in _DEFAULTS)
        return one if one == other else None
    return None


def _bad(cause: str) -> Refusal:
    return Refusal("bad_date", f"{cause} {USE_ISO}")
