"""House bots. The levels share one way of thinking and differ in character."""

from dataclasses import dataclass

from games.bots import Bot, Choice, Perception, sloppiness
from games.chance import Chance, Stream
from games.contract import Action
from games.hummingbirds.garden import FLOWERS
from games.hummingbirds.hunches import hunches
from games.hummingbirds.state import CLASSIC

PASS: Action = {"type": "pass"}

HANDLING_MS = 12_000
"""Roughly what claiming a flower and checking it cost, on top of any wait."""
WORTH_MOVING = 1.5
"""A bird gives up its flower only for one that is this many times better."""
DECISIVE_POINTS = 30
CLASSIC_RHYTHM_MS = 9_000
"""Classic sand runs at one speed at every pace, so a bot plays as if a turn always lasted this."""


@dataclass(frozen=True, slots=True)
class Character:
    drift: float
    """How far off its sense of time typically is, as a share of a timer's printed time."""
    confidence: float
    """How sure it wants to be before it checks."""
    daydreams: float
    """The share of turns that it lets go by."""
    bluffs: float
    """The share of idle turns on which it hops to a rich flower that it knows is not ready."""
    blocks: float
    """How much it likes a flower that a rival has just had to give up, beyond the nectar."""
    minds_the_end: bool = False

    def __call__(self, perception: Perception, chance: Chance) -> Choice:
        whim = chance.stream(f"turn/{perception.turn}")
        form = sloppiness(chance)
        if whim.uniform() < self.daydreams * form:
            return _in_good_time(PASS, perception, whim)
        felt = hunches(perception, chance, self.drift * form)
        waits_ms = [hunch.wait_ms(self.confidence) for hunch in felt]
        return _in_good_time(self._choose(perception, waits_ms, whim), perception, whim)

    def _choose(self, perception: Perception, waits_ms: list[float], whim: Stream) -> Action:
        worth = [self._worth(perception, flower, wait) for flower, wait in enumerate(waits_ms)]
        if (coveted := _just_given_up(perception)) is not None:
            worth[coveted] *= 1 + self.blocks
        ripe = [
            action
            for action in perception.legal
            if action["type"] == "check"
            and waits_ms[action["flower"]] == 0
            and not (self.minds_the_end and _ends_in_defeat(perception, action["flower"]))
        ]
        if ripe:
            return max(ripe, key=lambda check: worth[check["flower"]])

        def gain(claim: Action) -> float:
            given_up = worth[claim["from"]] * WORTH_MOVING if "from" in claim else 0
            return float(worth[claim["flower"]] - given_up)

        claims = [action for action in perception.legal if action["type"] == "claim"]
        best = max(claims, key=gain)
        if gain(best) > 0:
            return best
        if whim.uniform() >= self.bluffs:
            return PASS
        # A bluff risks only the less useful bird, and only while it is far from paying out.
        spare = [c for c in claims if "from" in c and waits_ms[c["from"]] > HANDLING_MS]
        return max(spare, key=lambda c: (-worth[c["from"]], waits_ms[c["flower"]]), default=PASS)

    def _worth(self, perception: Perception, flower: int, wait_ms: float) -> float:
        """Points for the time that a bird would spend on the flower."""
        prize: float = FLOWERS[flower].points
        if self.minds_the_end and wait_ms < HANDLING_MS and _is_last_token(perception, flower):
            # Whoever is on this flower can end the match, or keep it from ending.
            prize = DECISIVE_POINTS
        return prize / (wait_ms + HANDLING_MS)


def _is_last_token(perception: Perception, flower: int) -> bool:
    return bool(perception.view["colours"][FLOWERS[flower].name]["supply"] == 1)


def _ends_in_defeat(perception: Perception, flower: int) -> bool:
    scores = [player["score"] * player["playing"] for player in perception.view["players"]]
    final = scores[perception.seat - 1] + FLOWERS[flower].points
    return _is_last_token(perception, flower) and final < max(scores)


def _just_given_up(perception: Perception) -> int | None:
    """The flower that a rival checked too early since this seat's last turn, and will want back."""
    for memory in reversed(perception.memories[-len(perception.view["players"]) :]):
        if memory.facts["type"] == "too_early" and memory.facts["seat"] != perception.seat:
            return int(memory.facts["flower"])
    return None


def _in_good_time(action: Action, perception: Perception, whim: Stream) -> Choice:
    """The delay is uneven, so that counting turns makes a poor clock."""
    share = whim.uniform(0.1, 0.25) if action["type"] == "pass" else whim.uniform(0.15, 0.35)
    allowed_ms = perception.deadline_ms - perception.since_ms
    rhythm_ms = CLASSIC_RHYTHM_MS if perception.view["variant"] == CLASSIC else allowed_ms
    return Choice(action, round(share * rhythm_ms))


def at_random(perception: Perception, chance: Chance) -> Choice:
    whim = chance.stream(f"turn/{perception.turn}")
    return _in_good_time(whim.pick(perception.legal), perception, whim)


BOTS: dict[str, Bot] = {
    "random": at_random,
    "easy": Character(drift=0.23, confidence=0.7, daydreams=0.28, bluffs=0.08, blocks=0),
    "medium": Character(drift=0.15, confidence=0.78, daydreams=0.13, bluffs=0.05, blocks=0.25),
    "hard": Character(
        drift=0.095, confidence=0.85, daydreams=0.02, bluffs=0.02, blocks=0.5, minds_the_end=True
    ),
}
