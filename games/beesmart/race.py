"""Placing the bees: a race that a slow connection does not lose.

A claim is dated back by its player's lag, and stays open until any rival claim that was made
before it has had time to arrive.
"""

from dataclasses import replace

from games.beesmart.meadow import TILES
from games.beesmart.state import Claim, Search, Spot, State
from games.contract import MAX_LAG_MS, Action, Happening, Moment, Step
from games.refusal import Refusal

COMMIT_GRACE_MS = 100
OPEN_MS = MAX_LAG_MS + COMMIT_GRACE_MS
RETRY_MS = 2_000


def free_tiles(state: State, seat: int) -> list[int]:
    """The tiles that the seat does not know to be taken."""
    taken = {bee.tile for bee in state.bees}.union(state.lost_by(seat))
    return [tile for tile in TILES if tile not in taken]


def place(state: State, seat: int, action: Action, moment: Moment) -> Step[State]:
    tile = action.get("tile")
    if action != {"type": "place", "tile": tile} or type(tile) is not int or tile not in TILES:
        raise Refusal("illegal", f"Place your bee on one of the tiles, from 0 to {TILES[-1]}.")
    if tile not in free_tiles(state, seat):
        raise Refusal("tile_taken", "Another bee got to that flower first. Choose another.")

    search = next(search for search in state.searches if search.seat == seat)
    claim = Claim(search, tile, moment.arrived_ms - moment.lag_ms, moment.arrived_ms + OPEN_MS)
    rival = next((other for other in state.claims if other.tile == tile), None)
    state = replace(stop_search(state, seat), claims=(*state.claims, claim))
    if rival is None:
        return Step(state)
    return _displace(state, rival if claim.made_ms < rival.made_ms else claim, moment.now_ms)


def _displace(state: State, loser: Claim, now_ms: int) -> Step[State]:
    retry = Search(loser.seat, now_ms, max(loser.search.deadline_ms, now_ms + RETRY_MS))
    state = replace(
        state,
        claims=tuple(claim for claim in state.claims if claim is not loser),
        searches=tuple(sorted((*state.searches, retry), key=lambda search: search.seat)),
        losses=(*state.losses, Spot(loser.seat, loser.tile)),
    )
    return Step(state, (Happening.private(loser.seat, "displaced", tile=loser.tile),))


def close_claims(state: State, now_ms: int) -> Step[State]:
    """Lands the bee of every claim whose time is up."""
    landed = [Spot(claim.seat, claim.tile) for claim in state.claims if claim.closes_ms <= now_ms]
    state = replace(
        state,
        claims=tuple(claim for claim in state.claims if claim.closes_ms > now_ms),
        bees=(*state.bees, *landed),
    )
    return Step(state, tuple(Happening.public("placed", seat=b.seat, tile=b.tile) for b in landed))


def stop_search(state: State, seat: int) -> State:
    return replace(state, searches=tuple(s for s in state.searches if s.seat != seat))


def remove_bee(state: State, seat: int) -> State:
    return replace(
        stop_search(state, seat),
        claims=tuple(claim for claim in state.claims if claim.seat != seat),
        bees=tuple(bee for bee in state.bees if bee.seat != seat),
    )
