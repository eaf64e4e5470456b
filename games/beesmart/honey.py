"""Counting the bees' lines and handing out the pots."""

from games.beesmart.meadow import TILES, count_all, in_line, showing
from games.beesmart.state import Award, Count, State
from games.contract import Setup, places

GOAL_POTS = 10
_PAYOUTS = {2: (2,), 3: (2, 1), 4: (3, 2, 1), 5: (3, 2, 1)}


def payout(setup: Setup) -> tuple[int, ...]:
    """The pots for each paid place. It goes by who started, whoever has left since."""
    return _PAYOUTS[len(setup.starters)]


def count_round(state: State) -> Count:
    assert state.colour is not None, "Bees are counted only after a roll."
    marked = showing(state.meadow, state.colour)
    matches = [in_line(bee.tile, marked) for bee in state.bees]
    ranks = places([(len(found),) for found in matches])
    prizes = dict(enumerate(payout(state.setup), start=1))
    awards = (
        Award(bee.seat, bee.tile, found, place, prizes.get(place, 0))
        for bee, found, place in zip(state.bees, matches, ranks, strict=True)
    )
    counts = count_all(marked)
    best = max(counts)
    return Count(
        awards=tuple(sorted(awards, key=lambda award: (award.place, award.seat))),
        best_matches=best,
        best_tiles=tuple(tile for tile in TILES if counts[tile] == best),
    )
