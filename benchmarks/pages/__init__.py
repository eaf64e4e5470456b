"""Pages and actions about one person or one table, just after a result, at two sizes."""

import argparse
from typing import Any

from benchmarks.comparison import interleave
from benchmarks.cost import in_ms, load, times
from benchmarks.scratch_django import scratch_django
from config.commands import whole_number

FEW, MANY = 200, 2000
TURNS = 3
"""The smaller event's round has tables for no more."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--entrants", type=whole_number(FEW + 2, MANY), default=MANY, help="in the larger event"
    )
    parser.add_argument("--turns", type=whole_number(1, TURNS), default=TURNS)


def measure(entrants: int = MANY, turns: int = TURNS) -> dict[str, Any]:
    with scratch_django():
        from benchmarks.pages.third_round import ThirdRound
        from benchmarks.rounds.workers import workers_in_process

        with workers_in_process():
            events = {str(size): ThirdRound(size) for size in (FEW, entrants)}
            taken = interleave({size: event.take_turn for size, event in events.items()}, turns)
    figures = {}
    for work in taken[str(FEW)][0]:
        few, many = ([costs[work] for costs in samples] for samples in taken.values())
        figures[work] = {"few_ms": in_ms(few), "many_ms": in_ms(many), "times": times(many, few)}
    return {"load": load(), "entrants": entrants, "work": figures}


def describe(figures: dict[str, Any]) -> str:
    heads = (FEW, figures["entrants"], "ratio")
    lines = [
        f"Medians in ms, at a load of {figures['load']}.",
        f"{'':<44}{'wall':>24}{'CPU':>24}",
        f"{'':<44}" + "".join(f"{head:>8}" for head in heads * 2),
    ]
    for work, figure in figures["work"].items():
        cells = (figure[column][kind]["median"] for kind in ("wall", "cpu") for column in figure)
        lines.append(f"{work:<44}" + "".join(f"{cell:>8.1f}" for cell in cells))
    return "\n".join(lines)
