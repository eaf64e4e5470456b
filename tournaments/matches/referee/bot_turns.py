"""Asks the house bots what they will do, and when."""

from collections.abc import Iterable
from dataclasses import dataclass

from games.bots import Memory, chance_for_bot
from games.contract import Ask, Happening, seen_by
from games.simulation import perceive
from tournaments.matches.referee import deadlines
from tournaments.matches.referee.commands import BotAct
from tournaments.matches.referee.state import State

STAND_IN = "easy"

History = list[tuple[int, tuple[Happening, ...]]]
"""What happened at each game time."""


@dataclass(frozen=True, slots=True)
class Plan:
    at: int
    command: BotAct


def history_of(states: Iterable[State]) -> History:
    return [(state.game_ms, state.happened) for state in states if state.has_started]


def bot_asks(state: State) -> list[Ask]:
    if state.pauses:
        return []
    return [ask for ask in state.asks if deadlines.is_played_by_bot(state, ask.seat)]


def plan(state: State, ask: Ask, history: History) -> Plan:
    game, seat = state.terms.game, state.seat(ask.seat)
    memories = [
        Memory(at_ms, facts) for at_ms, happened in history for facts in seen_by(ask.seat, happened)
    ]
    perception = perceive(game, state.play, ask, memories)
    choice = game.bots[seat.bot or STAND_IN](
        perception, chance_for_bot(state.terms.chance, ask.seat)
    )
    move_ms = state.started_ms + min(ask.since_ms + choice.delay_ms, ask.deadline_ms)
    if seat.is_away:
        move_ms = min(move_ms, deadlines.away_move_ms(state, ask))
    return Plan(state.clock.when(move_ms), BotAct(ask.seat, perception.turn, choice.action))


def default_move(state: State, seat: int) -> BotAct:
    return BotAct(seat, state.terms.game.turn(state.play, seat), None)
