"""Checks a list of entrants as the organizer's import would read it, with no database.

FILE holds plain lines, CSV, TSV or an xlsx workbook. A line that gives no entrant is listed as a
problem. What was guessed or left out, such as a title, is noted on standard error.
"""

import argparse
import json
import sys
from pathlib import Path

from games.refusal import Refusal
from tournaments.entrant_lists.entrants import EntrantList
from tournaments.entrant_lists.reading import read_file
from tournaments.formats.wording import counted


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("action", choices=["check"])
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("--json", action="store_true", help="print one JSON value")


def run(arguments: argparse.Namespace) -> None:
    try:
        with arguments.file.open("rb") as file:
            found = read_file(file)
    except OSError as error:
        raise Refusal("no_file", f"Cannot read {arguments.file}: {error.strerror}.") from None
    for note in found.notes:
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
    lines = {one.line: f"Left out: {one.message}" for one in found.problems}
    for one in found.entrants:
        seed, team = one.seed and f"seed {one.seed}", one.team and f"team {one.team}"
        lines[one.line] = ", ".join(part for part in (one.name, one.email, seed, team) if part)
    for line, text in sorted(lines.items()):
        print(f"{line:>5}  {text}")
    print(f"{counted(len(found.entrants), 'entrant')}, {counted(len(found.problems), 'problem')}")
