"""The rules of a turn for arrays of duels, with the best target always chosen.

They are the game's but for two details: a card is drawn from a full deck, and a turn may have any
number of Double Moves.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from benchmarks.lane_worth.duels import COLUMNS, JAM, NOISE, SKIP, Duels, Values
from benchmarks.lane_worth.lanes import FINISHED, Flags, Lanes, Real, Whole
from games.bee_careful.pieces import (
    BOOST_STEPS,
    CARD_EFFECTS,
    CARD_SETBACKS,
    DIE_SIDES,
    GROUND,
    HIVE,
    HOUSE,
    RETREAT_STEPS,
    WHEEL,
    Card,
    Ground,
    Twist,
    steps_for,
)

WIN_STEPS = 5
"""What winning adds to the final lead, so that a narrow win is well above a narrow loss."""
STEPS = np.array([[steps_for(side + 1, jam) for side in range(DIE_SIDES)] for jam in (False, True)])
IS_BROWN, IS_DARK = (np.array(GROUND) == ground for ground in (Ground.BROWN, Ground.DARK))


class Landing(NamedTuple):
    """A bee that has flown, and the rival's lane."""

    lifted: Whole
    space: Whole
    theirs: Whole

    def where(self, chosen: Flags) -> "Landing":
        return Landing(*(column[chosen] for column in self))


@dataclass(frozen=True)
class Turns:
    lanes: Lanes
    values: Values

    def moves(self, duels: Duels) -> tuple[Landing, Real]:
        """By duel, roll and bee: the move, and the lead to expect from it."""
        lanes, worth, costs = self.lanes, self.values.worth, self.values.costs
        origins = lanes.spaces[duels.mine][:, None]
        spaces = np.minimum(origins + STEPS[duels.my_effects[:, JAM], :, None], HIVE)
        moves = Landing(
            *np.broadcast_arrays(
                lanes.lift(duels.mine)[:, None], spaces, duels.theirs[:, None, None]
            )
        )
        legal = (origins < HIVE) & (np.diff(origins, prepend=-1) != 0)
        mine = lanes.put(moves.lifted, spaces)
        noisy = duels.my_effects[:, NOISE, None, None] > 0
        leads = worth[mine] - worth[moves.theirs] + (IS_BROWN[spaces] & noisy) * costs[NOISE]

        spins = IS_BROWN[spaces] & legal & ~noisy
        extra_turns = 2 - duels.their_effects[spins.nonzero()[0], SKIP]  # Double Move and Block.
        leads[spins] = self._mean(WHEEL, moves.where(spins)) + extra_turns * costs[SKIP] / len(
            WHEEL
        )

        draws = IS_DARK[spaces] & legal
        burdens = sum(costs[COLUMNS[effect]] for effect in CARD_EFFECTS.values())
        burdens -= costs[NOISE] * duels.my_effects[draws.nonzero()[0], NOISE]
        leads[draws] = self._mean(tuple(Card), moves.where(draws)) - burdens / len(Card)

        handed_over = duels.tempo() @ costs - costs[SKIP] + duels.my_effects[:, JAM] * costs[JAM]
        final = lanes.progress[FINISHED] + WIN_STEPS - lanes.progress[moves.theirs]
        leads = np.where(mine == FINISHED, final, leads + handed_over[:, None, None])
        return moves, np.where(legal, leads, -np.inf)

    def play(self, duels: Duels, move: Landing, luck: np.random.Generator) -> Flags:
        """Changes the duels, and tells in which of them the turn is now the other player's."""
        duels.mine = self.lanes.put(move.lifted, move.space)
        spins = IS_BROWN[move.space] & (duels.my_effects[:, NOISE] == 0)
        duels.my_effects[IS_BROWN[move.space], NOISE] = 0
        duels.my_effects[:, JAM] = 0
        results = np.where(spins, luck.choice(WHEEL, len(spins)), "")
        results = np.where(IS_DARK[move.space], luck.choice(tuple(Card), len(spins)), results)
        for result in (*Twist, *Card):
            hit = results == result
            duels.mine[hit], duels.theirs[hit] = self._after(result, move.where(hit))
        for card, effect in CARD_EFFECTS.items():
            duels.my_effects[results == card, COLUMNS[effect]] = 1
        duels.their_effects[results == Twist.BLOCK, SKIP] = 1

        turned = np.zeros(len(spins), bool)
        passing = (results != Twist.DOUBLE) & (duels.mine != FINISHED)
        while passing.any():
            duels[passing] = duels[passing].turned()
            turned ^= passing
            passing &= duels.my_effects[:, SKIP] > 0
            duels.my_effects[passing, SKIP] = 0
        return turned

    def _mean(self, results: tuple[Twist | Card, ...], landing: Landing) -> Real:
        after = (self._after(result, landing) for result in results)
        worth = self.values.worth
        return np.mean([worth[mine] - worth[theirs] for mine, theirs in after], axis=0)

    def _after(self, result: Twist | Card, landing: Landing) -> tuple[Whole, Whole]:
        """Both lanes."""
        lanes, (lifted, space, theirs) = self.lanes, landing
        mine = lanes.put(lifted, space)
        match result:
            case Twist.BOOST:
                return lanes.put(lifted, np.minimum(space + BOOST_STEPS, HIVE)), theirs
            case Twist.POLLINATION:
                at_home = lanes.spaces[mine, -1] == HOUSE
                return np.where(at_home, lanes.put(lanes.lift(mine)[:, -1], 1), mine), theirs
            case Card() if result in CARD_SETBACKS:
                return lanes.put(lifted, np.maximum(space - CARD_SETBACKS[result], 1)), theirs
            case Card.PESTICIDES:
                allowed = lanes.on_track[mine]
                options = lanes.put(lanes.lift(mine), HOUSE), theirs[:, None]
            case Twist.SWAP:
                allowed = lanes.on_track[theirs]
                traded = lanes.put(lanes.lift(theirs), space[:, None])
                options = lanes.put(lifted[:, None], lanes.spaces[theirs]), traded
            case Twist.RETREAT:
                allowed = lanes.on_track[theirs]
                back = np.maximum(lanes.spaces[theirs] - RETREAT_STEPS, 1)
                options = mine[:, None], lanes.put(lanes.lift(theirs), back)
            case Twist.PENALTY:
                track = lanes.on_track[theirs]
                allowed = track & (track.cumsum(axis=1) == track.sum(axis=1)[:, None])
                options = mine[:, None], lanes.put(lanes.lift(theirs), HOUSE)
            case _:
                return mine, theirs
        ours, rivals = np.broadcast_arrays(*options)
        leads = np.where(allowed, self.values.worth[ours] - self.values.worth[rivals], -np.inf)
        best, possible = (np.arange(len(mine)), leads.argmax(axis=1)), allowed.any(axis=1)
        return np.where(possible, ours[best], mine), np.where(possible, rivals[best], theirs)
