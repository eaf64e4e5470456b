"""Works out ledger rows from postings, for rating, rebuilding, fitting and checking alike.

Tuples stand in for model instances, which would cost more than the rating itself.
"""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from tournaments.core import clock
from tournaments.ratings import formula
from tournaments.ratings.formula import Parameters, Skill
from tournaments.ratings.history import Contest
from tournaments.ratings.models import LedgerRow, Pool

CHUNK = 2000

# One index look-up a player, however long their history.
LAST_ROWS_SQL = """
SELECT last.* FROM unnest(%(players)s::bigint[]) AS player, LATERAL (
    SELECT * FROM ratings_ledgerrow
    WHERE pool_id = %(pool)s AND player_id = player AND position < %(before)s
    ORDER BY position DESC LIMIT 1
) AS last
"""


class Posted(NamedTuple):
    """A posting, with all that rating needs of it."""

    position: int
    match_id: str
    ended_at: datetime
    sides: Sequence[Sequence[int]]
    places: Sequence[int]

    def contest(self) -> Contest[int] | None:
        return Contest(clock.to_ms(self.ended_at), self.sides, self.places) if self.sides else None


class LedgerLine(NamedTuple):
    """A ledger row before it is stored."""

    position: int
    match_id: str
    player_id: int
    before: Skill
    after: Skill


def replay(pool: Pool, start: int, skills: dict[int, Skill]) -> Iterator[LedgerLine]:
    """The lines from a position on. It keeps `skills`, by player id, up to date."""
    return rate_in_order(postings_from(pool, start), skills, pool.parameters)


def postings_from(pool: Pool, start: int) -> Iterator[Posted]:
    postings = pool.postings.filter(position__gte=start).order_by("position")
    rows = postings.values_list("position", "match", "match__ended_at", "sides", "places")
    return map(Posted._make, rows.iterator(CHUNK))


def skills_before(pool: Pool, position: int, players: Iterable[int]) -> dict[int, Skill]:
    given = {"pool": pool.pk, "before": position, "players": list(players)}
    return {row.player_id: row.skill for row in LedgerRow.objects.raw(LAST_ROWS_SQL, given)}


def rate_in_order(
    postings: Iterable[Posted], skills: dict[int, Skill], parameters: Parameters
) -> Iterator[LedgerLine]:
    newcomer = formula.newcomer(parameters)
    for posted in postings:
        if not (contest := posted.contest()):
            continue
        at_ms, sides, places = contest
        known = [[skills.get(player, newcomer) for player in side] for side in sides]
        before = formula.seated(known, at_ms, parameters)
        after = formula.rate(before, places, at_ms, parameters)
        for side in zip(sides, before, after, strict=True):
            for player, old, new in zip(*side, strict=True):
                skills[player] = new
                yield LedgerLine(posted.position, posted.match_id, player, old, new)
