"""What a ladder tells its players."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from tournaments.core import clock
from tournaments.messages import Message, Moment, Person, Wording, sentences
from tournaments.notices.models import Notice
from tournaments.notices.outbox import retract_notices, send_notices
from tournaments.players.models import Player
from tournaments.ranked.models import Challenge, Ladder

NEWS_LASTS = timedelta(days=7)
_WARNINGS = ("challenge-received", "challenge-offer", "challenge-scheduled", "challenge-reminder")
"""Each names a time to answer or to play, and whoever misses that forfeits."""

_ON_LADDER = Wording("ladder.news", "{ladder}: {news}")
_START = Wording("challenge.start", "You play {opponent} on {start}.")
_START_HOLDS = Wording("challenge.start-holds", "Unless you accept, you still play on {start}.")
_ANSWER_BY = Wording(
    "challenge.answer-by", "Accept or offer other times by {deadline}, or you lose the challenge."
)
_ANSWER = Wording(
    "challenge.answer", "Accept or offer other times, or you play at the ladder's default time."
)
_NO_RESULT = Wording("challenge.no-result", "No result between {challenger} and {defender}, {how}.")
_BEAT = Wording("challenge.beat", "{winner} beat {loser} {how}.")
_HELD_OFF = Wording("challenge.held-off", "{winner} held off {loser} {how}.")
_HOW = {key: Wording(f"challenge.how.{key}", str(how)) for key, how in Challenge.Ending.choices}


def tell(
    ladder: Ladder,
    players: Iterable[Player],
    kind: str,
    news: Message,
    *,
    path: str = "",
    by_mail: bool = False,
) -> None:
    present = (player for player in players if not player.deleted_at)
    send_notices(notice_of(ladder, one, kind, news, path=path, by_mail=by_mail) for one in present)


def notice_of(
    ladder: Ladder, player: Player, kind: str, news: Message, *, path: str = "", by_mail: bool
) -> Notice:
    message = _ON_LADDER(ladder=ladder.name, news=news)
    return Notice(
        player=player,
        kind=kind,
        message=message,
        letter=message if by_mail else None,
        warns_of_forfeit=kind in _WARNINGS,
        path=path or ladder.get_absolute_url(),
        facts={"ladder": ladder.pk},
        expires_at=clock.now() + NEWS_LASTS,
    )


def tell_of(
    challenge: Challenge, player: Player, kind: str, news: Message, *, by_mail: bool = True
) -> None:
    """Replaces whatever the player has yet to hear of this challenge."""
    path = challenge.get_absolute_url()
    retract_notices([player], path=path)
    tell(challenge.ladder, [player], kind, news, path=path, by_mail=by_mail)


def for_reader(moment: datetime, ladder: Ladder, reader: Player) -> Moment:
    zone = ladder.rungs.filter(player=reader).values_list("time_zone", flat=True).first()
    return Moment(clock.to_ms(moment), zone or ladder.time_zone)


def tell_start(challenge: Challenge, kind: str, preface: Message) -> None:
    assert challenge.starts_at is not None
    for player in challenge.players:
        start = for_reader(challenge.starts_at, challenge.ladder, player)
        rest = _START(opponent=Person(challenge.opponent_of(player).pk), start=start)
        tell_of(challenge, player, kind, sentences(preface, rest))


def ask_for_answer(
    challenge: Challenge, kind: str, preface: Message, *, by_mail: bool = True
) -> None:
    player = challenge.to_answer
    assert player is not None
    if challenge.starts_at:
        start = for_reader(challenge.starts_at, challenge.ladder, player)
        rest = _START_HOLDS(start=start)
    elif challenge.answer_by:
        deadline = for_reader(challenge.answer_by, challenge.ladder, player)
        rest = _ANSWER_BY(deadline=deadline)
    else:
        rest = _ANSWER()
    tell_of(challenge, player, kind, sentences(preface, rest), by_mail=by_mail)


def verdict(challenge: Challenge) -> Message:
    """How an ended challenge came out, as a sentence."""
    how = _HOW[challenge.ending]()
    if challenge.winner is None:
        challenger, defender = (Person(player.pk) for player in challenge.players)
        return _NO_RESULT(challenger=challenger, defender=defender, how=how)
    deed = _BEAT if challenge.was_won else _HELD_OFF
    loser = challenge.opponent_of(challenge.winner)
    return deed(winner=Person(challenge.winner.pk), loser=Person(loser.pk), how=how)
