"""The parameters that a new pool starts with. `benchmarks.rating_defaults` writes the file."""

import json
from functools import cache
from pathlib import Path

from tournaments.ratings.formula import Parameters

FILE = Path(__file__).with_suffix(".json")
OVER_THE_BOARD = "over-the-board"


def defaults_for(game: str, variant: str) -> Parameters:
    """A real board has the same luck. A variant that bots never played takes its printed game's."""
    variants = _from_bot_play().get(game, {})
    rules = variant.removesuffix(OVER_THE_BOARD).rstrip("-")
    return Parameters(**variants.get(rules, variants.get("", {})))


@cache
def _from_bot_play() -> dict[str, dict[str, dict[str, float]]]:
    return json.loads(FILE.read_text())
