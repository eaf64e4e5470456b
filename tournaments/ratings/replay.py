"""Works out ledger rows from postings, for rating, rebuilding, fitting and checking alike.

Tuples stand in for model instances, which would cost more than the rating itself.
"""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from django.db.models import OuterRef, Subquery

from tournaments.core import clock
from tournaments.players.models import Player
from tournaments.ratings import formula
from tournaments.ratings.formula import Parameters, Skill
from tournaments.ratings.history import Contest
from tournaments.ratings.models import LedgerRow, Pool

CHUNK = 2000


class Posted(NamedTuple):
    """A posting, with all that rating needs of it."""

    position: int
    match_id: str
    ended_at: datetime
    sides: Sequence[Sequence[int]]
    places: Sequence[int]

    def contest(self) -> Contest[int] | None:
        return Contest(clock.to_ms(self.ended_at), self.sides, self.places) if self.sides else None


class Line(NamedTuple):
    """A ledger row before it is stored."""

    position: int
    match_id: str
    player_id: int
    before: Skill
    after: Skill


def replay(pool: Pool, start: int, skills: dict[int, Skill]) -> Iterator[Line]:
    """The lines from a position on. It keeps `skills`, by player id, up to date."""
    return rate_in_order(postings_from(pool, start), skills, pool.parameters)


def postings_from(pool: Pool, start: int) -> Iterator[Posted]:
    postings = pool.postings.filter(position__gte=start).order_by("position")
    rows = postings.values_list("position", "match", "match__ended_at", "sides", "places")
    return map(Posted._make, rows.iterator(CHUNK))


def skills_before(pool: Pool, position: int, players: Iterable[int]) -> dict[int, Skill]:
    """One index look-up a player, however long their history."""
    theirs = LedgerRow.objects.filter(pool=pool, player=OuterRef("pk"), position__lt=position)
    latest = Subquery(theirs.order_by("-position").values("pk")[:1])
    rows = LedgerRow.objects.filter(pk__in=Player.objects.filter(pk__in=players).values(row=latest))
    return {row.player_id: row.skill for row in rows}


def rate_in_order(
    postings: Iterable[Posted], skills: dict[int, Skill], parameters: Parameters
) -> Iterator[Line]:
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
                yield Line(posted.position, posted.match_id, player, old, new)
