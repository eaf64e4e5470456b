"""A match over plain requests: looking at it, and making a move."""

from games.contract import Json
from tournaments.core import clock
from tournaments.matches import presence, wire
from tournaments.matches.referee import seating
from tournaments.matches.referee.commands import Arrive
from tournaments.matches.referee.messages import state_message
from tournaments.matches.referee.state import State
from tournaments.matches.store import open_journal, read_names
from tournaments.players.models import Player


def show_match(viewer: Player | None, match_id: str) -> Json:
    """The `state` message. Nothing changes."""
    with open_journal(match_id) as journal:
        return _message(match_id, journal.state, viewer)


def attend_match(viewer: Player | None, match_id: str) -> Json:
    """The `state` message, after making the viewer's seat present."""
    with open_journal(match_id) as journal:
        if viewer and seating.is_expected(journal.state, viewer.pk):
            journal.submit(Arrive(viewer.pk))
        _note_request(match_id, journal.state, viewer)
        return _message(match_id, journal.state, viewer)


def play_action(player: Player, match_id: str, message: object, arrived_at: int) -> Json:
    """The `ack` message."""
    with open_journal(match_id) as journal:
        command = wire.read_act(message, player.pk, arrived_at)
        journal.submit(command)
        _note_request(match_id, journal.state, player)
        return {"type": "ack", "id": command.id, "seq": journal.seq_of(command)}


def _note_request(match_id: str, state: State, viewer: Player | None) -> None:
    if viewer and not state.ending and (seat := state.seat_of(viewer.pk)):
        presence.note_request(match_id, seat)


def _message(match_id: str, state: State, viewer: Player | None) -> Json:
    seat = state.seat_of(viewer.pk if viewer else None)
    return state_message(match_id, state, seat, read_names(match_id, state), clock.now_ms())
