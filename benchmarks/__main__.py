"""Runs one benchmark, or all of them in turn, on loopback."""

import argparse
import importlib
import json
import signal
import subprocess
import sys
from types import FrameType
from typing import Any, NoReturn

from benchmarks.suite import BENCHMARKS, Spoiled
from config.cli import BAD_USAGE, INTERRUPTED, Parser
from config.launcher.errors import LaunchError


def main(arguments: list[str]) -> int:
    words = [word for word in arguments if not word.startswith("-")]
    name = next((word for word in words if word in BENCHMARKS), words[0] if words else None)
    parser = _parser()
    if name is None:
        return _run_all(parser.parse_args(arguments).json)
    if name not in BENCHMARKS:
        parser.error(f"there is no benchmark {name!r}, only {', '.join(BENCHMARKS)}")
    module = importlib.import_module(BENCHMARKS[name].module)
    parser.description = f"{module.__doc__} At most {BENCHMARKS[name].most_minutes} minutes."
    parser.epilog = None
    if hasattr(module, "add_arguments"):
        module.add_arguments(parser)
    options = vars(parser.parse_args(arguments))
    as_json, _ = options.pop("json"), options.pop("name")
    _limit_time(name)
    figures = module.measure(**options)
    print(json.dumps(figures) if as_json else module.describe(figures))
    return 0


def _parser() -> Parser:
    lines = [f"  {name:<13}{benchmark.summary}" for name, benchmark in BENCHMARKS.items()]
    parser = Parser(
        prog="benchmarks/run",
        description=__doc__,
        epilog="\n".join(["benchmarks:", *lines]),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("name", nargs="?", metavar="NAME", help="default: all, in about two hours")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    return parser


def _limit_time(name: str) -> None:
    """Either signal unwinds the stack, so that the benchmark's servers are stopped."""
    minutes = BENCHMARKS[name].most_minutes

    def give_up(number: int, _frame: FrameType | None) -> NoReturn:
        overdue = number == signal.SIGALRM
        sys.exit(f"{name} was stopped after {minutes} minutes." if overdue else INTERRUPTED)

    signal.signal(signal.SIGTERM, give_up)
    signal.signal(signal.SIGALRM, give_up)
    signal.alarm(minutes * 60)


def _run_all(as_json: bool) -> int:
    """Each in a process of its own, since Django can be set up only once."""
    figures: dict[str, Any] = {}
    for name in BENCHMARKS:
        print(f"== {name}", file=sys.stderr, flush=True)
        command = [sys.executable, "-m", "benchmarks", name, *(["--json"] if as_json else [])]
        child = subprocess.Popen(command, stdout=subprocess.PIPE if as_json else None)
        try:
            output, _ = child.communicate()
        finally:
            child.wait()  # Ctrl-C has reached it too, and it has servers and folders to remove.
        figures[name] = None if child.returncode else json.loads(output or "{}")
    if as_json:
        print(json.dumps(figures))
    return int(None in figures.values())


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except Spoiled as error:
        sys.exit(str(error))
    except LaunchError as error:
        print(error, file=sys.stderr)
        sys.exit(BAD_USAGE)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
