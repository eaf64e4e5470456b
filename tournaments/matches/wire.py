"""Reads what clients send. Whatever passes here can be stored."""

from typing import Any

from tournaments.matches.referee.commands import Act
from tournaments.matches.referee.moves import BACK, RESIGN
from tournaments.notices.frames import ID_LENGTH, id_of, malformed


def read_act(message: Any, player_id: int, arrived_at: int, round_trip_ms: float = 0) -> Act:
    command_id = id_of(message)
    if command_id is None:
        raise malformed(f"Give 'id': a random string of 1 to {ID_LENGTH} characters.")
    action, turn = message.get("action"), message.get("turn")
    if not isinstance(action, dict) or not isinstance(action.get("type"), str):
        raise malformed("Give 'action': an object with a 'type', such as one from 'legal'.")
    if action in (RESIGN, BACK):
        turn = None
    elif not isinstance(turn, str):
        raise malformed("Give 'turn': the string from the state that you are answering.")
    return Act(player_id, command_id, turn, action, arrived_at, round_trip_ms)
