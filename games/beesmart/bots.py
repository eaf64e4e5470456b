"""House bots that search as people do: slowly, over part of the meadow, overlooking flowers."""

from collections.abc import Mapping
from dataclasses import dataclass

from games.beesmart.meadow import COLOURS, TILES, Meadow, count_all, showing, swapped
from games.beesmart.state import Phase
from games.bots import Bot, Choice, Perception, sloppiness
from games.chance import Chance, Stream
from games.contract import Action

_SECOND_LOOK_MS = (600, 1_500)
_SWAP_SHARE = (0.15, 0.35)
_LATEST_SHARE = (0.7, 0.9)
"""However far its search has got, a bot places by then."""
_PETALS_MISSED = 0.25
"""How often petals are overlooked, beside a centre."""


@dataclass(frozen=True, slots=True)
class Forager:
    search_ms: tuple[int, int]
    """The least and the most that it likes to search for. A fast pace can cut that short."""
    tile_ms: int
    """How long it takes to size up one tile."""
    overlooks: float
    """The chance of not noticing a flower that shows the colour only in its centre."""
    swaps_weighed: int

    def __call__(self, seen: Perception, chance: Chance) -> Choice:
        meadow = tuple((petals, centre) for petals, centre in seen.view["tiles"])
        luck = chance.stream(seen.turn)
        if seen.view["phase"] == Phase.SWAPPING:
            return Choice(self._swap(seen, meadow, luck), _share_of_time(seen, _SWAP_SHARE, luck))
        # One impression lasts the round, so a bot that is beaten to a tile takes its runner-up.
        eye = chance.stream(f"impression/{seen.view['round']}")
        allowed_ms = seen.deadline_ms - _rolled_ms(seen)
        search_ms = min(eye.uniform(*self.search_ms), allowed_ms * eye.uniform(*_LATEST_SHARE))
        ranked = self._rank(meadow, seen.view["colour"], search_ms, sloppiness(chance), eye)
        free = {action["tile"] for action in seen.legal}
        tile = next(tile for tile in ranked if tile in free)
        delay_ms = luck.uniform(*_SECOND_LOOK_MS) if seen.view["lost"] else search_ms
        return Choice({"type": "place", "tile": tile}, round(delay_ms))

    def _rank(
        self, meadow: Meadow, colour: str, search_ms: float, form: float, eye: Stream
    ) -> list[int]:
        """Every tile, the most promising first."""
        noticed = [
            tile
            for tile in showing(meadow, colour)
            if eye.uniform()
            >= self.overlooks * form * (_PETALS_MISSED if meadow[tile][0] == colour else 1)
        ]
        counts = count_all(noticed)
        tiles = eye.shuffled(TILES)
        weighed = round(search_ms / (self.tile_ms * form))
        return sorted(tiles[:weighed], key=lambda tile: -counts[tile]) + tiles[weighed:]

    def _swap(self, seen: Perception, meadow: Meadow, luck: Stream) -> Action:
        """A leader wants ties, which keep a lead. Anyone else wants one clear best tile."""
        pots = {seat: seen.view["pots"][seat - 1] for seat in seen.view["playing"]}
        own = pots.pop(seen.seat)
        aim = -1 if own > max(pots.values(), default=0) else 1
        action: Action = {"type": "pass"}
        to_beat = aim * _sharpness(meadow)
        for _ in range(self.swaps_weighed):
            tiles = _two_tiles(luck)
            merit = aim * _sharpness(swapped(meadow, *tiles))
            if merit > to_beat:
                action, to_beat = {"type": "swap", "tiles": tiles}, merit
        return action


def play_at_random(seen: Perception, chance: Chance) -> Choice:
    luck = chance.stream(seen.turn)
    action = luck.pick(seen.legal)
    if action["type"] == "swap":
        action = {"type": "swap", "tiles": _two_tiles(luck)}
    return Choice(action, _share_of_time(seen, (0.15, 0.5), luck))


def _rolled_ms(seen: Perception) -> int:
    """A seat that lost a race is asked anew, but has been searching since the roll."""
    rolls = (told.at_ms for told in reversed(seen.memories) if told.facts["type"] == "rolled")
    return next(rolls, seen.since_ms)


def _sharpness(meadow: Meadow) -> int:
    """Higher when fewer tiles tie for the best count, over the six colours."""
    all_counts = (count_all(showing(meadow, colour)) for colour in COLOURS)
    return sum(60 // counts.count(max(counts)) for counts in all_counts)


def _two_tiles(luck: Stream) -> list[int]:
    first = luck.pick(TILES)
    return [first, (first + 1 + luck.below(len(TILES) - 1)) % len(TILES)]


def _share_of_time(seen: Perception, share: tuple[float, float], luck: Stream) -> int:
    return round((seen.deadline_ms - seen.since_ms) * luck.uniform(*share))


BOTS: Mapping[str, Bot] = {
    "random": play_at_random,
    "easy": Forager(search_ms=(5_000, 9_000), tile_ms=1_200, overlooks=0.38, swaps_weighed=1),
    "medium": Forager(search_ms=(4_200, 7_800), tile_ms=530, overlooks=0.23, swaps_weighed=4),
    "hard": Forager(search_ms=(3_500, 6_500), tile_ms=280, overlooks=0.13, swaps_weighed=12),
}
