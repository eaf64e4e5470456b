"""Reads the facts of a season: the latest results of the queue's matches that ended in it."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from fractions import Fraction

from django.db.models import QuerySet

from tournaments import clock
from tournaments.ladders.models import Season
from tournaments.ladders.seasons.formula import Played, share_beaten
from tournaments.matches.models import Match, Result, Seat
from tournaments.ratings.pools import variant_of
from tournaments.ratings.replay import CHUNK, UNPLAYED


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
    results = Result.objects.current().filter(match__in=matches).exclude(source__in=UNPLAYED)
    in_order = results.select_related("match").order_by("match__ended_at", "match_id")
    histories = defaultdict(list)
    for result in in_order.prefetch_related("match__seats").iterator(CHUNK):
        match = result.match
        if match.ended_at and variant_of(match) == variant:
            for player, share in _shares(match, result):
                if players is None or player in players:
                    histories[player].append(Played(match.pk, clock.to_ms(match.ended_at), share))
    return dict(histories)


def _shares(match: Match, result: Result) -> Iterator[tuple[int, Fraction]]:
    """As in the ratings, the sides that came are compared among themselves."""
    players = {seat.number: seat.player_id for seat in match.seats.all()}
    places = {
        side: result.places[side[0] - 1]
        for side in match.rules.sides(match.seat_count, match.options)
        if not set(side) & set(result.forfeits)
    }
    for side, place in places.items():
        others = [theirs for other, theirs in places.items() if other != side]
        for seat in side:
            if others and (player := players[seat]):
                yield player, share_beaten(place, others)
