"""Stores lines over the ledger rows that they replace.

A row that is overwritten keeps its keys, so PostgreSQL checks none of them again, and one that
comes out the same is left alone. Deleting and inserting them all takes far longer.
"""

from collections.abc import Callable, Iterator
from itertools import groupby, islice
from operator import attrgetter

import msgspec
from django.db import connection

from tournaments.core.sql import fetch
from tournaments.ratings.models import Pool
from tournaments.ratings.replay import CHUNK, LAST_ROWS_SQL, LedgerLine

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

PLAYERS_SQL = """
SELECT jsonb_path_query(sides, '$[*][*]')::bigint FROM ratings_posting
WHERE pool_id = %(pool)s AND position >= %(start)s
UNION
SELECT player_id FROM ratings_ledgerrow WHERE pool_id = %(pool)s AND position >= %(start)s
"""

# Drops the rows that are left over, and makes each player's rating a copy of their last.
FINISH_SQL = f"""
WITH latest AS ({LAST_ROWS_SQL}), left_over AS (
    DELETE FROM ratings_ledgerrow WHERE pool_id = %(pool)s AND position >= %(before)s
), unrated AS (
    DELETE FROM ratings_rating
    WHERE pool_id = %(pool)s AND player_id = ANY(%(players)s::bigint[])
      AND player_id NOT IN (SELECT player_id FROM latest)
)
INSERT INTO ratings_rating (pool_id, player_id, mu, sigma, matches, played_at)
SELECT pool_id, player_id, mu, sigma, matches, played_at FROM latest
ON CONFLICT (player_id, pool_id) DO UPDATE SET (mu, sigma, matches, played_at)
    = (excluded.mu, excluded.sigma, excluded.matches, excluded.played_at)
"""

Progress = Callable[[int], None]
"""Is told each position that a rewrite reaches."""


def players_from(pool: Pool, start: int) -> list[int]:
    """Those whom the ledger rates from a position on, or did before a result was revised."""
    return [player for (player,) in fetch(PLAYERS_SQL, {"pool": pool.pk, "start": start})]


def overwrite(
    pool: Pool,
    start: int,
    lines: Iterator[LedgerLine],
    players: list[int],
    progress: Progress | None,
) -> None:
    """Makes `lines` the whole ledger from `start` on, and has these players' ratings follow it."""
    by_match = (list(of_match) for _, of_match in groupby(lines, attrgetter("position")))
    with connection.cursor() as cursor:
        while chunk := [line for of_match in islice(by_match, CHUNK) for line in of_match]:
            last = chunk[-1].position
            rows = msgspec.json.encode([_row(line) for line in chunk]).decode()
            cursor.execute(
                STORE_SQL, {"pool": pool.pk, "first": start, "last": last, "lines": rows}
            )
            if progress:
                progress(last)
            start = last + 1
        cursor.execute(FINISH_SQL, {"pool": pool.pk, "before": start, "players": players})


def _row(line: LedgerLine) -> dict[str, object]:
    keys = {"position": line.position, "match": line.match_id, "player": line.player_id}
    before = {"mu_before": line.before.mu, "sigma_before": line.before.sigma}
    return keys | before | line.after._asdict()
