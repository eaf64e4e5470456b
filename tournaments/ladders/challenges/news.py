"""What a ladder tells its players."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from tournaments import clock
from tournaments.events.wording import in_zone
from tournaments.ladders.models import Challenge, Ladder
from tournaments.notices.models import Notice
from tournaments.notices.outbox import retract_notices, send_notices
from tournaments.players.models import Player

NEWS_LASTS = timedelta(days=7)


def tell(
    ladder: Ladder,
    players: Iterable[Player],
    kind: str,
    text: str,
    *,
    path: str = "",
    by_mail: bool = False,
) -> None:
    text = f"{ladder.name}: {text}"
    send_notices(
        Notice(
            player=player,
            kind=kind,
            text=text,
            letter=text if by_mail else "",
            path=path or ladder.get_absolute_url(),
            facts={"ladder": ladder.pk},
            expires_at=clock.now() + NEWS_LASTS,
        )
        for player in players
        if not player.deleted_at
    )


def tell_of(
    challenge: Challenge, player: Player, kind: str, text: str, *, by_mail: bool = True
) -> None:
    """Replaces whatever the player has yet to hear of this challenge."""
    path = challenge.get_absolute_url()
    retract_notices([player], path=path)
    tell(challenge.ladder, [player], kind, text, path=path, by_mail=by_mail)


def for_reader(moment: datetime, ladder: Ladder, reader: Player) -> str:
    zone = ladder.rungs.filter(player=reader).values_list("time_zone", flat=True).first()
    return in_zone(moment, zone or ladder.time_zone)


def tell_start(challenge: Challenge, kind: str, preface: str) -> None:
    assert challenge.starts_at is not None
    for player in challenge.players:
        start = for_reader(challenge.starts_at, challenge.ladder, player)
        text = f"{preface} You play {challenge.opponent_of(player)} on {start}."
        tell_of(challenge, player, kind, text)


def ask_for_answer(challenge: Challenge, kind: str, preface: str, *, by_mail: bool = True) -> None:
    player = challenge.to_answer
    assert player is not None
    if challenge.starts_at:
        start = for_reader(challenge.starts_at, challenge.ladder, player)
        rest = f"Unless you accept, you still play on {start}."
    elif challenge.answer_by:
        deadline = for_reader(challenge.answer_by, challenge.ladder, player)
        rest = f"Accept or offer other times by {deadline}, or you lose the challenge."
    else:
        rest = "Accept or offer other times, or you play at the ladder's default time."
    tell_of(challenge, player, kind, f"{preface} {rest}", by_mail=by_mail)


def verdict(challenge: Challenge) -> str:
    """How an ended challenge came out, as a sentence."""
    how = challenge.get_ending_display()
    if challenge.winner is None:
        return f"No result between {challenge.challenger} and {challenge.defender}, {how}."
    deed = "beat" if challenge.was_won else "held off"
    return f"{challenge.winner} {deed} {challenge.opponent_of(challenge.winner)} {how}."
