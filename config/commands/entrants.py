"""Checks a list of entrants as the organizer's import would read it, with no database.

FILE holds plain lines, CSV, TSV or an xlsx workbook. A line that gives no entrant is listed as a
problem. What was guessed or left out, such as a title, is noted on standard error. When a guess
would be unsure, nothing is listed, and the message names the option that settles it.
"""

import argparse
import json
import re
import shlex
import sys
from dataclasses import fields
from pathlib import Path
from typing import Any

from games.refusal import Refusal
from tournaments.entrant_lists.choices import SEPARATORS, Choices, Role, UnclearList
from tournaments.entrant_lists.entrants import EntrantList
from tournaments.entrant_lists.limits import MOST_BYTES
from tournaments.entrant_lists.reading import read_entrants
from tournaments.language import counted


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("action", choices=["check"])
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("--json", action="store_true", help="print one JSON value")
    add = parser.add_argument_group("choices", "Whatever you leave out is guessed.").add_argument
    add("--sheet", metavar="NAME", help="of a workbook; default: the one that was open")
    add("--encoding", metavar="NAME", help="of a text file, such as utf-8 or cp1250")
    add("--separator", metavar="NAME", help=f"{', '.join(SEPARATORS)}, or one character")
    add("--heading-line", type=int, metavar="N", help="the line with the headings, or 0 for none")
    add("--columns", type=_roles, metavar="ROLES", help=f"from the left, any of: {','.join(Role)}")
    lines: dict[str, Any] = {"type": _lines, "default": frozenset(), "metavar": "LINES"}
    add("--untick", **lines, help="lines to leave out, such as 4,7-9")
    add("--tick", **lines, help="lines to enter though they are hidden, repeated or look wrong")


def _roles(given: str) -> tuple[Role, ...]:
    try:
        return tuple(Role(role.strip() or Role.IGNORE) for role in given.split(","))
    except ValueError:
        message = f"give a role for each column, with commas between: {', '.join(Role)}"
        raise argparse.ArgumentTypeError(message) from None


def _lines(given: str) -> frozenset[int]:
    lines: set[int] = set()
    for part in given.split(","):
        span = re.fullmatch(r" *(\d{1,5})(?:-(\d{1,5}))? *", part)
        if not span or not (numbers := range(int(span[1]), int(span[2] or span[1]) + 1)):
            raise argparse.ArgumentTypeError("give the numbers of lines, such as 4,7-9")
        lines.update(numbers)
    return frozenset(lines)


def run(arguments: argparse.Namespace) -> None:
    choices = Choices(**{one.name: getattr(arguments, one.name) for one in fields(Choices)})
    try:
        with arguments.file.open("rb") as file:
            found = read_entrants(file.read(MOST_BYTES + 1), choices)
    except OSError as error:
        raise Refusal("no_file", f"Cannot read {arguments.file}: {error.strerror}.") from None
    except UnclearList as unclear:
        guess = ",".join(unclear.guess) if isinstance(unclear.guess, tuple) else str(unclear.guess)
        option = f"--{unclear.choice.replace('_', '-')}"
        advice = f"Say which with {option}. The best guess is {option} {shlex.quote(guess)}"
        raise Refusal(unclear.code, f"{unclear.message} {advice}") from None
    remarks = (f"Line {one.line}: {remark}" for one in found.entrants for remark in one.remarks)
    for note in (*found.notes, *remarks):
        print(f"Note: {note}", file=sys.stderr)
    if arguments.json:
        _print_json(found)
    else:
        _print_lines(found)


def _print_json(found: EntrantList) -> None:
    entrants = [
        {"name": one.name, "email": one.email, "seed": one.seed, "team": one.team}
        for one in found.entrants
    ]
    problems = [{"line": one.line, "message": one.message} for one in found.problems]
    print(json.dumps({"entrants": entrants, "problems": problems}))


def _print_lines(found: EntrantList) -> None:
    lines = [(one.line, f"Left out: {one.message}") for one in found.problems]
    for one in found.entrants:
        seed, team = one.seed and f"seed {one.seed}", one.team and f"team {one.team}"
        rating, invited = one.rating and f"rating {one.rating}", one.is_account and "to be invited"
        parts = (one.name, invited, one.email, rating, seed, team)
        lines.append((one.line, ", ".join(part for part in parts if part)))
    for line, text in sorted(lines, key=lambda pair: pair[0]):
        print(f"{line:>5}  {text}")
    entrants = counted(len(found.entrants), "{n} entrant", "{n} entrants")
    print(entrants, counted(len(found.problems), "{n} problem", "{n} problems"), sep=", ")
