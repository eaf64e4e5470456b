"""How a match of Hummingbirds starts, moves on and ends."""

from dataclasses import replace
from typing import TypeVar

from games.contract import Action, Alarm, Ask, Happening, Setup, Silence, Step
from games.hummingbirds.garden import COLOURS, FLOWERS
from games.hummingbirds.state import OPEN_CLOCK, Check, Ending, State
from games.hummingbirds.timers import drawn_timer, printed_timer, timer_with_head_start

T = TypeVar("T")

START_COUNTDOWN_MS = 3_000
CLASSIC_TURN_MS = 7_000
OPEN_CLOCK_TURN_MS = 8_000
CLASSIC_LIMIT_MS = 15 * 60_000
OPEN_CLOCK_LIMIT_TURNS = 240


def start(setup: Setup) -> Step[State]:
    flowers = range(len(FLOWERS))
    if setup.options["variant"] == OPEN_CLOCK:
        timers = tuple(timer_with_head_start(setup.chance, flower) for flower in flowers)
    else:
        timers = tuple(printed_timer(flower, 0) for flower in flowers)
    birds = (None,) * len(FLOWERS)
    return Step(State(setup, setup.starters, timers, birds, tokens=((),) * setup.seats))


def asks(state: State) -> tuple[Ask, ...]:
    if state.mover is None:
        return ()
    allowed_ms = state.setup.paced(OPEN_CLOCK_TURN_MS if state.open_clock else CLASSIC_TURN_MS)
    return (Ask(state.mover, state.since_ms, state.since_ms + allowed_ms, Silence.WAITED),)


def alarm(state: State) -> Alarm | None:
    if state.ending:
        return None
    if state.mover is None:
        return Alarm(START_COUNTDOWN_MS, countdown_ms=START_COUNTDOWN_MS)
    # Seeing this one run down would be seeing the match clock, so it has no countdown.
    return None if state.open_clock else Alarm(state.opened_ms + CLASSIC_LIMIT_MS)


def legal(state: State, seat: int) -> list[Action]:
    if seat != state.mover:
        return []
    free = [flower for flower, bird in enumerate(state.birds) if bird is None]
    held = [flower for flower, bird in enumerate(state.birds) if bird == seat]
    actions: list[Action] = [{"type": "pass"}]
    actions += ({"type": "check", "flower": flower} for flower in held)
    if state.birds_in_hand(seat):
        actions += ({"type": "claim", "flower": flower} for flower in free)
    actions += ({"type": "claim", "flower": to, "from": source} for source in held for to in free)
    return actions


def wake(state: State, now_ms: int) -> Step[State]:
    if state.mover is not None:
        return _close(state, Ending.TIME_LIMIT)
    if not state.open_clock:
        timers = tuple(replace(timer, flipped_ms=now_ms) for timer in state.timers)
        state = replace(state, timers=timers)
    state = replace(state, mover=state.playing[0], since_ms=now_ms, opened_ms=now_ms)
    return Step(state, (Happening.public("opened"),))


def play(state: State, seat: int, action: Action, now_ms: int, arrived_ms: int) -> Step[State]:
    """Plays a legal action."""
    limit = alarm(state)
    if limit and arrived_ms >= limit.at_ms:
        # The result must not depend on how promptly the alarm is answered.
        return _close(state, Ending.TIME_LIMIT)
    state = replace(state, turns_played=state.turns_played + 1)
    if action["type"] == "claim":
        state, happening = _claim(state, seat, action["flower"], action.get("from"))
    elif action["type"] == "check":
        state, happening = _check(state, seat, action["flower"], state.clock_ms(now_ms))
    else:
        happening = Happening.public("passed", seat=seat)
    state, afterwards = _next_turn(state, seat, now_ms)
    return Step(state, (happening, *afterwards))


def leave(state: State, seat: int, now_ms: int) -> Step[State]:
    state = replace(
        state,
        playing=tuple(other for other in state.playing if other != seat),
        birds=tuple(None if bird == seat else bird for bird in state.birds),
    )
    return _next_turn(state, seat, now_ms) if seat == state.mover else Step(state)


def _claim(state: State, seat: int, flower: int, source: int | None) -> tuple[State, Happening]:
    birds = state.birds if source is None else _put(state.birds, source, None)
    facts = {"seat": seat, "flower": flower, "colour": FLOWERS[flower].name, "from": source}
    return replace(state, birds=_put(birds, flower, seat)), Happening.public("claimed", **facts)


def _check(state: State, seat: int, flower: int, clock_ms: int) -> tuple[State, Happening]:
    check = Check(seat, flower, late_ms=-state.timers[flower].left_ms(clock_ms))
    state = replace(state, birds=_put(state.birds, flower, None), last_check=check)
    outcome = _collect if check.late_ms >= 0 else _penalize
    return outcome(state, seat, flower, clock_ms)


def _collect(state: State, seat: int, flower: int, clock_ms: int) -> tuple[State, Happening]:
    colour = FLOWERS[flower]
    flips = state.timers[flower].flips + 1
    if state.open_clock:
        timer = drawn_timer(state.setup.chance, flower, clock_ms, flips)
    else:
        timer = printed_timer(flower, clock_ms, flips)
    held = tuple(sorted((*state.tokens[seat - 1], colour), key=COLOURS.index))
    state = replace(
        state, timers=_put(state.timers, flower, timer), tokens=_put(state.tokens, seat - 1, held)
    )
    return state, Happening.public(
        "collected", seat=seat, flower=flower, colour=colour.name, points=colour.points
    )


def _penalize(state: State, seat: int, flower: int, clock_ms: int) -> tuple[State, Happening]:
    held = state.tokens[seat - 1]
    return replace(state, tokens=_put(state.tokens, seat - 1, held[1:])), Happening.public(
        "too_early",
        seat=seat,
        flower=flower,
        colour=FLOWERS[flower].name,
        quarters_left=None if state.open_clock else state.timers[flower].quarters_left(clock_ms),
        returned=held[0].name if held else None,
    )


def _next_turn(state: State, after_seat: int, now_ms: int) -> Step[State]:
    if not all(state.supply(colour) for colour in COLOURS):
        return _close(state, Ending.LAST_TOKEN)
    if state.open_clock and state.turns_played >= OPEN_CLOCK_LIMIT_TURNS:
        return _close(state, Ending.TURN_LIMIT)
    rest_of_lap = [seat for seat in state.playing if seat > after_seat]
    upcoming = rest_of_lap if rest_of_lap or state.last_lap else state.playing
    if not upcoming:
        return _close(state, Ending.LAST_LAP)
    return Step(replace(state, mover=upcoming[0], since_ms=now_ms))


def _close(state: State, ending: Ending) -> Step[State]:
    closed = Happening.public("closed", ending=ending.value)
    return Step(replace(state, mover=None, ending=ending), (closed,))


def _put(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])
