"""What players are sent. Only the seed is secret, so everyone has the same view."""

from games.bee_careful.pieces import WHEEL, Card, Twist, forward, steps_for
from games.bee_careful.state import Event, State
from games.contract import Action, Json


def view(state: State) -> Json:
    return {
        "bees": [list(lane) for lane in state.lanes],
        "effects": [sorted(map(str, waiting)) if waiting else [] for waiting in state.effects],
        "teams": state.setup.options["teams"],
        "turns": state.turn.number,
        "last_lap": state.last_lap,
        "deck": len(state.luck.deck),
        "event": _event(state.event) if state.event else None,
        "decision": _decision(state),
    }


def _event(event: Event) -> Json:
    if isinstance(event.result, Card):
        return {"seat": event.seat, "card": event.result.value}
    return {"seat": event.seat, "face": event.result, "twist": WHEEL[event.result - 1].value}


def _decision(state: State) -> Json | None:
    decision, turn = state.decision, state.turn
    if decision is None:
        return None
    return {
        "type": decision.cause.value if decision.cause else "move",
        "seat": turn.seat,
        "owner": turn.owner,
        "roll": turn.roll,
        "steps": steps_for(turn.roll, turn.jammed),
        "landed": decision.landed,
    }


def actions(state: State) -> list[Action]:
    """One for each of the decision's picks, in their order."""
    decision = state.decision
    if decision is None:
        return []
    if decision.cause is None:
        steps = steps_for(state.turn.roll, state.turn.jammed)
        return [
            {"type": "move", "from": space, "to": forward(space, steps)}
            for _, space in decision.picks
        ]
    if decision.cause is Twist.BLOCK:
        return [{"type": "block", "seat": seat} for seat, _ in decision.picks]
    kind = decision.cause.value
    return [{"type": kind, "seat": seat, "space": space} for seat, space in decision.picks]
