"""What the two players do: challenge, offer times, accept one, or give up."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta

from games.refusal import Refusal
from tournaments.core import clock
from tournaments.core.nudges import nudge
from tournaments.messages import Person, Wording
from tournaments.notices.words import spell
from tournaments.players.models import Player
from tournaments.ranked.ladders import driver, endings, news, timetable
from tournaments.ranked.ladders.changes import (
    changing,
    changing_challenge,
    chosen_rung,
    involving,
    own_rung,
)
from tournaments.ranked.ladders.eligibility import Situation
from tournaments.ranked.ladders.joining import note_zone, require_welcome
from tournaments.ranked.models import Challenge

MOST_TIMES = 3
LEAST_NOTICE = timedelta(hours=1)
READY_FOR = timedelta(minutes=15)
CLASH = timedelta(minutes=30)

_CHALLENGES = Wording("challenge.received", "{who} challenges you for place {place}.")
_CHALLENGES_NOW = Wording(
    "challenge.received-now", "{who} challenges you for place {place}, and can play now."
)
_OFFERS_NOW = Wording("challenge.offers-now", "{who} can play now.")
_OFFERS = Wording("challenge.offers", "{who} offers other times.")
_AGREED = Wording("challenge.agreed", "The time is agreed.")


@dataclass(frozen=True, slots=True)
class Offer:
    times: Sequence[datetime] = ()
    now: bool = False
    time_zone: str = ""
    """The player's own, in which their mail will give times."""


def send_challenge(actor: Player, ladder_id: str, defender_id: int, offer: Offer) -> Challenge:
    with changing(ladder_id) as ladder:
        mine, theirs = own_rung(actor, ladder), chosen_rung(ladder, defender_id)
        require_welcome(actor, ladder)
        if obstacle := Situation(ladder).obstacle(mine, theirs):
            end = obstacle.until and news.for_reader(obstacle.until, ladder, actor)
            until = f" until {spell(end, {})}" if end else ""
            raise Refusal(
                obstacle.code, f"You cannot challenge {theirs.player}. {obstacle.text}{until}."
            )
        challenge = Challenge(
            ladder=ladder,
            challenger=actor,
            defender=theirs.player,
            created_at=clock.now(),
            play_by=clock.now() + ladder.play_days * timetable.DAY,
        )
        _put_offer(challenge, actor, offer)
        challenges = _CHALLENGES_NOW if offer.now else _CHALLENGES
        preface = challenges(who=Person(actor.pk), place=theirs.place)
        news.ask_for_answer(challenge, "challenge-received", preface)
        return challenge


def offer_times(actor: Player, challenge_id: int, offer: Offer) -> None:
    """Replaces the standing offer, whoever made it. A fixed start holds until one is accepted."""
    with _arranging(actor, challenge_id) as challenge:
        is_answer = challenge.offered_by != actor
        _put_offer(challenge, actor, offer)
        preface = (_OFFERS_NOW if offer.now else _OFFERS)(who=Person(actor.pk))
        # Otherwise one player could fill the other's mailbox.
        news.ask_for_answer(challenge, "challenge-offer", preface, by_mail=is_answer)


def accept_time(actor: Player, challenge_id: int, time: datetime | None) -> None:
    """`time` is one of those offered, or None for "now"."""
    with _arranging(actor, challenge_id) as challenge:
        stands = time in challenge.open_times if time else challenge.offers_now
        if challenge.to_answer != actor or not stands:
            raise Refusal(
                "offer_gone", "That time is not on offer. Choose another, or offer yours."
            )
        if time is None and driver.is_anyone_busy(challenge):
            raise Refusal("in_a_match", "One of you is in a rated match. Try again after it.")
        _require_no_clash(challenge, time or clock.now())
        timetable.fix_start(challenge, time or clock.now())
        timetable.store(challenge)
        if time:
            news.tell_start(challenge, "challenge-scheduled", _AGREED())
        else:
            nudge(driver.ADVANCE_TASK, challenge.pk)


def concede_challenge(actor: Player, challenge_id: int) -> None:
    """A defender who declines loses the place. A challenger who withdraws waits for a rematch."""
    with _arranging(actor, challenge_id) as challenge:
        declines = actor == challenge.defender
        ending = Challenge.Ending.DECLINED if declines else Challenge.Ending.WITHDRAWN
        endings.end(challenge, ending, challenge.opponent_of(actor))


def require_arranging(actor: Player, challenge: Challenge) -> None:
    if actor not in challenge.players:
        raise Refusal("not_entered", "Only the two players can do that.")
    if not challenge.awaits_match or clock.now() >= timetable.next_step_at(challenge):
        raise Refusal("too_late", "It is too late for that. See how the challenge stands now.")


@contextmanager
def _arranging(actor: Player, challenge_id: int) -> Iterator[Challenge]:
    with changing_challenge(challenge_id) as challenge:
        require_arranging(actor, challenge)
        yield challenge


def _put_offer(challenge: Challenge, actor: Player, offer: Offer) -> None:
    times = sorted(set(offer.times))
    if not (times or offer.now) or len(times) > MOST_TIMES:
        raise Refusal("bad_times", f"Offer to play now, or offer up to {MOST_TIMES} times.")
    if times and times[0] < clock.now() + LEAST_NOTICE:
        raise Refusal("bad_times", "Offer times at least an hour away, or offer to play now.")
    note_zone(actor, challenge.ladder, offer.time_zone)
    if times and times[-1] > challenge.latest_time:
        latest = news.for_reader(challenge.latest_time, challenge.ladder, actor)
        raise Refusal("bad_times", f"Offer times no later than {spell(latest, {})}.")
    if challenge.starts_at is None and challenge.offered_by != actor:
        timetable.await_answer(challenge)
    challenge.offered_by, challenge.offered_times = actor, times
    challenge.ready_until = clock.now() + READY_FOR if offer.now else None
    timetable.store(challenge)


def _require_no_clash(challenge: Challenge, time: datetime) -> None:
    others = Challenge.objects.filter(
        involving(*challenge.players),
        status=Challenge.Status.SCHEDULED,
        starts_at__gt=time - CLASH,
        starts_at__lt=time + CLASH,
    )
    if others.exclude(pk=challenge.pk).exists():
        raise Refusal("time_taken", "One of you has another challenge then. Choose another time.")
