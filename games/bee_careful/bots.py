"""The house bots. They differ in how they judge an action, and share a human sense of timing."""

from collections.abc import Callable

from games.bee_careful.outlook import Outlook
from games.bee_careful.pieces import GROUND, HIVE, Ground
from games.bee_careful.table import READING_MS
from games.bots import Bot, Choice, Perception
from games.chance import Chance, Stream
from games.contract import Action

Policy = Callable[[Perception, Stream], Action]

EASY_ATTENTION = 0.4
"""The share of its decisions in which the easy bot looks at the board."""
GROUND_APPEAL = {Ground.BROWN: 4, Ground.SHELTER: 2, Ground.GREEN: 0, Ground.DARK: -4}
RECENT_MEMORIES = 12
"""More than one step can tell."""


def _at_random(perception: Perception, luck: Stream) -> Action:
    return luck.pick(perception.legal)


def _absent_mindedly(perception: Perception, luck: Stream) -> Action:
    attentive = luck.uniform() < EASY_ATTENTION
    return (_by_rule_of_thumb if attentive else _at_random)(perception, luck)


def _by_rule_of_thumb(perception: Perception, luck: Stream) -> Action:
    """Heads for the wheel, keeps off the cards, wastes no steps, and picks on the leader."""
    view = perception.view

    def appeal(action: Action) -> int:
        match action["type"]:
            case "move":
                flown: int = action["to"] - action["from"]
                return GROUND_APPEAL[GROUND[action["to"]]] + flown
            case "swap":
                return int(action["space"])
            case "block":
                return "skip" not in view["effects"][action["seat"] - 1]
        return 0

    return max(perception.legal, key=appeal)


def _by_outlook(perception: Perception, luck: Stream) -> Action:
    # A match that a time cap cuts short goes to the most bees in the hive.
    homing = [a for a in perception.legal if perception.view["last_lap"] and a.get("to") == HIVE]
    actions = homing or perception.legal
    if len(actions) == 1:
        return actions[0]
    return max(actions, key=Outlook.of(perception.view).action_gain)


def _delay_ms(perception: Perception, luck: Stream) -> int:
    """Waits for the wheel or the card as a person would, then thinks for part of the time left."""
    just_read = any(
        memory.at_ms == perception.since_ms and memory.facts["type"] in ("spun", "drew")
        for memory in perception.memories[-RECENT_MEMORIES:]
    )
    allowed_ms = perception.deadline_ms - perception.since_ms
    reading_ms = READING_MS if just_read and allowed_ms > READING_MS else 0
    share = luck.uniform(0.5, 0.7) if len(perception.legal) == 1 else luck.uniform(0.07, 0.14)
    return reading_ms + round((allowed_ms - reading_ms) * share)


def _bot(policy: Policy) -> Bot:
    def choose(perception: Perception, chance: Chance) -> Choice:
        luck = chance.stream(f"turn/{perception.turn}")
        return Choice(policy(perception, luck), _delay_ms(perception, luck))

    return choose


BOTS = {
    "random": _bot(_at_random),
    "easy": _bot(_absent_mindedly),
    "medium": _bot(_by_rule_of_thumb),
    "hard": _bot(_by_outlook),
}
