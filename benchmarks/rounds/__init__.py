"""What a Swiss event's workers do for a no-show and one round, at two sizes."""

from typing import Any

from benchmarks.comparison import interleave
from benchmarks.cost import both_in_words, in_ms, load, times
from benchmarks.scratch_django import scratch_django

FEW, MANY = 200, 2000
WORK = {
    "no_show": "Settling a no-show",
    "waking": "Waking the driver within a round",
    "round": "Opening a round",
}


def measure() -> dict[str, Any]:
    with scratch_django():
        from benchmarks.rounds.swiss_event import SwissEvent
        from benchmarks.rounds.workers import workers_in_process

        with workers_in_process() as workers:
            events = {str(size): SwissEvent(size, workers) for size in (FEW, MANY)}
            rounds = interleave({size: event.play_round for size, event in events.items()})
    figures: dict[str, Any] = {"load": load()}
    for work in WORK:
        few, many = ([costs[work] for costs in played] for played in rounds.values())
        figures[work] = {"few_ms": in_ms(few), "many_ms": in_ms(many), "times": times(many, few)}
    return figures


def describe(figures: dict[str, Any]) -> str:
    lines = [f"At a load of {figures['load']}."]
    for work, title in WORK.items():
        lines += [
            f"{title}:",
            f"  {FEW:,} entrants, ms: {both_in_words(figures[work]['few_ms'])}",
            f"  {MANY:,} entrants, ms: {both_in_words(figures[work]['many_ms'])}",
            f"  times as much: {both_in_words(figures[work]['times'], 1)}",
        ]
    return "\n".join(lines)
