"""Plays a league of bots in every pool, fits the luck in each, and writes the pools' defaults.

It takes about two minutes, and the same code gives the same file.
"""

import json
import math
from collections.abc import Iterator
from itertools import product
from random import Random
from typing import Any

from games.bots import Bot, Choice, Perception
from games.chance import Chance
from games.contract import Game, Setup, places
from games.options import Options
from games.refusal import Refusal
from games.registry import all_games
from games.simulation import play_out
from tournaments.ratings.defaults import FILE
from tournaments.ratings.fitting import fit
from tournaments.ratings.formula import Parameters
from tournaments.ratings.history import Contest

PLAYERS = 16
LEVELS = ("easy", "medium", "hard")
STEPS = 100_000
"""For each pool: a measure of work that, unlike seconds, is the same on every machine."""
FORM = 150
"""The luck of a person's good and bad days, which bots do not have. It is a judgement."""


def variants(game: Game[Any]) -> dict[str, list[tuple[int, Options]]]:
    """For each variant, its table sizes with the options nearest to the game's defaults."""
    keys = [option.key for option in game.options]
    choices = ([option.default, *dict(option.choices)] for option in game.options)
    found: dict[str, dict[int, Options]] = {}
    for values, seats in product(product(*choices), range(game.min_seats, game.max_seats + 1)):
        try:
            options = game.settle_options(seats, dict(zip(keys, values, strict=True)))
        except Refusal:
            continue
        found.setdefault(game.variant(options), {}).setdefault(seats, options)
    return {variant: list(tables.items()) for variant, tables in found.items()}


def blend(game: Game[Any], strength: float, lot: Random) -> Bot:
    """A player between two levels, who makes each decision as one or the other."""

    def decide(perception: Perception, chance: Chance) -> Choice:
        level = int(strength * (len(LEVELS) - 1) + lot.random())
        return game.bots[LEVELS[level]](perception, chance)

    return decide


def league(game: Game[Any], tables: list[tuple[int, Options]]) -> Iterator[Contest[int]]:
    lot = Random(1)
    bots = [blend(game, number / (PLAYERS - 1), lot) for number in range(PLAYERS)]
    steps = 0
    while steps < STEPS:
        seats, options = lot.choice(tables)
        seated = lot.sample(range(PLAYERS), seats)
        setup = Setup(seats, options, Chance(str(steps)))
        plays = list(play_out(game, setup, [bots[player] for player in seated]))
        steps += len(plays)
        final = places(game.merits(plays[-1].frame.state))
        sides = game.sides(seats, options)
        players = [[seated[seat - 1] for seat in side] for side in sides]
        yield Contest(0, players, [final[side[0] - 1] for side in sides])


def main() -> None:
    defaults: dict[str, dict[str, dict[str, float]]] = {}
    for game in all_games():
        for variant, tables in variants(game).items():
            contests = list(league(game, tables))
            # Bots neither learn nor rest, so their play says nothing of the other parameters.
            luck = fit(contests, Parameters(), ["beta"]).beta
            beta = round(math.hypot(luck, FORM), -1)
            defaults.setdefault(game.key, {})[variant] = {"beta": beta}
            print(
                f"{game.key} {variant}: {len(contests)} matches, luck {luck:.0f}, beta {beta:.0f}"
            )
    FILE.write_text(json.dumps(defaults, indent=2, sort_keys=True) + "\n")


if __name__ == "__main__":
    main()
