"""Form fields for a game's options, built from the game's own description of them."""

from collections.abc import Mapping
from typing import Any

from django import forms

from games.contract import Game
from games.options import spell

PREFIX = "option_"


def option_fields(game: Game[Any]) -> dict[str, forms.Field]:
    return {
        f"{PREFIX}{option.key}": forms.ChoiceField(
            label=option.label,
            choices=[(spell(value), label) for value, label in option.choices],
            initial=spell(option.default),
            help_text=option.help,
            widget=forms.RadioSelect(attrs={"class": "segments"}),
        )
        for option in game.options
    }


def chosen_options(cleaned: Mapping[str, Any]) -> dict[str, object]:
    """What to give `Game.settle_options`."""
    return {key.removeprefix(PREFIX): cleaned[key] for key in cleaned if key.startswith(PREFIX)}
