"""Reads the facts of a season: the rated sides of the queue's matches that ended in it."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from fractions import Fraction
from itertools import islice

from django.db.models import QuerySet

from tournaments.core import clock
from tournaments.matches.models import Match, Seat
from tournaments.ranked.models import Season
from tournaments.ranked.seasons.formula import Played, share_beaten
from tournaments.ratings.pools import variant_of
from tournaments.ratings.rated_sides import RatedSides, rated_sides_of
from tournaments.ratings.replay import CHUNK


def matches_in(season: Season) -> QuerySet[Match]:
    return Match.objects.filter(
        queue_match__isnull=False, ended_at__gte=season.starts_at, ended_at__lt=season.ends_at
    )


def read_histories(
    season: Season, game: str, variant: str, players: Collection[int] | None = None
) -> dict[int, list[Played]]:
    """By player id, of these players or else of all."""
    matches = matches_in(season).filter(game=game)
    if players is not None:
        matches = matches.filter(pk__in=Seat.objects.filter(player__in=players).values("match"))
    in_order = matches.order_by("ended_at", "pk").iterator(CHUNK)
    in_pool = (match for match in in_order if variant_of(match) == variant)
    histories = defaultdict(list)
    while chunk := list(islice(in_pool, CHUNK)):
        rated = rated_sides_of(chunk)
        for match in chunk:
            assert match.ended_at, "Only matches that have ended are in a season."
            for player, share in _shares(rated[match.pk]):
                if players is None or player in players:
                    histories[player].append(Played(match.pk, clock.to_ms(match.ended_at), share))
    return dict(histories)


def _shares(rated: RatedSides) -> Iterator[tuple[int, Fraction]]:
    for index, side in enumerate(rated.sides):
        others = [*rated.places[:index], *rated.places[index + 1 :]]
        for player in side:
            yield player, share_beaten(rated.places[index], others)
