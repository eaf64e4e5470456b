"""Measures the house bots' strength and cost, for the tables of docs/contributing/bots.md."""

import argparse
import json
import math
import time
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from benchmarks.decision_cost import measure
from benchmarks.people import NEWCOMERS, STRONG_PLAYERS
from games.bots import LEVELS
from games.options import Options
from games.registry import all_games, get_game
from games.simulation import contest

Z_95 = 1.96
STEPS = [(stronger, weaker) for weaker, stronger in pairwise(LEVELS)]
OPEN_CLOCK: Options = {"variant": "open-clock"}
TITLES = ("Two players", "Larger tables, options and teams", "Models of people")


class Trial(NamedTuple):
    game: str
    options: Options
    players: tuple[str, ...]
    """In seat order. The share measured is that of the first one's side."""
    matches: int


class Finding(NamedTuple):
    trial: Trial
    share: float
    interval: tuple[float, float]
    cpu_seconds: float


def duels() -> Iterator[Trial]:
    for players in STEPS:
        yield Trial("bee-careful", {}, players, 4_000 if "hard" in players else 2_000)
    yield Trial("bee-careful", {}, ("medium", "random"), 2_000)
    for game, options in (("beesmart", {}), ("hummingbirds", {}), ("hummingbirds", OPEN_CLOCK)):
        for players in STEPS:
            yield Trial(game, options, players, 2_000)


def other_tables() -> Iterator[Trial]:
    for strong, weak in STEPS:
        yield Trial("bee-careful", {"bees": 3}, (strong, weak), 1_000)
        yield Trial("beesmart", {"pace": "fast"}, (strong, weak), 500)
    for strong, weak in STEPS[1:]:
        for rivals in (2, 3):
            yield Trial("bee-careful", {}, (strong, *[weak] * rivals), 360)
        yield Trial("bee-careful", {"teams": True}, (strong, weak, strong, weak), 200)
        yield Trial("bee-careful", {"teams": True}, (strong, weak, weak, weak), 200)
        for rivals in (2, 4):
            yield Trial("beesmart", {}, (strong, *[weak] * rivals), 150)
        for options in ({}, OPEN_CLOCK):
            yield Trial("hummingbirds", options, (strong, weak, weak, weak), 80)


def people() -> Iterator[Trial]:
    for person, models, level in (
        ("newcomer", NEWCOMERS, "easy"),
        ("strong", STRONG_PLAYERS, "hard"),
    ):
        for game in models:
            yield Trial(game, {}, (person, level), 120)
        yield Trial("beesmart", {"pace": "fast"}, (person, level), 120)
        yield Trial("hummingbirds", OPEN_CLOCK, (person, level), 120)


def wilson_interval(share: float, matches: int) -> tuple[float, float]:
    """Shared wins vary less than whole ones, so with them it is a little too wide."""
    pull = Z_95**2 / matches
    reach = Z_95 * math.sqrt((share * (1 - share) + pull / 4) / matches)
    return (share + pull / 2 - reach) / (1 + pull), (share + pull / 2 + reach) / (1 + pull)


def run(trial: Trial, seed: str) -> Finding:
    game, seats, began = get_game(trial.game), len(trial.players), time.process_time()
    models = {"newcomer": NEWCOMERS, "strong": STRONG_PLAYERS}
    bots = [models[name][game.key] if name in models else game.bots[name] for name in trial.players]
    shares = contest(game, bots, trial.matches, seed, trial.options).win_share
    side = game.sides(seats, game.settle_options(seats, trial.options))[0]
    share = sum(shares[seat - 1] for seat in side)
    return Finding(trial, share, wilson_interval(share, trial.matches), time.process_time() - began)


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def print_heading(title: str, *columns: str) -> None:
    print(f"\n### {title}\n")
    print_row(*columns)
    print_row(*["---"] * len(columns))


def print_findings(title: str, findings: Iterable[Finding]) -> None:
    print_heading(title, "Game", "Players", "Matches", "First one's share", "95% interval", "CPU")
    for (game, options, players, matches), share, (low, high), seconds in findings:
        given = "".join(f", `{key}={str(value).lower()}`" for key, value in options.items())
        figures = (f"{matches:,}", f"{share:.1%}", f"{low:.1%} to {high:.1%}", f"{seconds:.0f} s")
        print_row(get_game(game).name + given, ", ".join(players), *figures)


def main() -> None:
    keys = [game.key for game in all_games()]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=keys, action="append", help="default: all")
    parser.add_argument("--seed", default="published")
    parser.add_argument("--json", action="store_true", help="print one JSON value")
    asked = parser.parse_args()
    games = [key for key in keys if key in (asked.game or keys)]

    def findings(trials: Iterable[Trial]) -> Iterator[Finding]:
        listed = list(trials)
        return (run(trial, asked.seed) for key in games for trial in listed if trial.game == key)

    tables = dict(zip(TITLES, map(findings, (duels(), other_tables(), people())), strict=True))
    costs = (measure(key, level) for key in games for level in LEVELS[1:])
    if asked.json:
        found = (finding._asdict() for table in tables.values() for finding in table)
        strength = [row.pop("trial")._asdict() | row for row in found]
        print(json.dumps({"strength": strength, "cost_ms": [cost._asdict() for cost in costs]}))
        return
    for title, table in tables.items():
        print_findings(title, table)
    print_heading("CPU for a decision", "Game", "Bot", "Decisions", "First", "p99", "Worst")
    for game, level, decisions, *times in costs:
        print_row(get_game(game).name, level, f"{decisions:,}", *(f"{ms:.1f} ms" for ms in times))


if __name__ == "__main__":
    main()
