"""Compares contenders within one run, since a machine's speed drifts from minute to minute."""

import argparse
import statistics
import sys
from collections.abc import Callable, Mapping, Sequence
from typing import TypedDict, TypeVar

from config.commands import whole_number

ROUNDS = 5

Sample = TypeVar("Sample")


class Spread(TypedDict):
    median: float
    low: float
    high: float


def add_rounds(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--rounds", type=whole_number(1, ROUNDS), default=ROUNDS, help=f"1 to {ROUNDS}, the default"
    )


def interleave(
    contenders: Mapping[str, Callable[[], Sample]], rounds: int = ROUNDS
) -> dict[str, list[Sample]]:
    """Each contender's samples. They take turns, and each round begins with the next one."""
    names = list(contenders)
    samples: dict[str, list[Sample]] = {name: [] for name in names}
    for number in range(rounds):
        first = number % len(names)
        for name in names[first:] + names[:first]:
            samples[name].append(contenders[name]())
            print(f"{number + 1}/{rounds} {name}: {samples[name][-1]}", file=sys.stderr, flush=True)
    return samples


def spread(samples: Sequence[float]) -> Spread:
    return Spread(median=statistics.median(samples), low=min(samples), high=max(samples))


def ratio(above: Sequence[float], below: Sequence[float]) -> Spread:
    """Of samples from the same round."""
    return spread([one / other for one, other in zip(above, below, strict=True)])


def in_words(figure: Spread, digits: int = 0) -> str:
    median, low, high = (f"{figure[key]:,.{digits}f}" for key in ("median", "low", "high"))
    return f"{median} ({low} to {high})"


def percentile(samples: Sequence[float], percent: float) -> float:
    return sorted(samples)[min(len(samples) - 1, int(len(samples) * percent / 100))]
