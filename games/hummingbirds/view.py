"""What the table sees. Every viewer sees the same, since the only secret is kept from all."""

from collections import Counter
from dataclasses import asdict

from games.contract import Json
from games.hummingbirds.garden import COLOURS, FLOWERS, Colour
from games.hummingbirds.rules import OPEN_CLOCK_LIMIT_TURNS
from games.hummingbirds.state import State
from games.hummingbirds.timers import durations_ms


def view(state: State) -> Json:
    flowers: list[Json] = [
        {"colour": colour.name, "bird": bird}
        for colour, bird in zip(FLOWERS, state.birds, strict=True)
    ]
    if state.open_clock:
        garden_ms = state.clock_ms(state.since_ms)
        for flower, timer in zip(flowers, state.timers, strict=True):
            flower["elapsed_ms"] = garden_ms - timer.flipped_ms
    return {
        "variant": state.setup.options["variant"],
        "phase": _phase(state),
        "mover": state.mover,
        "flowers": flowers,
        "colours": {colour.name: _colour(state, colour) for colour in COLOURS},
        "players": [_player(state, seat) for seat in range(1, state.setup.seats + 1)],
        "turns_left": OPEN_CLOCK_LIMIT_TURNS - state.turns_played if state.open_clock else None,
        "last_lap": state.last_lap,
    }


def reveal(state: State, now_ms: int) -> Json:
    """The view with every timer out of its tube."""
    shown = view(state)
    clock_ms = state.clock_ms(0 if _phase(state) == "countdown" else now_ms)
    for flower, timer in zip(shown["flowers"], state.timers, strict=True):
        flower.update(duration_ms=timer.duration_ms, left_ms=timer.left_ms(clock_ms))
    shown["last_check"] = asdict(state.last_check) if state.last_check else None
    return shown


def _phase(state: State) -> str:
    if state.ending:
        return "over"
    return "countdown" if state.mover is None else "playing"


def _colour(state: State, colour: Colour) -> Json:
    facts: Json = {
        "printed_ms": colour.printed_ms,
        "points": colour.points,
        "supply": state.supply(colour),
    }
    if state.open_clock:
        possible = durations_ms(colour)
        facts["range_ms"] = [possible[0], possible[-1]]
    return facts


def _player(state: State, seat: int) -> Json:
    return {
        "playing": seat in state.playing,
        "score": state.score(seat),
        "tokens": dict(Counter(token.name for token in state.tokens[seat - 1])),
        "birds_in_hand": state.birds_in_hand(seat),
    }
