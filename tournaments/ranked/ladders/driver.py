"""What the passing of time, or a result, does to a challenge. It is safe to run at any moment."""

import secrets
from collections.abc import Sequence
from datetime import timedelta

from tournaments.core import clock
from tournaments.core.nudges import nudge
from tournaments.matches.models import Result
from tournaments.matches.referee.state import Kind
from tournaments.matches.stakes import playing_for_stakes
from tournaments.matches.tables import TablePlan, open_tables
from tournaments.messages import Message, Person, Wording
from tournaments.notices.outbox import refresh_pages, retract_notices
from tournaments.ranked.ladders import endings, news, timetable
from tournaments.ranked.ladders.changes import changing_challenge
from tournaments.ranked.models import Challenge
from tournaments.ranked.queue.locking import queue_locked

ADVANCE_TASK = "events.advance_challenge"
BUSY_WAIT = timedelta(minutes=30)
"""How long a start is put off for a player who is in another rated match."""
BUSY_POLL = timedelta(seconds=15)
TOO_LATE = timedelta(hours=1)
"""Only a site that was down opens a table this late, and by then nobody is waiting for it."""
_random = secrets.SystemRandom()

_WAS_DOWN = Wording("challenge.site-was-down", "The site was down when you were to play.")
_COMING = Wording("challenge.coming", "Your match is coming up.")
_WAITING = Wording("challenge.waiting", "{who} is waiting for your answer.")
_NO_TIME = Wording(
    "challenge.default-time", "You agreed on no time, so the ladder's default applies."
)


def note_results(results: Sequence[Result]) -> None:
    if ranked := [result.match for result in results if result.match.kind == Kind.RANKED]:
        challenges = Challenge.objects.filter(match__in=ranked)
        challenges.update(due_at=clock.now(), attempts=0)
        for challenge_id in challenges.values_list("pk", flat=True):
            nudge(ADVANCE_TASK, challenge_id)


def advance_challenge(challenge_id: int) -> None:
    with changing_challenge(challenge_id) as challenge:
        if not challenge.awaits_match:
            _follow_match(challenge)
        elif clock.now() < timetable.next_step_at(challenge):
            _remind(challenge)
        elif challenge.starts_at is None:
            _end_arranging(challenge)
        elif clock.now() > challenge.starts_at + TOO_LATE:
            _use_default_time(challenge, _WAS_DOWN())
        else:
            # Or the queue, or another ladder, could seat one of them between the look and the deed.
            with queue_locked():
                if clock.now() < challenge.starts_at + BUSY_WAIT and is_anyone_busy(challenge):
                    challenge.due_at, challenge.attempts = clock.now() + BUSY_POLL, 0
                    challenge.save()
                    return
                _open_table(challenge)
        timetable.store(challenge)


def is_anyone_busy(challenge: Challenge) -> bool:
    return bool(playing_for_stakes([challenge.challenger_id, challenge.defender_id]))


def _follow_match(challenge: Challenge) -> None:
    if challenge.match_id is None or challenge.ending == Challenge.Ending.CALLED_OFF:
        return
    result = Result.objects.current().filter(match=challenge.match_id).first()
    if result and result.revision > challenge.revision:
        endings.follow_result(challenge, result)
        refresh_pages(f"match:{challenge.match_id}")


def _remind(challenge: Challenge) -> None:
    if not any(moment <= clock.now() for moment in timetable.reminders_left(challenge)):
        return
    challenge.reminded_at = clock.now()
    if challenge.starts_at:
        news.tell_start(challenge, "challenge-reminder", _COMING())
    else:
        assert challenge.offered_by_id is not None
        preface = _WAITING(who=Person(challenge.offered_by_id))
        news.ask_for_answer(challenge, "challenge-reminder", preface)


def _end_arranging(challenge: Challenge) -> None:
    if challenge.answer_by:
        endings.end(challenge, Challenge.Ending.UNANSWERED, challenge.offered_by)
    else:
        _use_default_time(challenge, _NO_TIME())


def _use_default_time(challenge: Challenge, why: Message) -> None:
    """Neither player chose this time, so nobody gains by refusing all others."""
    timetable.fix_start(challenge, timetable.default_start(challenge.ladder, clock.now()))
    news.tell_start(challenge, "challenge-scheduled", why)


def _open_table(challenge: Challenge) -> None:
    ladder = challenge.ladder
    plan = TablePlan(
        game=ladder.rules,
        players=_random.sample(challenge.players, k=len(challenge.players)),
        options=ladder.options,
        kind=Kind.RANKED,
        title=ladder.name,
        no_show_ms=ladder.no_show_minutes * 60_000,
        clock_rate=ladder.clock_rate,
    )
    retract_notices(challenge.players, path=challenge.get_absolute_url())
    timetable.clear_offer(challenge)
    (challenge.match,) = open_tables([plan])
    challenge.status = Challenge.Status.PLAYING
