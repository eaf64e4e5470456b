"""What each viewer is shown. An open claim and a lost race are known to their own seat alone."""

from games.beesmart.honey import GOAL_POTS, payout
from games.beesmart.state import Count, State
from games.contract import Json


def view(state: State, seat: int | None) -> Json:
    return {
        "phase": state.phase.value,
        "round": state.round,
        "last_round": state.capped,
        "roller": state.roller,
        "playing": list(state.playing),
        "pots": list(state.pots),
        "goal": GOAL_POTS,
        "payout": list(payout(state.setup)),
        "tiles": [list(flower) for flower in state.meadow],
        "colour": state.colour,
        "bees": [{"seat": bee.seat, "tile": bee.tile} for bee in state.bees],
        "claims": [{"seat": seat, "tile": c.tile} for c in state.claims if c.seat == seat],
        "lost": state.lost_by(seat),
        "count": show_count(state.count) if state.count else None,
        "swappers": list(state.swappers),
    }


def reveal(state: State) -> Json:
    claims = [{"seat": claim.seat, "tile": claim.tile} for claim in state.claims]
    return view(state, None) | {"claims": claims}


def show_count(count: Count) -> Json:
    return {
        "awards": [
            {
                "seat": award.seat,
                "tile": award.tile,
                "matches": list(award.matches),
                "place": award.place,
                "pots": award.pots,
            }
            for award in count.awards
        ],
        "best_matches": count.best_matches,
        "best_tiles": list(count.best_tiles),
    }
