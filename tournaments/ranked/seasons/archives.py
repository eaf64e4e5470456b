"""A closed season's tables. Only a moderator's void or ban changes them."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import Max

from tournaments.core.sql import tell_triggers
from tournaments.matches.models import Result, Seat
from tournaments.matches.referee.outcome import Source
from tournaments.notices.outbox import refresh_pages
from tournaments.players.models import Player
from tournaments.ranked.models import Season, SeasonStanding
from tournaments.ranked.seasons import listings
from tournaments.ranked.seasons.history import matches_in
from tournaments.ratings import trophies
from tournaments.ratings.models import Pool, Trophy

PODIUM = 3


def trophy_key(season: Season, pool: Pool) -> str:
    return f"{season.number}:{pool.game}:{pool.variant}"


def podium_of(season: Season, pool: Pool) -> dict[int, int]:
    """Ranks by player id. The last wins nothing, and whoever a moderator took out is last."""
    table = season.standings.filter(pool=pool).exclude(final_rank=None)
    podium = table.filter(final_rank__lte=PODIUM)
    field_size = season.field_sizes.get(str(pool.pk))
    if field_size and table.count() >= field_size:
        podium = podium.exclude(final_rank=table.aggregate(last=Max("final_rank"))["last"])
    return {player: rank for player, rank in podium.values_list("player", "final_rank") if rank}


def award_podium(season: Season, pool: Pool) -> None:
    trophies.award(
        Trophy.Kind.SEASON,
        trophy_key(season, pool),
        podium_of(season, pool),
        title=f"{season}, {listings.pool_name(pool.game, pool.variant)}",
        link=season.table_url(pool.game, pool.variant),
        won_at=season.ends_at,
    )


@contextmanager
def amending(season: Season, pool: Pool) -> Iterator[None]:
    """Lets a closed table change, and then ranks it and awards its trophies again."""
    with transaction.atomic():
        Season.objects.select_for_update(no_key=True).get(pk=season.pk)
        tell_triggers("ladders.amending", str(season.pk))
        yield
        _rank_again(season, pool)
        tell_triggers("ladders.amending", "")
        award_podium(season, pool)
        refresh_pages(listings.SEASON)


def drop_the_unplaced(season: Season, pool: Pool, players: Collection[int]) -> None:
    """For the players of a voided match, once their points have been counted again."""
    for standing in season.standings.filter(pool=pool, player__in=players):
        if not _is_placed(standing):
            standing.final_rank = None
            standing.save(update_fields=["final_rank"])


def follow_ban(player: Player) -> None:
    """A ban for good takes the player out of every closed table, and lifting it puts them back."""
    theirs = player.season_standings.select_related("season", "pool").order_by("season", "pool")
    for season_id in theirs.values_list("season", flat=True):
        with transaction.atomic():
            # The lock waits for a season that is closing, and may not have seen the ban.
            Season.objects.select_for_update(no_key=True).get(pk=season_id)
            for standing in theirs.filter(season=season_id, season__closed_at__isnull=False):
                _follow_ban_in(standing, player)
    refresh_pages(listings.SEASON)


def _follow_ban_in(standing: SeasonStanding, player: Player) -> None:
    is_ranked = standing.final_rank is not None
    goes = is_ranked and player.is_banned_for_good
    returns = not (is_ranked or player.is_banned_for_good or player.deleted_at)
    if goes or (returns and _is_placed(standing)):
        with amending(standing.season, standing.pool):
            standing.final_rank = None if goes else 1  # Any rank will do until all are ranked.
            standing.save(update_fields=["final_rank"])


def _is_placed(standing: SeasonStanding) -> bool:
    """A loss that was voided still helps to place its victim, who can play no more matches now."""
    season = standing.season
    voided = matches_in(season).filter(
        posting__pool=standing.pool_id,
        seats__player=standing.player_id,
        pk__in=Result.objects.current().filter(source=Source.VOID).values("match"),
    )
    seats = Seat.objects.filter(match__in=voided, player=standing.player_id)
    seat_in = dict(seats.values_list("match", "number"))
    as_played = Result.objects.filter(match__in=seat_in, revision=1).values_list("match", "places")
    losses = sum(places[seat_in[match] - 1] > 1 for match, places in as_played)
    return standing.matches + losses >= season.rules.placement_matches


def _rank_again(season: Season, pool: Pool) -> None:
    """Equal points share a rank."""
    ranks: dict[int, int] = {}
    moved = []
    table = season.standings.filter(pool=pool).exclude(final_rank=None).order_by("-points")
    for position, standing in enumerate(table, start=1):
        if standing.final_rank != (rank := ranks.setdefault(standing.points, position)):
            standing.final_rank = rank
            moved.append(standing)
    SeasonStanding.objects.bulk_update(moved, ["final_rank"], batch_size=500)
