from typing import Any

from django import forms

from frontend.option_fields import option_fields
from games.bots import LEVELS
from games.contract import Game
from tournaments.players.models import NAME_LENGTH

_OCCUPANTS = [("open", "A person"), *((f"bot:{level}", f"Bot: {level}") for level in LEVELS)]


class TableForm(forms.Form):
    """The host has the first seat. The seats are shuffled when the table opens."""

    def __init__(self, game: Game[Any], data: Any = None, *, ask_name: bool) -> None:
        super().__init__(data)
        if ask_name:
            self.fields["name"] = forms.CharField(
                label="Your name",
                max_length=NAME_LENGTH,
                required=False,
                help_text="A table in the lobby needs one, and everyone can see it there. "
                "For a table with a link, you can leave it empty.",
            )
        self._seat_fields = [f"seat_{number}" for number in range(2, game.max_seats + 1)]
        for number, key in enumerate(self._seat_fields, start=2):
            needed = number <= game.min_seats
            self.fields[key] = forms.ChoiceField(
                label=f"Player {number}",
                choices=_OCCUPANTS if needed else [("", "Nobody"), *_OCCUPANTS],
                required=needed,
            )
        self.fields.update(option_fields(game))
        self.fields["audience"] = forms.ChoiceField(
            label="Who can join",
            choices=[("link", "Only with my link"), ("lobby", "Anyone in the lobby")],
            initial="link",
            widget=forms.RadioSelect(attrs={"class": "segments"}),
        )

    def seat_rows(self) -> list[forms.BoundField]:
        return [self[key] for key in self._seat_fields]

    def setting_rows(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in ("name", *self._seat_fields)]

    @property
    def seats(self) -> list[str]:
        return ["me", *filter(None, (self.cleaned_data[key] for key in self._seat_fields))]
