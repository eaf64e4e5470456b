"""What pages read of seasons."""

from typing import Any

from django.db.models import Count, F, Q, QuerySet, Window
from django.db.models.functions import Rank

from games.registry import get_game
from tournaments.matches.models import Match
from tournaments.players.models import Player
from tournaments.ranked.models import Season, SeasonStanding
from tournaments.ranked.queue.catalogue import all_queues
from tournaments.ranked.seasons.formula import Step, climb
from tournaments.ranked.seasons.history import read_histories
from tournaments.ratings.pools import variant_of

SEASON = "season"
"""The subject of the pages that show a table."""
IN_GOOD_STANDING = Q(player__deleted_at=None) & (
    Q(player__banned_at=None) | Q(player__banned_until__isnull=False)
)
"""A suspension costs no rank."""


def current_season() -> Season | None:
    return Season.objects.filter(closed_at=None).first()


def ranked_pools() -> list[tuple[str, str]]:
    """The game and the variant of each pool that a queue feeds."""
    pools = ((one.game.key, one.game.variant(one.options)) for one in all_queues().values())
    return list(dict.fromkeys(pools))


def fullest_pool(season: Season) -> tuple[str, str]:
    """The game and the variant of the longest table."""
    tables = _placed(season).values_list("pool__game", "pool__variant").annotate(size=Count("pk"))
    sizes = {(game, variant): size for game, variant, size in tables}
    return max(ranked_pools(), key=lambda pool: sizes.get(pool, 0))


def pool_name(game: str, variant: str) -> str:
    return f"{get_game(game).name} {variant.replace('-', ' ')}".strip()


def table(season: Season, game: str, variant: str) -> QuerySet[Any]:
    """The placed players, each with a `rank`. Equal points share one."""
    rows = _placed(season).filter(pool__game=game, pool__variant=variant)
    rank = F("final_rank") if season.closed_at else Window(Rank(), order_by="-points")
    return rows.annotate(rank=rank).select_related("player").order_by("-points", "player_id")


def place_of(standing: SeasonStanding) -> tuple[int, int] | None:
    """Its rank, and the number of rows above it. None if it is not in the table."""
    rows = _placed(standing.season).filter(pool=standing.pool_id)
    if not rows.filter(pk=standing.pk).exists():
        return None
    ahead = rows.filter(points__gt=standing.points).count()
    level = rows.filter(points=standing.points, player__lt=standing.player_id).count()
    return ahead + 1, ahead + level


def standings_of(player: Player) -> QuerySet[SeasonStanding]:
    """The latest season first."""
    shown = player.season_standings.filter(IN_GOOD_STANDING | Q(final_rank__isnull=False))
    return shown.select_related("season", "pool").order_by("-season", "-points", "pool")


def step_of(player: Player, match: Match, season: Season) -> Step | None:
    """What a match did for the player. It needs no worker, so it shows with the result."""
    histories = read_histories(season, match.game, variant_of(match), [player.pk])
    steps = climb(histories.get(player.pk, []), season.rules)
    return next((step for step in steps if step.match_id == match.pk), None)


def seasons_of(player: Player) -> list[Any]:
    """For the export of their data."""
    rows = player.season_standings.order_by("season", "pool")
    pool = {"game": F("pool__game"), "variant": F("pool__variant")}
    return list(rows.values("season", "points", "matches", "final_rank", **pool))


def _placed(season: Season) -> QuerySet[SeasonStanding]:
    if season.closed_at:
        return season.standings.exclude(final_rank=None)
    return season.standings.filter(IN_GOOD_STANDING, matches__gte=season.rules.placement_matches)
