"""Models of a newcomer and of a strong player. Their figures are guesses, not measurements."""

from dataclasses import dataclass

from games.bee_careful.pieces import GROUND, Ground
from games.beesmart.meadow import COLUMNS, TILES, count_all, showing
from games.bots import Bot, Choice, Perception
from games.chance import Chance
from games.contract import Action
from games.hummingbirds.bots import Character
from games.hummingbirds.garden import FLOWERS
from games.hummingbirds.hunches import hunches

PASS: Action = {"type": "pass"}


@dataclass(frozen=True, slots=True)
class Searcher:
    """Plays BeeSmart by finding the row that looks fullest, and counting some of its tiles."""

    rows: int
    tiles: int
    overlooks: float
    search_ms: tuple[int, int]

    def __call__(self, seen: Perception, chance: Chance) -> Choice:
        if seen.view["colour"] is None:
            return Choice(PASS, 2_000)
        eye = chance.stream(str(seen.view["round"]))
        flowers = showing(seen.view["tiles"], seen.view["colour"])
        noticed = [tile for tile in flowers if eye.uniform() >= self.overlooks]
        rows = [tile // COLUMNS for tile in noticed]
        fullest = sorted(dict.fromkeys(rows), key=rows.count, reverse=True)[: self.rows]
        free = {action["tile"] for action in seen.legal}
        tiles = [tile for tile in eye.shuffled(TILES) if tile in free]
        counted = sorted(tiles, key=lambda tile: tile // COLUMNS not in fullest)[: self.tiles]
        best = max(counted, key=count_all(noticed).__getitem__)
        delay_ms = 1_500 if seen.view["lost"] else round(eye.uniform(*self.search_ms))
        return Choice({"type": "place", "tile": best}, delay_ms)


def new_to_bee_careful(seen: Perception, chance: Chance) -> Choice:
    """Keeps off the cards, and otherwise takes the first action: the leading bee, or rival."""
    safe = [action for action in seen.legal if GROUND[action.get("to", 0)] is not Ground.DARK]
    return Choice((safe or seen.legal)[0], 1_000)


def new_to_hummingbirds(seen: Perception, chance: Chance) -> Choice:
    """Is 25% off about time, checks as soon as it seems right, and never moves a bird."""
    whim = chance.stream(seen.turn)
    waits_ms = [hunch.wait_ms(0.6) for hunch in hunches(seen, chance, drift=0.25)]
    checks = [a for a in seen.legal if a["type"] == "check" and not waits_ms[a["flower"]]]
    claims = [a for a in seen.legal if a["type"] == "claim" and "from" not in a]
    claims.sort(key=lambda a: (max(waits_ms[a["flower"]], 20_000), -FLOWERS[a["flower"]].points))
    action = PASS if whim.uniform() < 0.1 else (*checks, *claims, PASS)[0]
    return Choice(action, round(whim.uniform(2_000, 4_000)))


NEWCOMERS: dict[str, Bot] = {
    "bee-careful": new_to_bee_careful,
    "beesmart": Searcher(rows=1, tiles=2, overlooks=0.25, search_ms=(7_000, 12_000)),
    "hummingbirds": new_to_hummingbirds,
}
STRONG_PLAYERS: dict[str, Bot] = {
    "beesmart": Searcher(rows=2, tiles=12, overlooks=0.05, search_ms=(3_500, 6_500)),
    "hummingbirds": Character(
        drift=0.07, confidence=0.85, daydreams=0, bluffs=0, blocks=0.5, minds_the_end=True
    ),
}
