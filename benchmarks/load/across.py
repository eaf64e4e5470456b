"""`moves`, with each table's players on different web processes."""

from typing import Any

from benchmarks.load import moves
from benchmarks.load.moves import add_arguments, describe

__all__ = ["add_arguments", "describe", "measure"]


def measure(rounds: int, alone: bool) -> dict[str, Any]:
    return moves.measure(rounds, alone, web_processes=2)
