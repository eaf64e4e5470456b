"""Opens the first season, and closes each in the transaction that opens the next."""

from dataclasses import asdict
from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import F, Min

from tournaments.core import clock
from tournaments.notices.outbox import refresh_pages
from tournaments.ranked.models import QueueMatch, Season, SeasonStanding
from tournaments.ranked.seasons import archives, listings, news
from tournaments.ranked.seasons.formula import Rules
from tournaments.ranked.seasons.history import matches_in
from tournaments.ranked.seasons.listings import SEASON
from tournaments.ranked.seasons.standings import recount
from tournaments.ratings.models import Pool

CLOSE_TASK = "ratings.close_season"
LAST_COMMITS = timedelta(minutes=1)
"""A match may have ended in time and not be committed yet, so closing waits this long."""


def open_first_season() -> None:
    if not Season.objects.exists():
        first = QueueMatch.objects.aggregate(at=Min("match__created_at"))["at"]
        Season.objects.bulk_create(
            [_season(1, _midnight(first or clock.now()))], ignore_conflicts=True
        )
        refresh_pages(SEASON)


@transaction.atomic
def close_season(number: int) -> None:
    """While a match of the season is yet to be rated it does nothing, and the sweep returns."""
    season = Season.objects.select_for_update(no_key=True).get(pk=number)
    if season.closed_at or clock.now() < season.ends_at + LAST_COMMITS:
        return
    matches = matches_in(season)
    if matches.exclude(posting__result__revision=F("revision")).exists():
        return
    for pool in Pool.objects.filter(pk__in=matches.values("posting__pool")):
        _archive(season, pool)
    season.closed_at, season.due_at, season.attempts = clock.now(), None, 0
    season.save()
    _season(number + 1, season.ends_at).save(force_insert=True)
    refresh_pages(SEASON)


def _archive(season: Season, pool: Pool) -> None:
    recount(season, pool)
    season.standings.filter(pool=pool).update(due_at=None)
    table = list(listings.table(season, pool.game, pool.variant))
    for standing in table:
        standing.pool, standing.final_rank = pool, standing.rank
    SeasonStanding.objects.bulk_update(table, ["final_rank"], batch_size=500)
    placed = season.standings.filter(pool=pool, matches__gte=season.rules.placement_matches)
    season.field_sizes[str(pool.pk)] = placed.filter(player__deleted_at=None).count()
    archives.award_podium(season, pool)
    news.tell_final_ranks(table)


def _season(number: int, starts_at: datetime) -> Season:
    """Its length counts from today, so downtime leaves neither a gap nor empty seasons."""
    ends_at = _midnight(clock.now()) + timedelta(days=settings.SEASON_DAYS)
    return Season(
        number=number,
        starts_at=starts_at,
        ends_at=ends_at,
        settings=asdict(Rules()),
        due_at=ends_at + LAST_COMMITS,
    )


def _midnight(moment: datetime) -> datetime:
    return moment.replace(hour=0, minute=0, second=0, microsecond=0)
