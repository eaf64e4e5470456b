"""Runs an event's settings with results drawn by chance, with no database.

It reports repeat meetings, seat balance and the expected duration. Players are seed numbers.
"""

import argparse
import json
import os
from dataclasses import asdict
from typing import Any

from config.commands import whole_number
from games.refusal import Refusal
from games.registry import get_game
from games.simulation import slowest_match_ms
from tournaments.core.limits import read_limits
from tournaments.formats.capacity import overflow
from tournaments.formats.plan import expected_ms, read_plan
from tournaments.formats.registry import FORMATS
from tournaments.formats.rehearsal import rehearse
from tournaments.formats.report import Report, report
from tournaments.formats.settings import FIELDS, ImpossibleSettings

MINUTE_MS = 60_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--game", required=True, metavar="G", help="the key of a game")
    parser.add_argument("--format", required=True, choices=FORMATS)
    parser.add_argument("--entrants", required=True, type=whole_number(2, 20_000), metavar="N")
    for field in FIELDS.values():
        flag, explained = _flag(field.key), f"{field.label}. {field.help}"
        if field.kind == "switch":
            parser.add_argument(flag, action=argparse.BooleanOptionalAction, help=explained)
        elif field.kind == "number":
            parser.add_argument(flag, type=int, metavar="N", help=explained)
        else:
            parser.add_argument(
                flag,
                type=str if field.kind == "choice" else _comma_separated,
                metavar="NAME" if field.kind == "choice" else "NAME,NAME",
                help=f"{explained} From: {', '.join(field.choices)}.",
            )
    parser.add_argument(
        "--then",
        type=_stage,
        action="append",
        default=[],
        metavar="STAGE",
        help="a further stage, as a format or as JSON settings; needs --qualify; may be repeated",
    )
    parser.add_argument(
        "--match-minutes",
        type=whole_number(1, 600),
        metavar="N",
        help="how long a round's slowest match takes; default: as long as it takes medium bots",
    )
    parser.add_argument(
        "--break-minutes", type=whole_number(0, 10**5), default=1, metavar="N", help="default: 1"
    )
    parser.add_argument("--seed", default="1", metavar="S", help="the same seed, the same results")
    parser.add_argument("--json", action="store_true", help="print one JSON value")


def run(arguments: argparse.Namespace) -> None:
    game, chosen = get_game(arguments.game), FORMATS[arguments.format]
    given = {key: value for key in FIELDS if (value := getattr(arguments, key)) is not None}
    first = {"format": chosen.key} | {key: given[key] for key in given if key in chosen.fields}
    try:
        plan = read_plan([first, *arguments.then], game.max_seats, arguments.entrants)
    except ImpossibleSettings as problem:
        raise Refusal(problem.code, problem.message) from None
    if too_many := overflow(plan, arguments.entrants, read_limits(os.environ).seats_a_stage):
        raise Refusal("too_many_entrants", too_many)

    if arguments.match_minutes:
        match_ms = arguments.match_minutes * MINUTE_MS
    else:
        match_ms = slowest_match_ms(game, min(plan[0].table_size, arguments.entrants), {})
    found = report(rehearse(plan, arguments.entrants, arguments.seed, match_ms))
    found.warnings.extend(
        f"{chosen.name} has no use for {_flag(key)}." for key in given if key not in first
    )
    total_ms = expected_ms(plan, arguments.entrants, match_ms, arguments.break_minutes * MINUTE_MS)
    minutes = -(-total_ms // MINUTE_MS)
    if arguments.json:
        print(json.dumps(asdict(found) | {"expected_minutes": minutes}))
        return
    _print_report(found)
    print(f"Expected duration: {minutes} min, at {match_ms / MINUTE_MS:.1f} min a match")


def _print_report(found: Report) -> None:
    for number, drawn in enumerate(found.rounds, 1):
        print(f"Round {number}, in seat order with places in brackets")
        for table in drawn.tables:
            seats = zip(table.players, table.places, strict=True)
            print("  " + "  ".join(f"{player:>4} ({place})" for player, place in seats))
        if drawn.byes:
            print(f"  Byes: {', '.join(map(str, drawn.byes))}")
    print("\nRank  Player  Points")
    for row in found.standings:
        print(f"{row.rank:>4}{row.player:>8}{row.points:>8.2f}  {row.details}".rstrip())
    print()
    for warning in found.warnings:
        print(f"Warning: {warning}")
    print(f"Repeat meetings: {found.repeats}")
    print(f"Seat imbalance: {found.seat_imbalance} (the most turns in one seat beyond another)")


def _flag(key: str) -> str:
    return f"--{key.replace('_', '-')}"


def _comma_separated(text: str) -> list[str]:
    return [name.strip() for name in text.split(",") if name.strip()]


def _stage(text: str) -> Any:
    if not text.lstrip().startswith("{"):
        return {"format": text}
    try:
        return json.loads(text)
    except ValueError:
        raise argparse.ArgumentTypeError(
            f'{text!r} is not JSON such as {{"format": "swiss", "rounds": 3}}'
        ) from None
