"""Luck against choices: how much of each player's match came from which."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean

from games.bee_careful.outlook import Outlook
from games.bee_careful.pieces import DIE_SIDES, HIVE, HOUSE, WHEEL, Card, Twist, steps_for
from games.bee_careful.state import State
from games.bee_careful.table import DECK_STREAM, FULL_DECK, die_stream, wheel_stream
from games.bee_careful.view import actions, view
from games.contract import Frame, Json
from games.review import Draw, Review, Row, Section, Who

MOMENTS_SHOWN = 5
NOTABLE_STEPS = 1.0
SOURCES = ("die", "wheel", "card", "choice")
NAMES = {
    Twist.SWAP: "Territory Swap",
    Twist.PASS: "Pass",
    Twist.RETREAT: "Forced Retreat",
    Twist.PENALTY: "Penalty",
    Twist.BOOST: "Energy Boost",
    Twist.POLLINATION: "Collaborative Pollination",
    Twist.DOUBLE: "Double Move",
    Twist.BLOCK: "Block",
    Card.GENTRIFICATION: "Human Gentrification",
    Card.HEAT_WAVE: "Heat Wave",
    Card.RAINY_DAY: "Rainy Day",
    Card.PESTICIDES: "Pesticides",
    Card.TRAFFIC_JAM: "Traffic Jam",
    Card.CONSTRUCTION: "Construction Pollution",
    Card.NOISE: "Noise Pollution",
}


@dataclass(frozen=True, slots=True)
class Swing:
    """Steps gained against the average roll, spin or card, or lost against the best choice."""

    seq: int
    turn: int
    seat: int
    source: str
    steps: float
    account: str


def review(frames: Sequence[Frame[State]]) -> Review:
    swings = [swing for before, frame in pairwise(frames) for swing in _swings(before, frame)]
    sections = (
        _totals(frames[0].state.setup.starters, swings),
        _largest(
            "Turns of fortune",
            "The spins and cards that were furthest above or below an average one, in steps.",
            [swing for swing in swings if swing.source in ("wheel", "card")],
        ),
        _largest(
            "Second thoughts",
            "The choices that the hard bot would most like to take back, in steps.",
            [swing for swing in swings if swing.source == "choice"],
        ),
    )
    return Review(tuple(section for section in sections if section.rows), tuple(_draws(frames)))


def _totals(seats: Sequence[int], swings: Sequence[Swing]) -> Section:
    def row(seat: int) -> Row:
        totals = [
            sum(swing.steps for swing in swings if (swing.seat, swing.source) == (seat, source))
            for source in SOURCES
        ]
        return Row((Who(seat), *map(_signed, totals)))

    return Section(
        title="Luck against choices",
        note="Estimates, in steps along the lane. Die, wheel and cards are measured against average"
        " luck; choices against the hard bot's, so 0 is the best there is.",
        columns=("Player", "Die", "Wheel", "Cards", "Choices"),
        rows=tuple(row(seat) for seat in seats),
    )


def _largest(title: str, note: str, swings: Sequence[Swing]) -> Section:
    notable = [swing for swing in swings if abs(swing.steps) >= NOTABLE_STEPS]
    largest = sorted(notable, key=lambda swing: -abs(swing.steps))[:MOMENTS_SHOWN]
    rows = tuple(
        Row((swing.turn, Who(swing.seat), swing.account, _signed(swing.steps)), swing.seq)
        for swing in sorted(largest, key=lambda swing: swing.seq)
    )
    return Section(title, note, ("Turn", "Player", "What happened", "Steps"), rows)


def _signed(steps: float) -> str:
    return f"{round(steps):+d}" if round(steps) else "0"


def _swings(before: Frame[State], frame: Frame[State]) -> Iterator[Swing]:
    told = [happening.facts for happening in frame.happened]
    played = next((facts for facts in told if facts["type"] in ("moved", "blocked")), None)
    decision, turn = before.state.decision, before.state.turn
    if played is None or decision is None:
        return

    def swing(source: str, steps: float, account: str, seq: int = frame.seq) -> Swing:
        return Swing(seq, turn.number, turn.seat, source, steps, account)

    outlook = Outlook.of(view(before.state))
    legal = actions(before.state)
    chosen = legal[decision.picks.index((played["seat"], played.get("from", HOUSE)))]
    best = max(legal, key=outlook.action_gain)
    lost = outlook.action_gain(chosen) - outlook.action_gain(best)
    yield swing("choice", lost, f"Chose {_phrase(chosen)}, not {_phrase(best)}", before.seq)
    if decision.cause:
        return

    rolls = [outlook.roll_gain(steps_for(side + 1, turn.jammed)) for side in range(DIE_SIDES)]
    yield swing("die", rolls[turn.roll - 1] - fmean(rolls), f"Rolled {turn.roll}")
    landed = outlook.after(played["from"], played["to"])
    for facts in told:
        if facts["type"] == "spun":
            twist = Twist(facts["twist"])
            yield swing("wheel", landed.twist_gain(twist) - landed.landing_gain(), NAMES[twist])
        elif facts["type"] == "drew":
            card = Card(facts["card"])
            yield swing("card", landed.card_gain(card) - landed.landing_gain(), NAMES[card])


def _phrase(action: Json) -> str:
    def place(space: int) -> str:
        return {HOUSE: "house", HIVE: "hive"}.get(space, str(space))

    match action["type"]:
        case "move":
            return f"{place(action['from'])} → {place(action['to'])}"
        case "block":
            return f"seat {action['seat']}"
    return f"seat {action['seat']}'s bee on {action['space']}"


def _draws(frames: Sequence[Frame[State]]) -> Iterator[Draw]:
    read: dict[str, int] = {}

    def draw(stream: str, sides: int, value: int, meaning: str) -> Draw:
        read[stream] = read.get(stream, -1) + 1
        return Draw(stream, read[stream], sides, value, meaning)

    deck = FULL_DECK
    for frame in frames:
        for facts in (happening.facts for happening in frame.happened):
            if facts["type"] == "rolled":
                seat, roll = facts["seat"], facts["roll"]
                yield draw(die_stream(seat), DIE_SIDES, roll - 1, f"Seat {seat} rolled {roll}")
            elif facts["type"] == "spun":
                seat, face = facts["seat"], facts["face"]
                meaning = f"Seat {seat} spun {face}, {NAMES[WHEEL[face - 1]]}"
                yield draw(wheel_stream(seat), len(WHEEL), face - 1, meaning)
            elif facts["type"] == "drew":
                left = frame.state.luck.deck
                # After the last card the deck is full again, and that card was at position 0.
                position = next((at for at, card in enumerate(deck) if card not in left), 0)
                meaning = f"Seat {facts['seat']} drew {NAMES[Card(facts['card'])]}"
                yield draw(DECK_STREAM, len(deck), position, meaning)
                deck = left
