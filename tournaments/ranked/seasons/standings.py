"""Keeps the standings equal to what the results give. A match, a void and absence are one case."""

from collections.abc import Collection, Sequence

from django.db import transaction

from tournaments.core import clock
from tournaments.core.nudges import nudge
from tournaments.matches.models import Result
from tournaments.matches.referee.outcome import Source
from tournaments.matches.referee.state import Kind
from tournaments.notices.outbox import refresh_pages
from tournaments.ranked.models import QueueMatch, Season, SeasonArrival, SeasonStanding
from tournaments.ranked.seasons import archives, formula, news
from tournaments.ranked.seasons.history import read_histories
from tournaments.ranked.seasons.listings import SEASON
from tournaments.ratings.models import Pool
from tournaments.ratings.pools import pool_for

COUNT_TASK = "ratings.count_season_arrival"
ABSENCE_TASK = "ratings.count_season_absence"
_COPIED = ["points", "matches", "played_at", "counted_at", "due_at", "attempts"]


def note_results(results: Sequence[Result]) -> None:
    if ranked := [result.match for result in results if result.match.kind == Kind.RANKED]:
        queued = QueueMatch.objects.filter(match__in=ranked).values_list("match", flat=True)
        arrivals = (SeasonArrival(match_id=match, due_at=clock.now()) for match in queued)
        for arrival in SeasonArrival.objects.bulk_create(arrivals):
            nudge(COUNT_TASK, arrival.pk)


@transaction.atomic
def count_arrival(arrival_id: int) -> None:
    arrival = SeasonArrival.objects.select_related("match").filter(pk=arrival_id).first()
    if arrival is None:
        return
    match = arrival.match
    locked = Season.objects.select_for_update(no_key=True)
    season = locked.filter(ends_at__gt=match.ended_at).order_by("number").first()
    if season is None:
        return  # Its season is yet to open. The sweep brings the arrival back.
    pool = pool_for(match.rules, match.options)
    players = {seat.player_id for seat in match.seats.all() if seat.player_id}
    if season.closed_at is None:
        news.tell_changes(recount(season, pool, players))
    elif match.result and match.result.source == Source.VOID:
        with archives.amending(season, pool):
            recount(season, pool, players)
            archives.drop_the_unplaced(season, pool, players)
    arrival.delete()


@transaction.atomic
def count_absence(standing_id: int) -> None:
    if standing := SeasonStanding.objects.filter(pk=standing_id).first():
        season = Season.objects.select_for_update(no_key=True).get(pk=standing.season_id)
        if season.closed_at is None:
            news.tell_changes(recount(season, standing.pool, [standing.player_id]))


def recount(
    season: Season, pool: Pool, players: Collection[int] | None = None
) -> list[news.Change]:
    """Of these players, or else of all. The caller holds the season's lock."""
    stored = season.standings.filter(pool=pool)
    if players is not None:
        stored = stored.filter(player__in=players)
    before = {standing.player_id: standing for standing in stored}
    histories = read_histories(season, pool.game, pool.variant, players)
    after = [_standing(season, pool, *theirs) for theirs in histories.items()]
    stored.exclude(player__in=histories).delete()
    SeasonStanding.objects.bulk_create(
        after,
        update_conflicts=True,
        unique_fields=["season", "pool", "player"],
        update_fields=_COPIED,
    )
    refresh_pages(SEASON)
    return [(before.get(standing.player_id), standing) for standing in after]


def _standing(
    season: Season, pool: Pool, player_id: int, history: list[formula.Played]
) -> SeasonStanding:
    counted_at = min(clock.now(), season.ends_at)
    progress = formula.progress_at(history, clock.to_ms(counted_at), season.rules)
    due_ms = formula.next_change_ms(progress, clock.to_ms(counted_at))
    is_due = due_ms is not None and max(due_ms, progress.decay_ms) <= clock.to_ms(season.ends_at)
    return SeasonStanding(
        season=season,
        pool=pool,
        player_id=player_id,
        points=progress.points,
        matches=progress.matches,
        played_at=clock.to_datetime(progress.played_ms),
        counted_at=counted_at,
        due_at=clock.to_datetime(due_ms) if due_ms and is_due and not season.closed_at else None,
    )
