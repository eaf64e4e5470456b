"""Works the open season's standings out again, and checks the archives against their trophies."""

from collections.abc import Iterator

from django.db.models import Q

from tournaments.core import clock
from tournaments.matches.models import Result, Seat
from tournaments.ranked.models import Season, SeasonArrival
from tournaments.ranked.seasons.archives import podium_of, trophy_key
from tournaments.ranked.seasons.formula import progress_at
from tournaments.ranked.seasons.history import read_histories
from tournaments.ratings.models import Pool, Trophy


def differences() -> Iterator[str]:
    for season in Season.objects.order_by("number"):
        check = _of_archive if season.closed_at else _of_standings
        for pool in Pool.objects.order_by("pk"):
            yield from (f"{season}, {pool}: {found}" for found in check(season, pool))


def _of_standings(season: Season, pool: Pool) -> Iterator[str]:
    on_its_way = Q(match__in=SeasonArrival.objects.values("match")) | Q(
        match__in=Result.objects.filter(due_at__isnull=False).values("match")
    )
    awaited = set(Seat.objects.filter(on_its_way).values_list("player", flat=True))
    stored = {one.player_id: one for one in season.standings.filter(pool=pool)}
    histories = read_histories(season, pool.game, pool.variant)
    for player in sorted((stored.keys() | histories.keys()) - awaited):
        have = stored.get(player)
        at_ms = clock.to_ms(have.counted_at if have else clock.now())
        want = progress_at(histories.get(player, []), at_ms, season.rules)
        if have is None or have.progress != want:
            yield f"player {player} should have {want.points} points from {want.matches} matches."


def _of_archive(season: Season, pool: Pool) -> Iterator[str]:
    """Its points are facts by now: only a moderator changes them."""
    held = Trophy.objects.filter(kind=Trophy.Kind.SEASON, key=trophy_key(season, pool))
    if podium_of(season, pool) != dict(held.values_list("player", "rank")):
        yield "its trophies are not those of its archived table."
