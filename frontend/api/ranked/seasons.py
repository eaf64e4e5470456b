"""Seasons of the ranked queue, and their tables."""

from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django_filters import rest_framework as filters
from rest_framework import serializers

from frontend.api.endpoints import Endpoint, Listing
from frontend.api.filters import WholeNumberFilter, game_filter
from frontend.api.players import OfPlayer
from frontend.api.ratings import VariantQuery
from frontend.api.serializers import PlayerSerializer, Shape
from games.contract import Game
from tournaments.ranked.models import Season, SeasonStanding
from tournaments.ranked.seasons import listings


class SeasonDivisionSerializer(Shape):
    key = serializers.CharField()
    name = serializers.CharField()
    min_points = serializers.IntegerField(source="floor")


class SeasonSerializer(Shape):
    number = serializers.IntegerField()
    starts_at = serializers.DateTimeField()
    ends_at = serializers.DateTimeField()
    closed_at = serializers.DateTimeField(allow_null=True)
    placement_matches = serializers.IntegerField(source="rules.placement_matches")
    divisions = SeasonDivisionSerializer(source="rules.divisions", many=True)


class SeasonProgressSerializer(Shape):
    points = serializers.IntegerField()
    match_count = serializers.IntegerField(source="matches")
    division = serializers.CharField(
        source="progress.division.key", allow_null=True, help_text="Null until they are placed."
    )


class SeasonRowSerializer(SeasonProgressSerializer):
    rank = serializers.IntegerField()
    player = PlayerSerializer()


class SeasonStandingSerializer(SeasonProgressSerializer):
    season = serializers.IntegerField(source="season_id")
    game = serializers.CharField(source="pool.game")
    variant = serializers.CharField(source="pool.variant")
    placements_left = serializers.IntegerField(source="progress.placements_left")
    final_rank = serializers.IntegerField(allow_null=True)


class StandingFilter(filters.FilterSet):
    season = WholeNumberFilter()
    game = game_filter("pool__game")


class Seasons(Listing):
    """The seasons, the current one first."""

    queryset = Season.objects.order_by("-number")
    serializer_class = SeasonSerializer


@Endpoint.gets(SeasonSerializer)
def show_season(view: Endpoint, number: int) -> Season:
    """A season's dates and divisions."""
    return get_object_or_404(Season, pk=number)


@Endpoint.lists(SeasonRowSerializer, query=VariantQuery)
def list_table(view: Endpoint, number: int, game: Game[Any]) -> QuerySet[Any]:
    """The placed players of a season in one game and variant, the best first."""
    season = get_object_or_404(Season, pk=number)
    return listings.table(season, game.key, **view.asked())


@OfPlayer.lists(SeasonStandingSerializer, StandingFilter, SeasonStanding)
def list_standings(view: OfPlayer, player_id: int) -> QuerySet[SeasonStanding]:
    """Where a player stands in each season, game and variant, the latest season first."""
    return listings.standings_of(view.player)
