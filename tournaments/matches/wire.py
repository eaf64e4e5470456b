"""Reads what clients send. Whatever passes here can be stored."""

from typing import Any

from games.refusal import Refusal
from tournaments.matches.referee.commands import Act
from tournaments.matches.referee.moves import BACK, RESIGN

MOST_CHARACTERS = 100


def malformed(message: str) -> Refusal:
    return Refusal("malformed", message)


def id_of(message: object) -> str | None:
    """The id to put in the reply, if the message has a sound one."""
    given = message.get("id") if isinstance(message, dict) else None
    sound = isinstance(given, str) and 0 < len(given) <= MOST_CHARACTERS and given.isprintable()
    return given if sound else None


def read_act(message: Any, player_id: int, arrived_at: int, round_trip_ms: float = 0) -> Act:
    command_id = id_of(message)
    if command_id is None:
        raise malformed(f"Give 'id': a random string of 1 to {MOST_CHARACTERS} characters.")
    action, turn = message.get("action"), message.get("turn")
    if not isinstance(action, dict) or not isinstance(action.get("type"), str):
        raise malformed("Give 'action': an object with a 'type', such as one from 'legal'.")
    if action in (RESIGN, BACK):
        turn = None
    elif not isinstance(turn, str):
        raise malformed("Give 'turn': the string from the state that you are answering.")
    return Act(player_id, command_id, turn, action, arrived_at, round_trip_ms)
