"""Path converters. Importing this module registers them."""

from typing import Any

from django.urls import register_converter
from django.urls.converters import StringConverter

from games.contract import Game
from games.refusal import Refusal
from games.registry import get_game
from tournaments.fair_play.models import Kind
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


class PublicationKindConverter:
    """In the plural, as in the address of an event, an organization, a ladder or a circuit."""

    regex = "|".join(f"{kind}s" for kind in Kind.values)

    def to_python(self, value: str) -> str:
        return value.removesuffix("s")

    def to_url(self, value: str) -> str:
        return f"{self.to_python(value)}s"


register_converter(MatchIdConverter, "match")
register_converter(GameConverter, "game")
register_converter(PublicationKindConverter, "publication")
