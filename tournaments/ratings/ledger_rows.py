"""Stores lines over the ledger rows that they replace.

A row that is overwritten keeps its keys, so PostgreSQL checks none of them again, and one that
comes out the same is left alone. Deleting and inserting them all takes far longer.
"""

from collections.abc import Iterator
from itertools import groupby, islice
from operator import attrgetter

import msgspec
from django.db import connection

from tournaments.ratings.models import LedgerRow, Pool
from tournaments.ratings.replay import CHUNK, Line

STORE_SQL = """
WITH line AS (
    SELECT * FROM jsonb_to_recordset(%(lines)s::jsonb) AS line(
        position int, match text, player bigint, mu_before float8, sigma_before float8,
        mu float8, sigma float8, matches int, played_ms bigint
    )
), dropped AS (
    DELETE FROM ratings_ledgerrow
    WHERE pool_id = %(pool)s AND position BETWEEN %(first)s AND %(last)s
      AND (position, player_id) NOT IN (SELECT position, player FROM line)
)
INSERT INTO ratings_ledgerrow AS stored (
    pool_id, position, match_id, player_id, mu_before, sigma_before, mu, sigma, matches, played_at
)
SELECT %(pool)s, position, match, player, mu_before, sigma_before, mu, sigma, matches,
       to_timestamp(played_ms / 1000.0)
FROM line
ON CONFLICT (player_id, pool_id, position) DO UPDATE
SET (match_id, mu_before, sigma_before, mu, sigma, matches, played_at) = ({new})
WHERE ({old}) <> ({new})
""".format(
    old="stored.match_id, stored.mu_before, stored.sigma_before, stored.mu, stored.sigma,"
    " stored.matches, stored.played_at",
    new="excluded.match_id, excluded.mu_before, excluded.sigma_before, excluded.mu,"
    " excluded.sigma, excluded.matches, excluded.played_at",
)


def overwrite(pool: Pool, start: int, lines: Iterator[Line]) -> Iterator[int]:
    """Makes `lines` the whole ledger from `start` on, and yields each position that it reaches."""
    by_match = (list(of_match) for _, of_match in groupby(lines, attrgetter("position")))
    while chunk := [line for of_match in islice(by_match, CHUNK) for line in of_match]:
        last = chunk[-1].position
        rows = msgspec.json.encode([_row(line) for line in chunk]).decode()
        with connection.cursor() as cursor:
            cursor.execute(
                STORE_SQL, {"pool": pool.pk, "first": start, "last": last, "lines": rows}
            )
        yield last
        start = last + 1
    LedgerRow.objects.filter(pool=pool, position__gte=start).delete()


def _row(line: Line) -> dict[str, object]:
    position, match_id, player_id, before, after = line
    return {
        "position": position,
        "match": match_id,
        "player": player_id,
        "mu_before": before.mu,
        "sigma_before": before.sigma,
        "mu": after.mu,
        "sigma": after.sigma,
        "matches": after.matches,
        "played_ms": after.played_ms,
    }
