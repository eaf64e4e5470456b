"""Leaderboards, and the shapes of ratings."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import serializers

from frontend.api.endpoints import Endpoint, Listing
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
    uncertainty_before = PointsField(source="sigma_before")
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


@Endpoint.lists(PoolSerializer)
def list_pools(view: Endpoint) -> QuerySet[Pool]:
    """The games and variants that have a leaderboard."""
    return listings.all_pools()


class Board(Listing):
    def ranked_page(self, board: Any) -> Iterator[tuple[int, Any]]:
        """Only the rows that were asked for are read."""
        rows = super().paginate_queryset(board) or []
        return enumerate(rows, self.paginator.page.start_index())  # type: ignore[union-attr]


@extend_schema_view(get=extend_schema("leaderboards_game_list", [BoardQuery, VariantQuery]))
class Leaders(Board):
    """The best at one game, in one variant."""

    serializer_class = RatingSerializer

    @cached_property
    def pool(self) -> Pool | None:
        pools = listings.all_pools().filter(game=self.kwargs["game"].key)
        return pools.filter(**self.asked(VariantQuery)).first()

    def get_queryset(self) -> Any:
        pool, wanted = self.pool, self.asked(BoardQuery)
        return boards.pool_board(pool, **wanted) if pool else []

    def paginate_queryset(self, queryset: Any) -> list[Any]:
        pool, ranked = self.pool, self.ranked_page(queryset)
        if pool is None:
            return []
        parameters = pool.parameters
        return [
            {"pool": pool, "rank": rank, "standing": Standing.of(rating, parameters)}
            for rank, rating in ranked
        ]


@extend_schema(parameters=[BoardQuery])
class OverallLeaders(Board):
    """The best at all the games together."""

    serializer_class = OverallLeaderSerializer

    def get_queryset(self) -> Any:
        return boards.overall_board(**self.asked(BoardQuery))

    def paginate_queryset(self, queryset: Any) -> list[Any]:
        return [{"rank": rank, "overall": one} for rank, one in self.ranked_page(queryset)]
