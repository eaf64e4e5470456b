"""Matches that have ended, with nothing secret any more."""

from typing import Any

from msgspec.structs import asdict

from games.contract import Frame, Json
from games.refusal import Refusal
from games.review import Cell, Review, Who
from tournaments.matches.models import Match, Seat
from tournaments.matches.referee.apply import replay
from tournaments.matches.referee.messages import state_message
from tournaments.matches.store import read_entries, read_names, read_terms

LOG_FORMAT = 1


def ended_match(match_id: str) -> Match:
    match = Match.objects.get(pk=match_id)
    if match.is_live:
        raise Refusal("still_playing", "This opens when the match is over.")
    return match


class Replay:
    def __init__(self, match_id: str) -> None:
        self.match = ended_match(match_id)
        states = list(replay(read_terms(match_id), read_entries(match_id)))
        self.last = states[-1]
        self.names = read_names(match_id, self.last)
        self._states = [state for state in states if state.has_started]

    @property
    def was_played(self) -> bool:
        return bool(self._states)

    def messages(self) -> list[Json]:
        """A spectator's `state` for each step, with its game time and a view that hides nothing."""
        return [
            state_message(self.match.pk, state, None, self.names, 0)
            | {
                "view": state.terms.game.reveal(state.play, state.game_ms),
                "happened": [item.facts for item in state.happened if item.only_seat is None],
                "ms_left": None,
                "ms_total": None,
                "clock_rate": 1,
                "at_ms": state.game_ms,
            }
            for state in self._states
        ]

    def review(self) -> Review:
        frames: list[Frame[Any]] = [
            Frame(state.seq, state.game_ms, state.play, state.happened) for state in self._states
        ]
        return self.match.rules.review(frames) if frames else Review((), ())


def describe_seat(seat: Seat) -> Json:
    """As in a `state` message, but for the status."""
    player = seat.player
    return {
        "seat": seat.number,
        "player": seat.player_id,
        "name": seat.name,
        "is_guest": player is not None and player.is_guest,
        "is_bot": player is not None and player.is_bot,
        "bot_level": player.bot_level or None if player else None,
    }


def export_log(match_id: str) -> Json:
    """All that it takes to replay the match elsewhere."""
    match, terms = ended_match(match_id), read_terms(match_id)
    return {
        "format": LOG_FORMAT,
        "id": match.pk,
        "game": match.game,
        "rules_version": match.rules_version,
        "options": match.options,
        "kind": match.kind,
        "clock_rate": match.clock_rate,
        "no_show_ms": match.no_show_ms,
        "opened_at": terms.opened_at,
        "seed": match.seed,
        "seed_hash": terms.chance.seed_hash,
        "seats": [describe_seat(seat) for seat in match.seats.select_related("player")],
        "entries": [asdict(entry) for entry in read_entries(match_id)],
    }


def spell_cell(cell: Cell, replay: Replay) -> str:
    if isinstance(cell, tuple):
        return ", ".join(spell_cell(who, replay) for who in cell) or "Nobody"
    if isinstance(cell, Who):
        return replay.names[replay.last.seat(cell.seat).player or 0].name
    return str(cell)
