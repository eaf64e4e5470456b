"""How long an event will take, in time on its own clock."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

from games.contract import Game
from games.options import OptionValue
from games.simulation import slowest_match_ms
from tournaments.events.settings.terms import Terms
from tournaments.formats import plan
from tournaments.formats.registry import FORMATS
from tournaments.formats.settings import Settings

ONLINE_PERCENT, OVER_THE_BOARD_PERCENT = 150, 250
"""How long people take beside medium bots. These are allowances, not measurements."""
USUAL_FIELD = 16
"""How many entrants to reckon with before any have joined."""
LAST_LAP_MS = 60_000
"""What a match still takes once the time cap has fallen."""


def match_ms(
    game: Game[Any],
    given: Mapping[str, object],
    table_size: int,
    *,
    is_over_the_board: bool = False,
) -> int:
    """The slowest match of a round, with the `given` options. `table_size` counts sides."""
    options = game.settle_options(game.max_seats, given)
    seats = table_size * len(game.sides(game.max_seats, options)[0])
    percent = OVER_THE_BOARD_PERCENT if is_over_the_board else ONLINE_PERCENT
    return _between_bots(game, seats, tuple(sorted(options.items()))) * percent // 100


def stage_match_ms(terms: Terms, settings: Settings) -> int:
    return match_ms(
        terms.game, terms.options, settings.table_size, is_over_the_board=terms.is_over_the_board
    )


def expected_ms(terms: Terms, entrants: int, given_match_ms: int | None = None) -> int:
    """For settled terms. Series are counted in full, and play-offs and latecomers not at all."""
    return _total_ms(terms, entrants, lambda one: given_match_ms or stage_match_ms(terms, one))


def longest_ms(terms: Terms, entrants: int) -> int | None:
    """If every round runs into the time cap. Without a cap there is no such bound."""
    if terms.round_cap_s is None:
        return None
    capped_ms = terms.round_cap_s * 1000 + LAST_LAP_MS
    return _total_ms(terms, entrants, lambda _: capped_ms)


def _total_ms(terms: Terms, entrants: int, match_ms_in: Callable[[Settings], int]) -> int:
    total_ms = gap_ms = 0
    for settings in map(plan.read_settings, terms.stages):
        total_ms += gap_ms
        each_ms = match_ms_in(settings)
        if terms.round_cap_s:
            each_ms = min(each_ms, terms.round_cap_s * 1000 // settings.series + LAST_LAP_MS)
        spare_ms = (terms.round_every_s or 0) * 1000 - settings.series * each_ms
        is_on_time = spare_ms > 0 and FORMATS[settings.format].has_rounds
        gap_ms = spare_ms if is_on_time else terms.break_s * 1000
        total_ms += plan.expected_ms([settings], entrants, each_ms, gap_ms)
        entrants = min(entrants, settings.qualify or entrants)
    return total_ms


@lru_cache(maxsize=256)
def _between_bots(game: Game[Any], seats: int, options: tuple[tuple[str, OptionValue], ...]) -> int:
    return slowest_match_ms(game, seats, dict(options))
