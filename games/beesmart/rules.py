"""The course of a round: roll, place, count, swap."""

from dataclasses import replace

from games.beesmart import race
from games.beesmart.honey import GOAL_POTS, count_round
from games.beesmart.meadow import COLOURS, FLOWERS, TILES, swapped
from games.beesmart.state import DIE_STREAM, TILES_STREAM, Phase, Search, State
from games.beesmart.view import show_count
from games.contract import Action, Alarm, Ask, Happening, Moment, Setup, Silence, Step
from games.refusal import Refusal

ROLL_MS = 3_000
PLACE_MS = 15_000
COUNT_MS = 3_000
SWAP_MS = 8_000


def start(setup: Setup) -> Step[State]:
    meadow = tuple(setup.chance.stream(TILES_STREAM).shuffled(FLOWERS))
    return _announce(State(setup, meadow, setup.starters, (0,) * setup.seats, setup.starters[0]))


def turn(state: State, seat: int | None) -> str:
    name = f"{state.round}-{state.phase}"
    if state.phase is Phase.SWAPPING:
        return f"{name}-{state.swappers[0]}"
    if state.phase is Phase.PLACING and (lost := state.lost_by(seat)):
        return f"{name}-{seat}-again-{len(lost)}"
    return name


def asks(state: State) -> tuple[Ask, ...]:
    if state.phase is Phase.SWAPPING:
        deadline_ms = state.since_ms + state.setup.paced(SWAP_MS)
        return (Ask(state.swappers[0], state.since_ms, deadline_ms, Silence.DECLINED),)
    return tuple(Ask(s.seat, s.since_ms, s.deadline_ms) for s in state.searches)


def legal(state: State, seat: int) -> list[Action]:
    if state.phase is Phase.SWAPPING and seat == state.swappers[0]:
        return [{"type": "swap"}, {"type": "pass"}]
    if any(search.seat == seat for search in state.searches):
        return [{"type": "place", "tile": tile} for tile in race.free_tiles(state, seat)]
    return []


def alarm(state: State) -> Alarm | None:
    if state.phase is Phase.ROLLING:
        return Alarm(state.since_ms + ROLL_MS, ROLL_MS)
    if state.phase is Phase.COUNTING:
        return Alarm(state.since_ms + COUNT_MS, COUNT_MS)
    if state.claims:
        return Alarm(min(claim.closes_ms for claim in state.claims))
    return None


def act(state: State, seat: int, action: Action, moment: Moment) -> Step[State]:
    if state.phase is Phase.PLACING:
        return race.place(state, seat, action, moment)
    if action == {"type": "pass"}:
        return lapse(state, seat, moment.now_ms)
    first, second = _tiles_to_swap(action)
    state = replace(state, meadow=swapped(state.meadow, first, second))
    told = Happening.public("swapped", seat=seat, tiles=[first, second])
    return _after((told,), _offer_swap(state, state.swappers[1:], moment.now_ms))


def lapse(state: State, seat: int, now_ms: int) -> Step[State]:
    if state.phase is Phase.PLACING:
        return _count_if_settled(race.stop_search(state, seat), now_ms)
    told = Happening.public("passed", seat=seat)
    return _after((told,), _offer_swap(state, state.swappers[1:], now_ms))


def wake(state: State, now_ms: int) -> Step[State]:
    if state.phase is Phase.ROLLING:
        return _roll(state, now_ms)
    if state.phase is Phase.COUNTING:
        if state.capped or max(state.pots) >= GOAL_POTS:
            return Step(_end(state))
        state = replace(state, colour=None, bees=(), count=None)
        return _offer_swap(state, state.clockwise_from(state.roller), now_ms)
    state, landed = race.close_claims(state, now_ms)
    return _after(landed, _count_if_settled(state, now_ms))


def leave(state: State, seat: int, now_ms: int) -> Step[State]:
    was_swapping = state.phase is Phase.SWAPPING and seat == state.swappers[0]
    state = replace(
        race.remove_bee(state, seat),
        playing=tuple(other for other in state.playing if other != seat),
        swappers=tuple(other for other in state.swappers if other != seat),
    )
    if not state.playing:
        return Step(_end(state))
    if was_swapping:
        return _offer_swap(state, state.swappers, now_ms)
    if state.phase is Phase.PLACING:
        return _count_if_settled(state, now_ms)
    return Step(state)


def cap(state: State) -> Step[State]:
    state = replace(state, capped=True)
    # Swaps only prepare the next round, and there will be none.
    return Step(_end(state) if state.phase is Phase.SWAPPING else state)


def _announce(state: State) -> Step[State]:
    return Step(state, (Happening.public("round", round=state.round, roller=state.roller),))


def _roll(state: State, now_ms: int) -> Step[State]:
    colour = COLOURS[state.setup.chance.draw(DIE_STREAM, state.round - 1, len(COLOURS))]
    deadline_ms = now_ms + state.setup.paced(PLACE_MS)
    state = replace(
        state,
        phase=Phase.PLACING,
        since_ms=now_ms,
        colour=colour,
        searches=tuple(Search(seat, now_ms, deadline_ms) for seat in state.playing),
    )
    return Step(state, (Happening.public("rolled", round=state.round, colour=colour),))


def _count_if_settled(state: State, now_ms: int) -> Step[State]:
    if state.searches or state.claims:
        return Step(state)
    count = count_round(state)
    won = {award.seat: award.pots for award in count.awards}
    state = replace(
        state,
        phase=Phase.COUNTING,
        since_ms=now_ms,
        pots=tuple(pots + won.get(seat, 0) for seat, pots in enumerate(state.pots, start=1)),
        losses=(),
        count=count,
    )
    return Step(state, (Happening.public("counted", round=state.round, **show_count(count)),))


def _tiles_to_swap(action: Action) -> tuple[int, int]:
    tiles = action.get("tiles")
    if (
        action == {"type": "swap", "tiles": tiles}
        and isinstance(tiles, list)
        and all(type(tile) is int and tile in TILES for tile in tiles)
        and len(tiles) == len(set(tiles)) == 2
    ):
        return tiles[0], tiles[1]
    raise Refusal("illegal", f"Swap two different tiles, from 0 to {TILES[-1]}, or pass.")


def _offer_swap(state: State, swappers: tuple[int, ...], now_ms: int) -> Step[State]:
    """Asks the first of `swappers`, or starts the next round if there is none."""
    state = replace(state, phase=Phase.SWAPPING, since_ms=now_ms, swappers=swappers)
    if swappers:
        return Step(state)
    roller = state.clockwise_from(state.roller + 1)[0]
    return _announce(replace(state, phase=Phase.ROLLING, round=state.round + 1, roller=roller))


def _end(state: State) -> State:
    return replace(state, phase=Phase.OVER, swappers=())


def _after(happened: tuple[Happening, ...], step: Step[State]) -> Step[State]:
    return Step(step.state, happened + step.happened)
