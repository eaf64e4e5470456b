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
    if isinstance(row, Rating):
        ahead = Q(mu__gt=row.mu) | Q(mu=row.mu, player__lt=row.player_id)
        return _shown(Rating.objects.filter(ahead, pool=row.pool_id), with_bots).count() + 1
    ahead = Q(score__gt=row.score) | Q(score=row.score, player__lt=row.player_id)
    return _shown(OverallRating.objects.filter(ahead), with_bots).count() + 1


def _top(rows: QuerySet[Row], with_bots: bool) -> QuerySet[Row]:
    return _shown(rows, with_bots).select_related("player")[:LENGTH]


def _shown(rows: QuerySet[Row], with_bots: bool) -> QuerySet[Row]:
    """Those who are banned or have deleted their account are on no board."""
    shown = rows.filter(player__deleted_at=None, player__banned_at=None)
    if not with_bots:
        shown = shown.filter(player__bot_level="", player__owner=None)
    return shown
