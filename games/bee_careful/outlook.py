"""An estimate, in steps along the lane, of what a move, a wheel face or a card is worth.

It reads only a view. The hard bot plays by it, and the review measures luck and choices with it.
"""

from dataclasses import dataclass, replace
from statistics import fmean

from games.bee_careful.pieces import (
    BOOST_STEPS,
    CARD_EFFECTS,
    CARD_SETBACKS,
    GROUND,
    HIVE,
    HOUSE,
    RETREAT_STEPS,
    WHEEL,
    Card,
    Effect,
    Ground,
    Lane,
    Twist,
    back,
    forward,
    on_track,
    shifted,
)
from games.bee_careful.state import side_of
from games.bee_careful.worth import network, worth
from games.contract import Action, Json


def _cost(effect: Effect) -> float:
    learned = network()
    return {Effect.SKIP: learned.turn, Effect.JAM: learned.jam, Effect.NOISE: learned.noise}[effect]


def _change(lane: Lane, origin: int, destination: int) -> float:
    return worth(shifted(lane, origin, destination)) - worth(lane)


@dataclass(frozen=True, slots=True)
class Rival:
    lane: Lane
    resting: bool
    threat: float
    """How much this rival's loss is our gain. The threats at a table add up to 1."""


@dataclass(frozen=True, slots=True)
class Outlook:
    """The table as the seat that must decide sees it."""

    lane: Lane
    effects: frozenset[str]
    rivals: dict[int, Rival]
    landed: int

    @classmethod
    def of(cls, view: Json) -> "Outlook":
        decision = view["decision"]
        side = side_of(decision["seat"], view["teams"])
        lanes = {
            seat: tuple(lane)
            for seat, lane in enumerate(view["bees"], 1)
            if lane and seat not in side
        }
        # Two opposing partners are one threat; lone rivals matter more the further ahead they are.
        leads = {seat: 1.0 if view["teams"] else 1.04 ** sum(lane) for seat, lane in lanes.items()}
        total = 1.0 if view["teams"] else sum(leads.values())
        return cls(
            lane=tuple(view["bees"][decision["owner"] - 1]),
            effects=frozenset(view["effects"][decision["seat"] - 1]),
            rivals={
                seat: Rival(lane, Effect.SKIP in view["effects"][seat - 1], leads[seat] / total)
                for seat, lane in lanes.items()
            },
            landed=decision["landed"] or HOUSE,
        )

    def after(self, origin: int, destination: int) -> "Outlook":
        return replace(self, lane=shifted(self.lane, origin, destination), landed=destination)

    def action_gain(self, action: Action) -> float:
        if action["type"] == "move":
            return self.move_gain(action["from"], action["to"])
        return self.target_gain(action["type"], action["seat"], action.get("space", HOUSE))

    def roll_gain(self, steps: int) -> float:
        """With the best move."""
        spaces = {space for space in self.lane if space < HIVE}
        return max(self.move_gain(space, forward(space, steps)) for space in spaces)

    def move_gain(self, origin: int, destination: int) -> float:
        landing = self.after(origin, destination).landing_gain()
        return _change(self.lane, origin, destination) + landing

    def landing_gain(self) -> float:
        """The average of what the space may bring."""
        ground = GROUND[self.landed]
        if ground is Ground.DARK:
            return fmean([self.card_gain(card) for card in Card])
        if ground is not Ground.BROWN:
            return 0.0
        if Effect.NOISE in self.effects:
            return _cost(Effect.NOISE)
        return fmean([self.twist_gain(twist) for twist in WHEEL])

    def card_gain(self, card: Card) -> float:
        if card is Card.PESTICIDES:
            return max(_change(self.lane, space, HOUSE) for space in on_track(self.lane))
        if card in CARD_SETBACKS:
            return _change(self.lane, self.landed, back(self.landed, CARD_SETBACKS[card]))
        effect = CARD_EFFECTS[card]
        return 0.0 if effect in self.effects else -_cost(effect)

    def twist_gain(self, twist: Twist) -> float:
        """With the best target."""
        match twist:
            case Twist.PASS:
                return 0.0
            case Twist.BOOST:
                return _change(self.lane, self.landed, forward(self.landed, BOOST_STEPS))
            case Twist.POLLINATION:
                return _change(self.lane, HOUSE, 1) if HOUSE in self.lane else 0.0
            case Twist.DOUBLE:
                return network().turn
            case Twist.BLOCK:
                return max(self.target_gain(twist, seat, HOUSE) for seat in self.rivals)
        among = slice(-1, None) if twist is Twist.PENALTY else slice(None)
        gains = [
            self.target_gain(twist, seat, space)
            for seat, rival in self.rivals.items()
            for space in on_track(rival.lane)[among]
        ]
        return max(gains, default=0.0)

    def target_gain(self, cause: str, seat: int, space: int) -> float:
        if cause == Card.PESTICIDES:
            return _change(self.lane, space, HOUSE)
        rival = self.rivals[seat]
        match cause:
            case Twist.BLOCK:
                return 0.0 if rival.resting else rival.threat * network().turn
            case Twist.SWAP:
                theirs = _change(rival.lane, space, self.landed)
                return _change(self.lane, self.landed, space) - rival.threat * theirs
            case Twist.RETREAT:
                return -rival.threat * _change(rival.lane, space, back(space, RETREAT_STEPS))
        return -rival.threat * _change(rival.lane, space, HOUSE)
