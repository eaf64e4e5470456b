"""A player's record against each opponent. A larger table counts as a duel with each other side."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from django.contrib.postgres.expressions import ArraySubquery
from django.db.models import OuterRef, Q, QuerySet

from games.registry import get_game
from tournaments.matches.models import Match, Result, Seat
from tournaments.players.models import Player
from tournaments.ratings.formula import outcome
from tournaments.ratings.rated_sides import UNPLAYED, Exemption

MOST_MATCHES = 1000


@dataclass(frozen=True, slots=True)
class Rivalry:
    opponent: Player
    ahead: int
    level: int
    behind: int

    @property
    def meetings(self) -> int:
        return self.ahead + self.level + self.behind


def rivalries(player: Player, matches: QuerySet[Match], most: int) -> list[Rivalry]:
    """The most met first, in the first `MOST_MATCHES` of these matches of the player's."""
    tallies = _tally(player, matches)
    opponents = Player.objects.filter(pk__in=tallies, deleted_at=None).values_list("pk", flat=True)
    chosen = sorted(opponents, key=lambda one: (-tallies[one].total(), one))[:most]
    named = Player.objects.in_bulk(chosen)
    return [_rivalry(named[one], tallies[one]) for one in chosen]


def rivalry_with(player: Player, opponent: Player, matches: QuerySet[Match]) -> Rivalry | None:
    tally = _tally(player, matches).get(opponent.pk)
    return _rivalry(opponent, tally) if tally else None


def _rivalry(opponent: Player, tally: Counter[float]) -> Rivalry:
    return Rivalry(opponent, ahead=tally[1], level=tally[0.5], behind=tally[0])


def _tally(player: Player, matches: QuerySet[Match]) -> dict[int, Counter[float]]:
    seated = Seat.objects.filter(match=OuterRef("match")).order_by("number").values("player")
    results = Result.objects.current().filter(match__in=matches.values("pk")[:MOST_MATCHES])
    unrated_rulings = Q(match__posting__exemption__in=Exemption.values)
    played = results.exclude(Q(source__in=UNPLAYED) | unrated_rulings)
    played = played.annotate(players=ArraySubquery(seated))
    tallies: dict[int, Counter[float]] = defaultdict(Counter)
    for game, version, options, players, places, forfeits in played.values_list(
        "match__game", "match__rules_version", "match__options", "players", "places", "forfeits"
    ):
        own = players.index(player.pk) + 1
        sides = get_game(game, version).sides(len(players), options)
        for seat in (seat for side in sides if own not in side for seat in side):
            if players[seat - 1] and not {own, seat}.intersection(forfeits):
                tallies[players[seat - 1]][outcome(places[own - 1], places[seat - 1])] += 1
    return tallies
