"""What a player's page shows."""

from functools import cached_property
from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django_filters import rest_framework as filters
from rest_framework import serializers

from frontend.api.endpoints import Endpoint, Listing
from frontend.api.filters import MomentFilter, game_filter
from frontend.api.match_shapes import MatchSerializer
from frontend.api.matches import MatchFilter
from frontend.api.ratings import RatingChangeSerializer, RatingSerializer
from frontend.api.serializers import PlayerSerializer, Shape
from tournaments.fair_play.publications import shown_trophies
from tournaments.matches.models import Match
from tournaments.players.models import Player
from tournaments.ratings import boards, listings
from tournaments.ratings.head_to_head import MOST_MATCHES, rivalries
from tournaments.ratings.listings import Standing
from tournaments.ratings.models import LedgerRow, Trophy
from tournaments.visibility import players_shown_to, public_players


class PlayerRatingChangeSerializer(RatingChangeSerializer):
    match = serializers.CharField(
        source="known_match", allow_null=True, help_text="Null for a private table of others."
    )


class RivalrySerializer(Shape):
    opponent = PlayerSerializer()
    ahead = serializers.IntegerField()
    level = serializers.IntegerField()
    behind = serializers.IntegerField()


class TrophySerializer(Shape):
    kind = serializers.ChoiceField(Trophy.Kind.values)
    title = serializers.CharField()
    rank = serializers.IntegerField()
    path = serializers.CharField(source="link", help_text="Of the contest's page.")
    won_at = serializers.DateTimeField()


class PlayerFilter(filters.FilterSet):
    name = filters.CharFilter(lookup_expr="iexact", help_text="In any case.")
    search = filters.CharFilter("name", "icontains", help_text="A part of the name.")


class RatingChangeFilter(filters.FilterSet):
    game = game_filter("pool__game")
    variant = filters.CharFilter("pool__variant")
    played_after = MomentFilter("played_at", "gte")


class RivalryQuery(Shape):
    opponent = serializers.IntegerField(required=False)


class Players(Listing):
    """Everyone but guests, the oldest first."""

    queryset = public_players().order_by("pk")
    serializer_class = PlayerSerializer
    filterset_class = PlayerFilter


class OfPlayer(Endpoint):
    @cached_property
    def player(self) -> Player:
        shown = players_shown_to(self.viewer)
        return get_object_or_404(shown, pk=self.kwargs["player_id"], deleted_at=None)


@OfPlayer.gets(PlayerSerializer)
def show_player(view: OfPlayer, player_id: int) -> Player:
    """A player. A guest is found only by themself."""
    return view.player


@OfPlayer.lists(RatingSerializer)
def list_ratings(view: OfPlayer, player_id: int) -> Any:
    """A player's rating in each game and variant, the most played first."""
    player = view.player
    return [
        {
            "pool": one.pool,
            "standing": Standing.of(one, one.pool.parameters),
            "rank": boards.rank_on(boards.pool_board(one.pool, with_bots=player.is_bot), player),
        }
        for one in listings.ratings_of_player(player)
    ]


@OfPlayer.lists(PlayerRatingChangeSerializer, RatingChangeFilter, LedgerRow)
def list_rating_history(view: OfPlayer, player_id: int) -> QuerySet[LedgerRow]:
    """What each match made of a player's ratings, the latest first."""
    return listings.rating_history(view.player, view.viewer).select_related("player")


@OfPlayer.lists(MatchSerializer, MatchFilter, Match)
def list_matches(view: OfPlayer, player_id: int) -> QuerySet[Match]:
    """A player's ended matches, the latest first. Only those who sat there see a private one."""
    return listings.match_history(view.player, view.viewer)


@OfPlayer.lists(RivalrySerializer, query=RivalryQuery)
def list_rivalries(view: OfPlayer, player_id: int) -> Any:
    """A player's record against each opponent in their latest matches, the most met first."""
    history = listings.match_history(view.player, view.viewer)
    opponent = view.asked().get("opponent")
    if opponent is not None:
        history = history.filter(seats__player=opponent)
    found = rivalries(view.player, history, most=MOST_MATCHES)
    listings.name_as_seated([one.opponent for one in found], history)
    return [one for one in found if opponent in (None, one.opponent.pk)]


@OfPlayer.lists(TrophySerializer, queryset=Trophy.objects.none(), filterset_fields=["kind"])
def list_trophies(view: OfPlayer, player_id: int) -> QuerySet[Trophy]:
    """A player's trophies, the latest first."""
    return shown_trophies(view.player)
