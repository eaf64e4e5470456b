"""A bot's idea of when each timer runs out, from nothing but what its seat was told."""

from functools import lru_cache
from typing import NamedTuple

from games.bots import Memory, Perception
from games.chance import Chance
from games.hummingbirds.garden import FLOWERS
from games.hummingbirds.timers import TICK_MS, durations_ms


class Hunch(NamedTuple):
    """The bot takes the timer to run out at any time between these two, counted from now."""

    soonest_ms: float
    latest_ms: float

    def wait_ms(self, confidence: float) -> float:
        """How long until the bot is this sure that there is nectar."""
        return max(0.0, self.soonest_ms + confidence * (self.latest_ms - self.soonest_ms))


def hunches(perception: Perception, chance: Chance, drift: float) -> list[Hunch]:
    """One for each flower. `drift` is the bot's typical error, as a share of the printed time."""
    if perception.view["turns_left"] is not None:
        return [_read(perception, chance, flower, drift) for flower in range(len(FLOWERS))]
    flips: dict[int, Memory] = {}
    glimpses: dict[int, Memory] = {}
    for memory in perception.memories:
        kind = memory.facts["type"]
        if kind == "passed":
            continue
        if kind == "opened":
            flips = dict.fromkeys(range(len(FLOWERS)), memory)
        elif kind == "collected":
            flips[memory.facts["flower"]] = memory
            glimpses.pop(memory.facts["flower"], None)
        elif kind == "too_early":
            glimpses[memory.facts["flower"]] = memory
    return [
        _feel(perception.since_ms, chance, flower, drift, flip, glimpses.get(flower))
        for flower, flip in flips.items()
    ]


def _feel(
    now_ms: int, chance: Chance, flower: int, drift: float, flip: Memory, glimpse: Memory | None
) -> Hunch:
    """Each run of a timer feels longer or shorter than it is, until a glimpse corrects that."""
    printed_ms = FLOWERS[flower].printed_ms
    error = drift * _error(chance, flower, flip.at_ms)
    felt_ms, doubt_ms = flip.at_ms + printed_ms * (1 + error), 2 * drift * printed_ms
    soonest_ms, latest_ms = felt_ms - doubt_ms, felt_ms + doubt_ms
    if glimpse:
        at_most_ms = glimpse.at_ms + glimpse.facts["quarters_left"] * printed_ms / 4
        soonest_ms = max(soonest_ms, at_most_ms - printed_ms / 4)
        latest_ms = min(latest_ms, at_most_ms)
        if latest_ms <= soonest_ms:
            soonest_ms, latest_ms = at_most_ms - printed_ms / 4, at_most_ms
    return Hunch(soonest_ms - now_ms, latest_ms - now_ms)


def _read(perception: Perception, chance: Chance, flower: int, drift: float) -> Hunch:
    """The elapsed time is on show, so what is left to get wrong is the arithmetic."""
    colour = FLOWERS[flower]
    elapsed_ms = perception.view["flowers"][flower]["elapsed_ms"] + TICK_MS
    flipped = elapsed_ms + perception.view["turns_left"] * TICK_MS
    error_ms = drift * _error(chance, flower, flipped) * colour.printed_ms
    possible = durations_ms(colour)
    return Hunch(possible[0] - elapsed_ms + error_ms, possible[-1] - elapsed_ms + error_ms)


@lru_cache(maxsize=2**12)
def _error(chance: Chance, flower: int, run: int) -> float:
    """In standard deviations. It stays the same for one run of a timer."""
    return chance.stream(f"error/{flower}/{run}").normal()
