"""Leaderboards. Each is read from the top of an index, so its cost does not grow with the site."""

from typing import Any, TypeVar

from django.db.models import Q, QuerySet

from tournaments.players.models import Player
from tournaments.ratings.models import OverallRating, Pool, Rating

LENGTH = 1000
"""Public pages give no rank below this: finding it means counting all who are above."""

Row = TypeVar("Row", Rating, OverallRating)


def pool_board(pool: Pool, *, with_bots: bool) -> QuerySet[Rating]:
    return _top(Rating.objects.filter(pool=pool).order_by("-mu", "player"), with_bots)


def overall_board(*, with_bots: bool) -> QuerySet[OverallRating]:
    return _top(OverallRating.objects.order_by("-score", "player"), with_bots)


def rank_on(board: QuerySet[Any], player: Player) -> int | None:
    ranked = list(board.values_list("player", flat=True))
    return ranked.index(player.pk) + 1 if player.pk in ranked else None


def count_rank(row: Rating | OverallRating, *, with_bots: bool) -> int:
    """Also below the end of a board. It counts all who are above, so it is for one's own rank."""
    rows: QuerySet[Any]
    if isinstance(row, Rating):
        rows, field, mine = Rating.objects.filter(pool=row.pool_id), "mu", row.mu
    else:
        rows, field, mine = OverallRating.objects.all(), "score", row.score
    ahead = rows.filter(**{f"{field}__gte": mine}).exclude(
        **{field: mine}, player__gte=row.player_id
    )
    # The first count reads one index and the second few rows. A join would read every player.
    return ahead.count() - ahead.filter(_is_hidden(with_bots)).count() + 1


def _top(rows: QuerySet[Row], with_bots: bool) -> QuerySet[Row]:
    return rows.exclude(_is_hidden(with_bots)).select_related("player")[:LENGTH]


def _is_hidden(with_bots: bool) -> Q:
    """Those who are banned or have deleted their account are on no board."""
    is_gone = Q(player__deleted_at__isnull=False) | Q(player__banned_at__isnull=False)
    is_bot = ~Q(player__bot_level="") | Q(player__owner__isnull=False)
    return is_gone if with_bots else is_gone | is_bot
