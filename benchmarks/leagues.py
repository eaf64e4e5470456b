"""Made-up leagues whose true skills are known, for judging the ratings' fit."""

import math
from dataclasses import dataclass
from itertools import combinations
from random import Random

from games.contract import places
from tournaments.ratings.formula import DAY_MS, outcome
from tournaments.ratings.history import Contest, Prediction


@dataclass(frozen=True, slots=True)
class League:
    """Skills are in units of the luck in one player's performance."""

    matches: int = 3000
    players: int = 100
    seats: tuple[int, int] = (2, 8)
    spread: float = 0.8
    days: int = 1000
    drift: float = 0.01
    """Of each skill, in a day."""
    turnover: float = 0.02
    """The chance that a newcomer takes someone's place before a match."""
    weakness: float = 0.0
    """How far newcomers are below the first players."""
    learning: float = 0.0
    """How much of that they make up with practice."""
    choosiness: int = 1
    """A table is the closest in skill among this many times as many players."""
    regions: int = 1
    """Nine matches in ten are within one. Each has a level, which all its players share."""
    mishaps: float = 0.0
    """The chance of coming last whatever one's skill."""
    grain: float = 1e-9
    """Performances are rounded to this, which makes ties."""


def play(league: League, seed: int) -> tuple[list[Contest[int]], list[Prediction]]:
    """The matches, and the predictions of an oracle who knows every skill."""
    lot = Random(seed)
    levels = [
        league.spread * (2 * region + 1 - league.regions) / league.regions
        for region in range(league.regions)
    ]
    skills = [lot.gauss(levels[at % league.regions], league.spread) for at in range(league.players)]
    to_learn, seen = [0.0] * league.players, [0.0] * league.players
    active = list(range(league.players))
    keenness = [lot.lognormvariate(0, 0.8) for _ in active]
    contests: list[Contest[int]] = []
    oracle = []
    for number in range(league.matches):
        day = number * league.days / league.matches
        if lot.random() < league.turnover:
            active[lot.randrange(league.players)] = len(skills)
            skills.append(lot.gauss(-league.weakness, league.spread))
            to_learn.append(league.learning)
            seen.append(day)
        size = lot.randint(*league.seats)
        queue = sorted(range(league.players), key=lambda at: lot.expovariate(keenness[at]))
        if league.regions > 1 and lot.random() < 0.9:
            queue = [at for at in queue if (at - queue[0]) % league.regions == 0]
        waiting = [active[at] for at in queue[: size * league.choosiness]]
        table = sorted(waiting, key=lambda one: abs(skills[one] - skills[waiting[0]]))[:size]
        for one in table:
            skills[one] += lot.gauss(0, league.drift * math.sqrt(day - seen[one]))
            skills[one] += to_learn[one] / 10
            to_learn[one], seen[one] = to_learn[one] * 0.9, day
        order = places([(_perform(skills[one], league, lot),) for one in table])
        contests.append(Contest(round(day * DAY_MS), [(one,) for one in table], order))
        for i, j in combinations(range(size), 2):
            edge = math.erf((skills[table[i]] - skills[table[j]]) / 2) * (1 - league.mishaps) ** 2
            oracle.append(Prediction(number, i, j, (1 + edge) / 2, outcome(order[i], order[j])))
    return contests, oracle


def _perform(skill: float, league: League, lot: Random) -> int:
    performance = lot.gauss(-100 if lot.random() < league.mishaps else skill, 1)
    return round(performance / league.grain)


LEAGUES = {
    "Duels with ties": League(seats=(2, 2), matches=5000, grain=0.8),
    "Tables of 2 to 8": League(),
    "Much luck, tables of 4": League(seats=(4, 4), spread=0.2, drift=0.002),
    "Nearly all luck, duels": League(seats=(2, 2), spread=0.1, drift=0),
    "Little luck": League(spread=2.5, seats=(2, 4)),
    "Races of 20, with mishaps": League(400, 24, (20, 20), 1.2, 5000, 0.02, 0.3, 0.7, mishaps=0.15),
    "Drifting skill": League(drift=0.05, seats=(2, 5)),
    "Weak newcomers": League(turnover=0.3, weakness=0.8, spread=0.5, seats=(3, 5)),
    "Newcomers who learn": League(turnover=0.2, weakness=1, learning=1, spread=0.5, seats=(3, 5)),
    "Matched by skill": League(players=200, choosiness=4, turnover=0.1, seats=(2, 4)),
    "Regions that seldom meet": League(
        8000, 150, (2, 2), 1, 6000, 0.007, 0.003, 1, regions=5, grain=0.9
    ),
    "60 matches": League(60, 12, (2, 5), 0.6, 100),
    "150 matches, much luck": League(150, 20, (3, 5), 0.25, 200),
}
