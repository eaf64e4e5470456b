"""A worker's part in a match: the bots' moves, and deadlines that no web process has fired."""

import logging

from games.contract import Ask
from games.refusal import Refusal
from tournaments.core import clock
from tournaments.core.due import sweep
from tournaments.core.nudges import nudge
from tournaments.matches import append, bot_limits
from tournaments.matches.models import Match
from tournaments.matches.referee import bot_turns, deadlines
from tournaments.matches.referee.bot_turns import Plan
from tournaments.matches.referee.commands import Tick
from tournaments.matches.store import StoredJournal, open_journal, read_tick

logger = logging.getLogger(__name__)

MOVES_PER_TASK = 25
"""At a high clock rate bots are always due, and one match must not keep a worker to itself."""
DEFERRED_A_SWEEP = 10


def advance_match(match_id: str, head: int | None = None) -> None:
    """Does what is due and arranges the next look. It never waits.

    With `head`, it does nothing once the log has grown: whoever appended has nudged again. For
    the same reason it gives up on losing a conflict.
    """
    with open_journal(match_id) as journal:
        if head is not None and journal.state.seq > head:
            return
        for _ in range(MOVES_PER_TASK):
            if not journal.attempt(tick := _tick(journal), wake_bots=False):
                return
            plans = [_plan(journal, ask) for ask in bot_turns.bot_asks(journal.state)]
            first = min(plans, key=lambda plan: plan.at, default=None)
            if first is None or first.at > clock.now_ms():
                _look_again(journal, first, tick)
                return
            if not _play(journal, first):
                return
        if bot_limits.must_wait(journal.state, tick):
            _set_due(journal, clock.now_ms(), is_deferred=True)
        else:
            nudge(append.ADVANCE_TASK, match_id, journal.state.seq)


def sweep_matches() -> None:
    """However many tables' bots have been put off, they cost the same few tasks a second."""
    sweep(Match.objects.filter(is_deferred=False), append.ADVANCE_TASK)
    sweep(Match.objects.filter(is_deferred=True), append.ADVANCE_TASK, DEFERRED_A_SWEEP)


def _tick(journal: StoredJournal) -> Tick:
    """Who is connected matters only in a match that has people."""
    return read_tick(journal.match_id) if journal.state.people else Tick()


def _plan(journal: StoredJournal, ask: Ask) -> Plan:
    try:
        return bot_turns.plan(journal.state, ask, journal.history)
    except Exception:
        logger.exception("The bot in seat %s of match %s failed", ask.seat, journal.match_id)
        return Plan(0, bot_turns.default_move(journal.state, ask.seat))


def _play(journal: StoredJournal, plan: Plan) -> bool:
    try:
        return journal.attempt(plan.command, wake_bots=False)
    except Refusal as refusal:
        if refusal.code == "paused":  # By an outage, which the next tick will log.
            return True
        seat = plan.command.seat
        logger.exception("The bot in seat %s of match %s was refused", seat, journal.match_id)
        return journal.attempt(bot_turns.default_move(journal.state, seat), wake_bots=False)


def _look_again(journal: StoredJournal, plan: Plan | None, tick: Tick) -> None:
    state, now_at = journal.state, clock.now_ms()
    prompt = [plan.at] if plan else []
    times = [at for at in (append.tick_at(state, now_at), *prompt) if at is not None]
    # A countdown has its cost, so people's deadlines are left to web processes and the sweep.
    due = deadlines.next_due(state)
    if due and not due.cause.costs_a_player:
        prompt.append(due.at)
    is_prompt = bool(prompt) and min(prompt) == min(times)
    is_deferred = is_prompt and bot_limits.must_wait(state, tick)
    _set_due(journal, min(times, default=None), is_deferred=is_deferred)
    if is_prompt and not is_deferred:
        countdown_s = max(0, min(prompt) - now_at) / 1000
        nudge(append.ADVANCE_TASK, journal.match_id, state.seq, countdown_s=countdown_s)


def _set_due(journal: StoredJournal, at: int | None, *, is_deferred: bool) -> None:
    unchanged = Match.objects.filter(pk=journal.match_id, head=journal.state.seq)
    due_at = None if at is None else clock.to_datetime(at)
    unchanged.update(due_at=due_at, attempts=0, is_deferred=is_deferred)
