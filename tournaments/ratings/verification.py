"""Rebuilds every pool in memory, and compares it with what is stored."""

from collections.abc import Iterator
from itertools import groupby, zip_longest
from math import isclose
from operator import attrgetter

from django.db.models import F

from tournaments.matches.models import Match, Result
from tournaments.matches.referee.state import Kind
from tournaments.ratings.formula import Skill
from tournaments.ratings.models import Arrival, LedgerRow, Pool, Rating
from tournaments.ratings.replay import CHUNK, LedgerLine, replay

TOLERANCE = 1e-6
"""Another machine's `exp` may differ in the last digit."""


def differences() -> Iterator[str]:
    for match in _missed():
        yield f"Match {match.pk}: its latest result is not in the ledger, nor on its way there."
    for pool in Pool.objects.order_by("pk"):
        yield from (f"Ratings of {pool}: {found}" for found in _differences(pool))


def _missed() -> Iterator[Match]:
    competitive = [kind for kind in Kind if kind.is_competitive]
    return (
        Match.objects.filter(kind__in=competitive, revision__gt=0)
        .exclude(posting__result__revision=F("revision"))
        .exclude(pk__in=Result.objects.filter(due_at__isnull=False).values("match"))
        .exclude(pk__in=Arrival.objects.values("match"))
        .iterator()
    )


def _differences(pool: Pool) -> Iterator[str]:
    skills: dict[int, Skill] = {}
    stored_rows = LedgerRow.objects.filter(pool=pool).order_by("position", "player").iterator(CHUNK)
    by_match = groupby(replay(pool, 1, skills), attrgetter("position"))
    lines = (line for _, of_match in by_match for line in sorted(of_match))
    for rebuilt, stored in zip_longest(lines, stored_rows):
        if not (rebuilt and stored and _same_row(rebuilt, stored)):
            position = min(row.position for row in (rebuilt, stored) if row)
            # Every later row follows from this one, so listing them would only bury it.
            yield f"the ledger differs from a rebuild, first at position {position}."
            return
    ratings = {rating.player_id: rating.skill for rating in Rating.objects.filter(pool=pool)}
    for player in sorted(ratings.keys() | skills.keys()):
        have, want = ratings.get(player), skills.get(player)
        if not (have and want and _close(have, want)):
            yield f"player {player} has {have}, but the ledger gives {want}."


def _same_row(line: LedgerLine, row: LedgerRow) -> bool:
    rebuilt = (line.before.mu, line.before.sigma, *line.after)
    stored = (row.mu_before, row.sigma_before, *row.skill)
    is_same = line[:3] == (row.position, row.match_id, row.player_id)
    return is_same and _close(rebuilt, stored)


def _close(these: tuple[float, ...], those: tuple[float, ...]) -> bool:
    pairs = zip(these, those, strict=True)
    return all(isclose(this, that, rel_tol=0, abs_tol=TOLERANCE) for this, that in pairs)
