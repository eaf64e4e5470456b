"""Plays bots against each other in simulated time, with no database.

Seats rotate from match to match, and a shared win is split.
"""

import argparse
import json
from dataclasses import asdict

from config.commands import whole_number
from games.bots import LEVELS
from games.registry import get_game
from games.simulation import simulate


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", help="the key of a game, as in its address")
    parser.add_argument(
        "--bots",
        required=True,
        metavar="LEVEL,LEVEL",
        help=f"one for each seat: {', '.join(LEVELS)}",
    )
    parser.add_argument(
        "--matches", type=whole_number(1, 10**9), default=100, metavar="N", help="default: 100"
    )
    parser.add_argument("--seed", default="1", metavar="S", help="the same seed, the same matches")
    parser.add_argument(
        "--option",
        type=_option,
        action="append",
        default=[],
        metavar="K=V",
        help="an option of the game, such as pace=fast; may be repeated",
    )
    parser.add_argument("--json", action="store_true", help="print one JSON value")


def run(arguments: argparse.Namespace) -> None:
    levels = [level.strip() for level in arguments.bots.split(",")]
    game = get_game(arguments.game)
    summary = simulate(game, levels, arguments.matches, arguments.seed, dict(arguments.option))
    if arguments.json:
        print(json.dumps(asdict(summary)))
        return
    print(f"Matches: {summary.matches}")
    print(f"On average: {summary.mean_actions:.1f} actions in {summary.mean_seconds:.0f} seconds")
    print("Share of wins:")
    for level, share in zip(levels, summary.win_share, strict=True):
        print(f"  {level:<8}{share:>7.1%}")


def _option(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not (key and equals):
        raise argparse.ArgumentTypeError(f"{text!r} is not of the form K=V, such as pace=fast")
    return key, value
