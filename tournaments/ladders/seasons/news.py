"""What players are told of their season."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import timedelta

from tournaments import clock
from tournaments.formats.wording import counted, ordinal
from tournaments.ladders.models import SeasonStanding
from tournaments.ladders.seasons.listings import pool_name
from tournaments.notices.models import Notice
from tournaments.notices.outbox import retract_notices, send_notices
from tournaments.players.models import Player

WORTH_TELLING = timedelta(days=14)
DECAY = "season-decay"

Change = tuple[SeasonStanding | None, SeasonStanding]
"""A standing before and after a recount."""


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
            f"{standing.season} is over. You came {ordinal(standing.final_rank or 0)} of"
            f" {len(table)} in {_where(standing)}. The next season has begun.",
        )
        for standing in table
    )


def _of_division(before: SeasonStanding | None, after: SeasonStanding) -> Iterator[Notice]:
    old, new = before.progress.division if before else None, after.progress.division
    if new is None or new == old:
        return
    if old is None:
        yield _notice(after, "season-placed", f"You are placed in {new.name} in {_where(after)}.")
    elif new.floor > old.floor:
        yield _notice(after, "season-promoted", f"Promoted to {new.name} in {_where(after)}!")
    else:
        way_back = counted(after.progress.wins_needed, "win")
        text = f"You are down to {new.name} in {_where(after)}, {way_back} from going up again."
        yield _notice(after, "season-relegated", text)


def _of_absence(before: SeasonStanding | None, after: SeasonStanding) -> Iterable[Notice]:
    progress, rules = after.progress, after.season.rules
    warns_at = clock.to_datetime(progress.warning_ms)
    has_come = before is not None and before.counted_at < warns_at <= after.counted_at
    if not (has_come and after.due_at):
        return []
    text = (
        f"Play a ranked match of {_where(after)} to keep your season points. After"
        f" {rules.grace_days} days without one, you lose {rules.daily_decay} a day."
    )
    return [_notice(after, DECAY, text, letter=f"{text} Your rating stays as it is.")]


def _where(standing: SeasonStanding) -> str:
    return pool_name(standing.pool.game, standing.pool.variant)


def _notice(standing: SeasonStanding, kind: str, text: str, letter: str = "") -> Notice:
    return Notice(
        player_id=standing.player_id,
        kind=kind,
        text=text,
        letter=letter,
        path=standing.get_absolute_url(),
        facts={"season": standing.season_id, "points": standing.points},
        expires_at=clock.now() + WORTH_TELLING,
    )
