"""Plays a stored match on the stopped clock, with people who choose as an easy bot would."""

from math import inf

from tournaments.core import clock
from tournaments.matches import play
from tournaments.matches.advance import advance_match
from tournaments.matches.referee import bot_turns, deadlines
from tournaments.matches.store import open_journal
from tournaments.players.models import Player

LONGEST_MATCH = 3000


def play_on(match_id, time, steps=LONGEST_MATCH, until_at=inf):
    """For so many moves or alarms, up to a time, or to the end. Gives the referee's state."""
    state, _ = _look(match_id)
    people = Player.objects.in_bulk([seat.player for seat in state.people])
    for player in people.values():
        play.attend_match(player, match_id)
    for _ in range(steps):
        state, history = _look(match_id)
        if state.ending:
            break
        plans = [bot_turns.plan(state, ask, history) for ask in state.asks if not state.pauses]
        first, due = min(plans, key=lambda one: one.at, default=None), deadlines.next_due(state)
        if first and due and due.at < first.at:
            first = None
        if (first or due).at > until_at:
            break
        time.run(max(0, (first or due).at - clock.now_ms()))
        if first and (player := people.get(state.seat(first.command.seat).player)):
            _move(match_id, player, state.seq, first.command)
        else:
            advance_match(match_id)
    return _look(match_id)[0]


def play_together(match_ids, time, **limits):
    """Each in turn from the same moment, so that none runs out of time while it waits."""
    begun_at = latest_at = clock.now_ms()
    for match_id in match_ids:
        time.run(begun_at - clock.now_ms())
        play_on(match_id, time, **limits)
        latest_at = max(latest_at, clock.now_ms())
    time.run(latest_at - clock.now_ms())


def _look(match_id):
    with open_journal(match_id) as journal:
        return journal.state, journal.history


def _move(match_id, player, seq, command):
    message = {"id": f"move-{seq}", "turn": command.turn, "action": command.action}
    play.play_action(player, match_id, message, clock.now_ms())
