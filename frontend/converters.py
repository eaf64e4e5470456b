"""Path converters. Importing this module registers them."""

from typing import Any

from django.urls import register_converter
from django.urls.converters import StringConverter

from games.contract import Game
from games.refusal import Refusal
from games.registry import get_game
from tournaments.matches.models import ID_PATTERN


class MatchIdConverter(StringConverter):
    regex = ID_PATTERN


class GameConverter:
    regex = "[a-z0-9-]+"

    def to_python(self, value: str) -> Game[Any]:
        try:
            return get_game(value)
        except Refusal as refusal:
            raise ValueError(refusal.message) from None

    def to_url(self, value: Game[Any] | str) -> str:
        return value if isinstance(value, str) else value.key


register_converter(MatchIdConverter, "match")
register_converter(GameConverter, "game")
