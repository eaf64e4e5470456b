"""Terms to start from. Each is fitted to how long the game's matches take."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Any

from games.contract import Game
from games.options import quick_options
from tournaments.core import clock
from tournaments.events.models import Event
from tournaments.events.settings import durations
from tournaments.events.settings.terms import Terms, settled_options

_MINUTE_S, _MINUTE_MS = 60, 60_000
_QUARTER_HOUR_MS = 15 * _MINUTE_MS
_SATURDAY = 5


@dataclass(frozen=True, slots=True)
class Preset:
    key: str
    name: str
    blurb: str
    fit: Callable[[Terms], Terms]
    has_own_hour: bool = False
    """Its start, which is given in UTC, means that hour wherever the organizer is."""

    def terms(self, game: Game[Any], *, is_over_the_board: bool = False) -> Terms:
        return self.fit(blank_terms(game, is_over_the_board=is_over_the_board))


def blank_terms(game: Game[Any], *, is_over_the_board: bool = False) -> Terms:
    """With no name or format yet, and a start at a quarter hour that is 15 to 30 minutes away."""
    quarter = clock.to_datetime(clock.now_ms() // _QUARTER_HOUR_MS * _QUARTER_HOUR_MS)
    options = settled_options(game, {}, is_over_the_board=is_over_the_board)
    starts_at = quarter + timedelta(minutes=30)
    return Terms("", game, [], starts_at, options=options, is_over_the_board=is_over_the_board)


def _club_night(blank: Terms) -> Terms:
    terms = replace(blank, name="Club night", break_s=2 * _MINUTE_S, round_cap_s=20 * _MINUTE_S)
    size = min(4, terms.game.max_seats)
    swiss = {"format": "swiss", "rounds": 5, "table_size": size}
    return replace(terms, stages=[swiss | {"series": _series(terms, size, most=size)}])


def _classroom(blank: Terms) -> Terms:
    terms = replace(
        blank,
        name="Class tournament",
        options=_quick(blank),
        visibility=Event.Visibility.UNLISTED.value,
        break_s=30,
        no_show_s=_MINUTE_S,
        round_cap_s=10 * _MINUTE_S,
    )
    size = min(4, terms.game.max_seats)
    swiss = {"format": "swiss", "rounds": 3, "table_size": size}
    return replace(terms, stages=[swiss | {"series": _series(terms, size, most=3)}])


def _championship(blank: Terms) -> Terms:
    # Two days ahead, so that the hour is still to come in every zone.
    soonest = blank.starts_at + timedelta(days=2)
    saturday = soonest + timedelta(days=(_SATURDAY - soonest.weekday()) % 7)
    terms = replace(
        blank,
        name="Weekend championship",
        starts_at=saturday.replace(hour=10, minute=0),
        allows_guests=False,
        check_in_s=30 * _MINUTE_S,
        closes_before_s=0,
        break_s=5 * _MINUTE_S,
        no_show_s=5 * _MINUTE_S,
        round_every_s=30 * _MINUTE_S,
        round_cap_s=25 * _MINUTE_S,
    )
    series = _series(terms, 2, most=3)
    stages = [
        {"format": "swiss", "series": series, "qualify": 8},
        {"format": "single-elimination", "series": series, "third_place": True},
    ]
    return replace(terms, stages=stages)


def _arena(blank: Terms) -> Terms:
    terms = replace(blank, name="One-hour arena", options=_quick(blank), no_show_s=30)
    seating = (60 * _MINUTE_MS - _match_ms(terms, 2)) // _MINUTE_MS
    return replace(terms, stages=[{"format": "arena", "minutes": seating}])


def _quick(blank: Terms) -> dict[str, object]:
    return {**blank.options, **quick_options(blank.game.options)}


def _series(terms: Terms, table_size: int, most: int) -> int:
    """As many matches a table as fit under the time cap."""
    return max(1, min(most, (terms.round_cap_s or 0) * 1000 // _match_ms(terms, table_size)))


def _match_ms(terms: Terms, table_size: int) -> int:
    return durations.match_ms(terms.game, terms.options, table_size)


_PRESETS = (
    Preset(
        "club-night",
        "Club night",
        "Five Swiss rounds at tables of four, in under two hours.",
        _club_night,
    ),
    Preset(
        "classroom",
        "Classroom, 45 minutes",
        "Three short rounds that end before the bell. Unlisted, and a nickname is enough.",
        _classroom,
    ),
    Preset(
        "championship",
        "Weekend championship",
        "A Saturday of up to six hours: check-in, Swiss rounds, and a knockout of the best eight.",
        _championship,
        has_own_hour=True,
    ),
    Preset(
        "arena",
        "One-hour arena",
        "Come and go, and play whoever is free. The last matches end on the hour.",
        _arena,
    ),
)
PRESETS = {preset.key: preset for preset in _PRESETS}
