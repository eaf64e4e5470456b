"""Works out ledger rows from postings, for rating, rebuilding, fitting and checking alike.

Tuples stand in for model instances, which would cost more than the rating itself.
"""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from django.contrib.postgres.expressions import ArraySubquery
from django.db.models import Case, OuterRef, Subquery, When

from games.options import Options
from games.registry import get_game
from tournaments import clock
from tournaments.matches.models import Match, Seat
from tournaments.matches.referee.outcome import Source
from tournaments.players.models import Player
from tournaments.ratings import formula
from tournaments.ratings.formula import Parameters, Skill
from tournaments.ratings.history import Contest
from tournaments.ratings.models import LedgerRow, Pool

CHUNK = 2000
UNPLAYED = (Source.WALKOVER, Source.VOID)


class Posted(NamedTuple):
    """A posting, with all that rating needs of its match and result."""

    position: int
    match_id: str
    game: str
    rules_version: int
    options: Options
    ended_at: datetime
    players: Sequence[int | None]
    """In seat order. None is a seat that is not rated."""
    source: str
    places: Sequence[int]
    forfeits: Sequence[int]

    @classmethod
    def void(cls, position: int, match: Match) -> "Posted":
        assert match.ended_at, "The first result ends a match, and corrections keep that time."
        seats = sorted(match.seats.all(), key=lambda seat: seat.number)
        players = [seat.player_id if seat.rated else None for seat in seats]
        terms = (match.pk, match.game, match.rules_version, match.options, match.ended_at)
        return cls(position, *terms, players, Source.VOID, (), ())

    def contest(self) -> Contest[int] | None:
        """Between the sides that count, if two do: all their seats are rated, and came."""
        if self.source in UNPLAYED:
            return None
        rules = get_game(self.game, self.rules_version)
        sides, places = [], []
        for seats in rules.sides(len(self.players), self.options):
            came = [self.players[seat - 1] for seat in seats if seat not in self.forfeits]
            if len(side := [player for player in came if player]) == len(seats):
                sides.append(side)
                places.append(self.places[seats[0] - 1])
        return Contest(clock.to_ms(self.ended_at), sides, places) if len(sides) > 1 else None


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
    seats = Seat.objects.filter(match=OuterRef("match")).order_by("number")
    players = seats.values(rated_player=Case(When(rated=True, then="player")))
    postings = pool.postings.filter(position__gte=start).order_by("position")
    rows = postings.annotate(players=ArraySubquery(players)).values_list(
        "position",
        "match",
        "match__game",
        "match__rules_version",
        "match__options",
        "match__ended_at",
        "players",
        "result__source",
        "result__places",
        "result__forfeits",
    )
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
