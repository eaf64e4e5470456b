"""Leaderboards, and the shapes of ratings."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import serializers

from frontend.api.endpoints import Listing
from frontend.api.serializers import PlayerSerializer, Shape
from tournaments.ratings import boards, listings
from tournaments.ratings.listings import Standing
from tournaments.ratings.models import Pool


class PointsField(serializers.IntegerField):
    """Rounded as on the pages."""

    def to_representation(self, value: float) -> int:
        return round(value)


class PoolSerializer(Shape):
    game = serializers.CharField()
    variant = serializers.CharField(help_text="Empty for the printed game, played online.")


class RatingSerializer(Shape):
    game = serializers.CharField(source="pool.game")
    variant = serializers.CharField(source="pool.variant")
    player = PlayerSerializer(source="standing.player")
    rank = serializers.IntegerField(
        allow_null=True, help_text=f"Null below the first {boards.LENGTH}."
    )
    rating = serializers.IntegerField(source="standing.rating")
    uncertainty = serializers.IntegerField(source="standing.uncertainty")
    is_provisional = serializers.BooleanField(source="standing.is_provisional")
    match_count = serializers.IntegerField(source="standing.matches")


class RatingChangeSerializer(Shape):
    player = PlayerSerializer()
    game = serializers.CharField(source="pool.game")
    variant = serializers.CharField(source="pool.variant")
    rating_before = PointsField(source="mu_before")
    rating = PointsField(source="mu")
    change = serializers.IntegerField()
    uncertainty = PointsField(source="sigma")
    played_at = serializers.DateTimeField()


class OverallLeaderSerializer(Shape):
    rank = serializers.IntegerField()
    player = PlayerSerializer(source="overall.player")
    score = PointsField(source="overall.score")


class BoardQuery(Shape):
    with_bots = serializers.BooleanField(default=False)


class VariantQuery(Shape):
    variant = serializers.CharField(default="", allow_blank=True)


class Pools(Listing):
    """The games and variants that have a leaderboard."""

    serializer_class = PoolSerializer

    def get_queryset(self) -> QuerySet[Pool]:
        return listings.all_pools()


@extend_schema_view(get=extend_schema("leaderboards_game_list", [BoardQuery, VariantQuery]))
class Leaders(Listing):
    """The best at one game, in one variant."""

    serializer_class = RatingSerializer

    def get_queryset(self) -> Any:
        pools = listings.all_pools().filter(game=self.kwargs["game"].key)
        pool, wanted = pools.filter(**self.asked(VariantQuery)).first(), self.asked(BoardQuery)
        if pool is None:
            return []
        parameters = pool.parameters
        return [
            {"pool": pool, "rank": rank, "standing": Standing.of(rating, parameters)}
            for rank, rating in enumerate(boards.pool_board(pool, **wanted), 1)
        ]


@extend_schema(parameters=[BoardQuery])
class OverallLeaders(Listing):
    """The best at all the games together."""

    serializer_class = OverallLeaderSerializer

    def get_queryset(self) -> Any:
        board = boards.overall_board(**self.asked(BoardQuery))
        return [{"rank": rank, "overall": one} for rank, one in enumerate(board, 1)]
