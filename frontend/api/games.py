"""The games, and the options of each."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.response import Response

from frontend.api.endpoints import Endpoint
from frontend.api.match_shapes import StateSerializer
from frontend.api.serializers import Shape
from games.contract import Game
from games.options import Option
from games.registry import all_games
from tournaments.matches import lobby, play


@extend_schema_field({"oneOf": [{"type": "string"}, {"type": "integer"}, {"type": "boolean"}]})
class OptionValueField(serializers.ReadOnlyField):
    pass


class OptionChoiceSerializer(Shape):
    value = OptionValueField()
    name = serializers.CharField()


class OptionSerializer(Shape):
    key = serializers.CharField()
    name = serializers.CharField(source="label")
    help = serializers.CharField()
    choices = serializers.SerializerMethodField()
    default = OptionValueField()

    @extend_schema_field(OptionChoiceSerializer(many=True))
    def get_choices(self, option: Option) -> list[dict[str, Any]]:
        return [{"value": value, "name": name} for value, name in option.choices]


class GameSerializer(Shape):
    key = serializers.CharField()
    name = serializers.CharField()
    blurb = serializers.CharField()
    rules_version = serializers.IntegerField(source="version")
    min_seats = serializers.IntegerField()
    max_seats = serializers.IntegerField()
    score_unit = serializers.CharField()
    bot_levels = serializers.ListField(source="bots", child=serializers.CharField())
    options = OptionSerializer(many=True)


@Endpoint.lists(GameSerializer)
def list_games(view: Endpoint) -> Any:
    """The games."""
    return all_games()


@Endpoint.gets(GameSerializer)
def show_game(view: Endpoint, game: Game[Any]) -> Game[Any]:
    """A game's table sizes and options."""
    return game


@Endpoint.posts(shows=StateSerializer, status=201)
def open_practice(view: Endpoint, game: Game[Any]) -> Response:
    """Opens a private table against an easy bot, with no clock on the caller's decisions."""
    return Response(play.show_match(view.actor, lobby.open_practice(view.actor, game).pk), 201)
