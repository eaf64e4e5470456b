"""Writes the ledger. A new match and a correction are one case: rewrite from a position on."""

from collections.abc import Callable
from dataclasses import asdict

from django.db import transaction
from django.db.models import BigIntegerField, Func, Max

from tournaments.core import clock
from tournaments.core.nudges import nudge
from tournaments.matches.models import Result
from tournaments.matches.referee.state import Kind
from tournaments.notices.outbox import refresh_pages
from tournaments.ratings import overall
from tournaments.ratings.formula import Parameters, Skill
from tournaments.ratings.ledger_rows import overwrite
from tournaments.ratings.models import Arrival, LedgerRow, ParameterSet, Pool, Posting, Rating
from tournaments.ratings.pools import pool_for
from tournaments.ratings.rated_sides import RatedSides, rated_sides_of
from tournaments.ratings.replay import CHUNK, replay, skills_before

RATE_TASK = "ratings.rate_arrival"
BATCH = 500

Progress = Callable[[int], None]
"""Is told each position that a rewrite reaches."""


def note_result(result: Result) -> None:
    """Only inserts, so settling a result never waits for a rater."""
    match = result.match
    if Kind(match.kind).is_competitive:
        pool = pool_for(match.rules, match.options, is_over_the_board=match.is_over_the_board)
        arrival = Arrival.objects.create(pool=pool, match=match, due_at=clock.now())
        nudge(RATE_TASK, arrival.pk)


def rate_arrival(arrival_id: int) -> None:
    """Rates all that has arrived in its pool, unless another rater is at that already."""
    pool_id = Arrival.objects.filter(pk=arrival_id).values_list("pool", flat=True).first()
    while pool_id and _rate_batch(pool_id):
        pass


@transaction.atomic
def rebuild_pool(
    pool_id: int, parameters: Parameters | None = None, progress: Progress | None = None
) -> Pool:
    """Rewrites the whole ledger in its stored order. Readers see the old one until the commit.

    Given `parameters`, it first stores them as the pool's next version.
    """
    pool = Pool.objects.select_for_update(no_key=True).get(pk=pool_id)
    if parameters:
        pool.version = pool.parameter_sets.aggregate(last=Max("version"))["last"] + 1
        pool.save(update_fields=["version"])
        ParameterSet.objects.create(pool=pool, version=pool.version, **asdict(parameters))
    _rewrite(pool, 1, progress)
    return pool


@transaction.atomic
def _rate_batch(pool_id: int) -> bool:
    unlocked = Pool.objects.select_for_update(no_key=True, skip_locked=True)
    pool = unlocked.filter(pk=pool_id).first()
    if pool is None:
        return False
    arrivals = dict(pool.arrivals.order_by("pk").values_list("pk", "match")[:BATCH])
    if not arrivals:
        return False
    if changed := _post(pool, set(arrivals.values())):
        _rewrite(pool, start=min(posting.position for posting in changed))
    for posting in changed:
        refresh_pages(f"match:{posting.match_id}")
    # By id: an arrival that committed meanwhile may have a lower one, and is still to be rated.
    Arrival.objects.filter(pk__in=arrivals).delete()
    return True


def _post(pool: Pool, match_ids: set[str]) -> list[Posting]:
    """Gives each new match the next position. Returns the postings whose result has changed."""
    known = Posting.objects.in_bulk(match_ids)
    last = pool.postings.aggregate(last=Max("position", default=0))["last"]
    latest = Result.objects.current().filter(match__in=match_ids).select_related("match")
    results = list(latest.order_by("match__ended_at", "pk"))
    rated = rated_sides_of([result.match for result in results])
    changed = []
    for result in results:
        posting = known.get(result.match_id)
        if posting is None:
            last += 1
            posting = Posting(match_id=result.match_id, pool=pool, position=last)
        if posting.result_id != result.pk:
            posting.result = result
            posting.sides, posting.places, posting.exemption = rated[result.match_id]
            changed.append(posting)
    return Posting.objects.bulk_create(
        changed,
        update_conflicts=True,
        unique_fields=["match"],
        update_fields=["result", *RatedSides._fields],
    )


def _rewrite(pool: Pool, start: int, progress: Progress | None = None) -> None:
    players = _players_from(pool, start)
    skills = skills_before(pool, start, players)
    for position in overwrite(pool, start, replay(pool, start, skills)):
        if progress:
            progress(position)
    Rating.objects.filter(pool=pool, player__in=players).delete()
    ratings = (_rating(pool, player, skill) for player, skill in skills.items())
    Rating.objects.bulk_create(ratings, batch_size=CHUNK)
    if overall.counts(pool):
        overall.ask_for_recount(players)


def _players_from(pool: Pool, start: int) -> set[int]:
    """Those whom the ledger rates from a position on, or did before a result was revised."""
    each_player = Func(
        "sides",
        template="jsonb_path_query(%(expressions)s, '$[*][*]')::bigint",
        output_field=BigIntegerField(),
    )
    postings = pool.postings.filter(position__gte=start).annotate(player=each_player)
    rows = LedgerRow.objects.filter(pool=pool, position__gte=start)
    return {
        *postings.values_list("player", flat=True).distinct(),
        *rows.values_list("player", flat=True).distinct(),
    }


def _rating(pool: Pool, player_id: int, skill: Skill) -> Rating:
    return Rating(
        pool=pool,
        player_id=player_id,
        mu=skill.mu,
        sigma=skill.sigma,
        matches=skill.matches,
        played_at=clock.to_datetime(skill.played_ms),
    )
