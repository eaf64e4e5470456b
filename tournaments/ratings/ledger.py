"""Writes the ledger. A new match and a correction are one case: rewrite from a position on."""

from collections.abc import Sequence
from dataclasses import asdict
from functools import partial
from itertools import count
from operator import attrgetter

from django.db import transaction
from django.db.models import F, Max

from tournaments.core import clock, due
from tournaments.core.nudges import nudge
from tournaments.matches.models import Match, Result
from tournaments.matches.referee.state import Kind
from tournaments.notices.outbox import refresh_pages
from tournaments.ratings import overall
from tournaments.ratings.formula import Parameters
from tournaments.ratings.ledger_rows import Progress, overwrite, players_from
from tournaments.ratings.models import Arrival, ParameterSet, Pool, Posting
from tournaments.ratings.pools import pool_for, variant_of
from tournaments.ratings.rated_sides import RatedSides, rated_sides_of
from tournaments.ratings.replay import replay, skills_before

RATE_TASK = "ratings.rate_arrivals"


def note_results(results: Sequence[Result]) -> None:
    """Only inserts, so settling a result never waits for a rater."""
    pools: dict[tuple[str, str], Pool] = {}
    arrivals, now = [], clock.now()
    for match in (one.match for one in results if Kind(one.match.kind).is_competitive):
        if (key := (match.game, variant_of(match))) not in pools:
            pool = pool_for(match.rules, match.options, is_over_the_board=match.is_over_the_board)
            pools[key] = pool
            nudge(RATE_TASK, pool.pk)
        arrivals.append(Arrival(pool=pools[key], match=match, due_at=now))
    Arrival.objects.bulk_create(arrivals)


def rate_arrivals(pool_id: int) -> None:
    """Rates all that has arrived in a pool, unless another rater is at that already."""
    unlocked = Pool.objects.select_for_update(no_key=True, skip_locked=True).filter(pk=pool_id)
    arrivals = Arrival.objects.filter(pool=pool_id)
    while True:
        with transaction.atomic():
            pool = unlocked.first()
            taken = pool and due.handle_batch(arrivals, partial(_rate, pool))
        # A nudge that came meanwhile found the pool locked, and left its work to this rater.
        if not (taken and arrivals.exists()):
            return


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


def _rate(pool: Pool, arrivals: Sequence[Arrival]) -> None:
    if changed := _post(pool, {arrival.match_id for arrival in arrivals}):
        _rewrite(pool, start=min(posting.position for posting in changed))
    for posting in changed:
        refresh_pages(f"match:{posting.match_id}")
    Arrival.objects.filter(pk__in=[arrival.pk for arrival in arrivals]).delete()


def _post(pool: Pool, match_ids: set[str]) -> list[Posting]:
    """Gives each new match the next position. Returns the postings whose result has changed."""
    matches = Match.objects.filter(pk__in=match_ids).annotate(
        position=F("posting__position"), posted=F("posting__result__revision")
    )
    behind = [match for match in matches if match.posted != match.revision]
    rated = rated_sides_of(behind)
    positions = count(pool.postings.aggregate(last=Max("position", default=0))["last"] + 1)
    changed = [
        Posting(
            match_id=match.pk,
            pool=pool,
            position=match.position or next(positions),
            result=match.result,
            **rated[match.pk]._asdict(),
        )
        for match in sorted(behind, key=attrgetter("ended_at", "result.pk"))
    ]
    return Posting.objects.bulk_create(
        changed,
        update_conflicts=True,
        unique_fields=["match"],
        update_fields=["result", *RatedSides._fields],
    )


def _rewrite(pool: Pool, start: int, progress: Progress | None = None) -> None:
    players = players_from(pool, start)
    lines = replay(pool, start, skills_before(pool, start, players))
    overwrite(pool, start, lines, players, progress)
    if players and overall.counts(pool):
        overall.ask_for_recount(players)
