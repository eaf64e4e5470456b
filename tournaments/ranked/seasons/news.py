"""What players are told of their season."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import timedelta

from tournaments.core import clock
from tournaments.messages import Message, Wording, sentences
from tournaments.notices.models import Notice
from tournaments.notices.outbox import retract_notices, send_notices
from tournaments.players.models import Player
from tournaments.ranked.models import SeasonStanding
from tournaments.ranked.seasons.listings import pool_name

WORTH_TELLING = timedelta(days=14)
DECAY = "season-decay"

Change = tuple[SeasonStanding | None, SeasonStanding]
"""A standing before and after a recount."""

_OVER = Wording(
    "season.over",
    "Season {number} is over. You came {place:ordinal} of {players} in {pool}."
    " The next season has begun.",
)
_PLACED = Wording("season.placed", "You are placed in {division} in {pool}.")
_PROMOTED = Wording("season.promoted", "Promoted to {division} in {pool}!")
_RELEGATED = Wording(
    "season.relegated",
    "You are down to {division} in {pool}, {count} win from going up again.",
    "You are down to {division} in {pool}, {count} wins from going up again.",
)
_DECAYING = Wording(
    "season.decaying",
    "Play a ranked match of {pool} to keep your season points."
    " After {days} days without one, you lose {points} a day.",
)
_RATING_STAYS = Wording("season.rating-stays", "Your rating stays as it is.")


def tell_changes(changes: Sequence[Change]) -> None:
    present = Player.objects.filter(deleted_at=None, banned_at=None)
    listening = present.in_bulk([after.player_id for _, after in changes])
    for before, after in changes:
        if before and before.played_at < after.played_at:
            retract_notices([after.player_id], path=after.get_absolute_url(), kinds=[DECAY])
    send_notices(
        notice
        for before, after in changes
        if after.player_id in listening
        for notice in (*_of_division(before, after), *_of_absence(before, after))
    )


def tell_final_ranks(table: Sequence[SeasonStanding]) -> None:
    send_notices(
        _notice(
            standing,
            "season-closed",
            _OVER(
                number=standing.season.number,
                place=standing.final_rank or 0,
                players=len(table),
                pool=_where(standing),
            ),
        )
        for standing in table
    )


def _of_division(before: SeasonStanding | None, after: SeasonStanding) -> Iterator[Notice]:
    old, new = before.progress.division if before else None, after.progress.division
    if new is None or new == old:
        return
    if old is None:
        yield _notice(after, "season-placed", _PLACED(division=new.name, pool=_where(after)))
    elif new.floor > old.floor:
        yield _notice(after, "season-promoted", _PROMOTED(division=new.name, pool=_where(after)))
    else:
        word = _RELEGATED(division=new.name, pool=_where(after), count=after.progress.wins_needed)
        yield _notice(after, "season-relegated", word)


def _of_absence(before: SeasonStanding | None, after: SeasonStanding) -> Iterable[Notice]:
    progress, rules = after.progress, after.season.rules
    warns_at = clock.to_datetime(progress.warning_ms)
    has_come = before is not None and before.counted_at < warns_at <= after.counted_at
    if not (has_come and after.due_at):
        return []
    word = _DECAYING(pool=_where(after), days=rules.grace_days, points=rules.daily_decay)
    return [_notice(after, DECAY, word, letter=sentences(word, _RATING_STAYS()))]


def _where(standing: SeasonStanding) -> str:
    return pool_name(standing.pool.game, standing.pool.variant)


def _notice(
    standing: SeasonStanding, kind: str, message: Message, letter: Message | None = None
) -> Notice:
    return Notice(
        player_id=standing.player_id,
        kind=kind,
        message=message,
        letter=letter,
        path=standing.get_absolute_url(),
        facts={"season": standing.season_id, "points": standing.points},
        expires_at=clock.now() + WORTH_TELLING,
    )
