"""Ratings and history as pages show them."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Case, Exists, OuterRef, Prefetch, Q, QuerySet, When

from tournaments.core import clock
from tournaments.matches.listings import is_public, with_players
from tournaments.matches.models import Match, Seat
from tournaments.matches.referee.state import Kind
from tournaments.players.models import Player
from tournaments.ratings import formula
from tournaments.ratings.formula import Parameters
from tournaments.ratings.models import LedgerRow, Pool, Rating


@dataclass(frozen=True, slots=True)
class Standing:
    """A rating as of now, in whole points."""

    player: Player
    rating: int
    uncertainty: int
    is_provisional: bool
    matches: int

    @classmethod
    def of(cls, rating: Rating, parameters: Parameters) -> "Standing":
        skill = formula.aged(rating.skill, clock.now_ms(), parameters)
        provisional = formula.is_provisional(skill, parameters)
        return cls(rating.player, round(skill.mu), round(skill.sigma), provisional, skill.matches)


def all_pools() -> QuerySet[Pool]:
    return Pool.objects.prefetch_related("parameter_sets").order_by("game", "variant")


def ratings_of_player(player: Player) -> QuerySet[Rating]:
    """The most played first."""
    ratings = Rating.objects.filter(player=player).select_related("player", "pool")
    return ratings.prefetch_related("pool__parameter_sets").order_by("-matches", "pool")


def latest_rows(rating: Rating, most: int) -> list[LedgerRow]:
    """The oldest first."""
    rows = LedgerRow.objects.filter(player=rating.player_id, pool=rating.pool_id)
    return list(rows.order_by("-position")[:most])[::-1]


def rating_history(player: Player, viewer: Player | None) -> QuerySet[LedgerRow]:
    """The latest first. `known_match` is the match's id, if `match_history` would show it."""
    known = match_history(player, viewer).filter(pk=OuterRef("match"))
    rows = LedgerRow.objects.filter(player=player).select_related("pool")
    return rows.annotate(known_match=Case(When(Exists(known), then="match"))).order_by(
        "-played_at", "-position", "pool"
    )


def match_history(player: Player, viewer: Player | None) -> QuerySet[Match]:
    """Ended matches, the latest first, each with the player's own row, if any, in `ledger_rows`.

    One that is not public is there only for those who sat at it.
    """
    visible = is_public()
    if viewer:
        visible |= Q(Exists(Seat.objects.filter(match=OuterRef("pk"), player=viewer)))
    ended = Match.objects.filter(visible, seats__player=player, ended_at__isnull=False)
    own_rows = Prefetch("ledger_rows", LedgerRow.objects.filter(player=player))
    played = ended.exclude(kind=Kind.PRACTICE).order_by("-ended_at", "pk")
    return with_players(played).annotate(is_public=is_public()).prefetch_related(own_rows)


def shared_with(matches: QuerySet[Match], other: Player) -> QuerySet[Match]:
    return matches.filter(Exists(Seat.objects.filter(match=OuterRef("pk"), player=other)))


def name_as_seated(players: Iterable[Player], matches: QuerySet[Match]) -> None:
    """Guests take their latest name in these matches, since in an event others know no other.

    The viewer must be one who is shown the matches.
    """
    guests = [player for player in players if player.is_guest]
    seats = Seat.objects.filter(player__in=guests, match__in=matches.values("pk")).exclude(alias="")
    names = dict(seats.order_by("match__ended_at").values_list("player", "alias"))
    for guest in guests:
        guest.shown_as(names.get(guest.pk))
