"""One Swiss draw: against py4swiss and the exact answer, and in a field ten times the size."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from benchmarks.comparison import interleave
from benchmarks.cost import Cost, both_in_words, cost_of, in_ms, load, times
from benchmarks.pairing.peer import Peer, installed_peer
from benchmarks.suite import Spoiled
from tournaments.formats.facts import Stage
from tournaments.formats.history import History
from tournaments.formats.pairing import pair
from tournaments.formats.plan import read_settings
from tournaments.formats.pool import Pool, in_steps
from tournaments.formats.registry import format_of
from tournaments.formats.rehearsal import rehearse

ENTRANTS, MANY = 1000, 10_000
PLAYED_ROUNDS, ROUNDS = 4, 9
TABLE_SIZES = (2, 4)

Tables = Sequence[Sequence[int]]


def measure() -> dict[str, Any]:
    stage = after_four_rounds(ENTRANTS, table_size=2)
    with installed_peer() as folder:
        peer = Peer(folder, stage)
        costs = interleave({"ours": _timed_draw(stage), "py4swiss": peer.pair})
    draws = {"ours": draw(stage), "py4swiss": peer.tables, "exact": exact_draw(stage)}
    return {
        "ours_ms": in_ms(costs["ours"]),
        "py4swiss_ms": in_ms(costs["py4swiss"]),
        "times_faster": times(costs["py4swiss"], costs["ours"]),
        "quality": {name: quality(stage, tables) for name, tables in draws.items()},
        "growth": {str(table_size): _growth(table_size) for table_size in TABLE_SIZES},
        "load": load(),
    }


def describe(figures: dict[str, Any]) -> str:
    lines = [
        f"Round {PLAYED_ROUNDS + 1} for {ENTRANTS:,} entrants, at a load of {figures['load']}:",
        f"  ours, ms: {both_in_words(figures['ours_ms'])}",
        f"  py4swiss, ms: {both_in_words(figures['py4swiss_ms'])}",
        f"  times faster: {both_in_words(figures['times_faster'])}",
    ]
    lines += (
        f"  {name}: {found['uneven_tables']} tables with a score gap, of {found['total_gap']}"
        f" points in all and {found['widest_gap']} at most; {found['rematches']} rematches"
        for name, found in figures["quality"].items()
    )
    for table_size, growth in figures["growth"].items():
        lines += [
            f"Tables of {table_size}:",
            f"  {ENTRANTS:,} entrants, ms: {both_in_words(growth['few_ms'])}",
            f"  {MANY:,} entrants, ms: {both_in_words(growth['many_ms'])}",
            f"  times as much: {both_in_words(growth['times'], 1)}",
        ]
    return "\n".join(lines)


def after_four_rounds(entrants: int, table_size: int) -> Stage:
    settings = read_settings({"format": "swiss", "table_size": table_size, "rounds": ROUNDS})
    (played,) = rehearse([replace(settings, rounds=PLAYED_ROUNDS)], entrants, seed=1, match_ms=1000)
    return replace(played, settings=settings)


def draw(stage: Stage) -> Tables:
    """All that an event asks for: earlier rounds are scored, and tables get seats and reasons."""
    drawn = format_of(stage).step(replace(stage), 0).draw  # The copy has nothing cached.
    assert drawn, "Rounds are left, and everyone is there."
    return [table.sides for table in drawn.tables]


def exact_draw(stage: Stage) -> Tables:
    """The best matching of the whole field at once, where a draw matches it window by window."""
    history = History(stage, is_closed=lambda _: True)
    scores = {entrant: in_steps(points) for entrant, points in history.points().items()}
    ranked = sorted(scores, key=lambda entrant: -scores[entrant])
    pool = Pool(ranked, scores, history.met, history.seats, short_turns=Counter())
    return pair(pool, rounds_left=1, exact_up_to=len(ranked))


def quality(stage: Stage, tables: Tables) -> dict[str, float]:
    if sorted(side for table in tables for side in table) != sorted(stage.by_id):
        raise Spoiled("A draw did not seat everyone exactly once.")
    history = History(stage, is_closed=lambda _: True)
    points = history.points()
    gaps = [abs(points[one] - points[other]) for one, other in tables]
    return {
        "uneven_tables": sum(gap > 0 for gap in gaps),
        "total_gap": float(sum(gaps)),
        "widest_gap": float(max(gaps)),
        "rematches": sum(other in history.met[one] for one, other in tables),
    }


def _timed_draw(stage: Stage) -> Callable[[], Cost]:
    return partial(cost_of, partial(draw, stage))


def _growth(table_size: int) -> dict[str, Any]:
    stages = {str(size): after_four_rounds(size, table_size) for size in (ENTRANTS, MANY)}
    few, many = interleave({size: _timed_draw(stage) for size, stage in stages.items()}).values()
    return {"few_ms": in_ms(few), "many_ms": in_ms(many), "times": times(many, few)}
