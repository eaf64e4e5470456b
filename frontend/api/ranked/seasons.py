"""Seasons of the ranked queue, and their tables."""

from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django_filters import rest_framework as filters
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from frontend.api.endpoints import Endpoint, Listing
from frontend.api.filters import WholeNumberFilter, game_filter
from frontend.api.players import OfPlayer
from frontend.api.ratings import VariantQuery
from frontend.api.serializers import PlayerSerializer, Shape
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


class OneSeason(Endpoint):
    serializer_class = SeasonSerializer

    def get(self, request: Request, number: int) -> Response:
        """A season's dates and divisions."""
        return self.reply(get_object_or_404(Season, pk=number))


@extend_schema(parameters=[VariantQuery])
class Table(Listing):
    """The placed players of a season in one game and variant, the best first."""

    serializer_class = SeasonRowSerializer

    def get_queryset(self) -> QuerySet[Any]:
        season = get_object_or_404(Season, pk=self.kwargs["number"])
        return listings.table(season, self.kwargs["game"].key, **self.asked(VariantQuery))


class Standings(OfPlayer, Listing):
    """Where a player stands in each season, game and variant, the latest season first."""

    queryset = SeasonStanding.objects.none()
    serializer_class = SeasonStandingSerializer
    filterset_class = StandingFilter

    def get_queryset(self) -> QuerySet[SeasonStanding]:
        return listings.standings_of(self.player)
