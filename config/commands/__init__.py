"""The subcommands of `nectarcup` that are not Django's. Each module here is one, by its name.

A module has a docstring, whose first line is its summary, `add_arguments(parser)`, and
`run(arguments)`, which may return an exit status. A `Refusal` prints its sentence and exits 2.
"""

import argparse
from collections.abc import Callable
from pathlib import Path

from config.launcher.folder import default_path


def add_data_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--data",
        type=Path,
        default=default_path(),
        metavar="DIR",
        help="where the site keeps everything (default: %(default)s)",
    )


def whole_number(least: int, most: int) -> Callable[[str], int]:
    """An argument type whose complaint names the range."""

    def parse(text: str) -> int:
        if not (text.isdecimal() and len(text) < 20 and least <= int(text) <= most):
            raise argparse.ArgumentTypeError(
                f"{text!r} is not a whole number from {least} to {most}"
            )
        return int(text)

    return parse
