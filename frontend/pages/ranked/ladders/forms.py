"""The fields of a ladder and of a challenge. The services check what is in them."""

from dataclasses import asdict, fields
from datetime import datetime
from typing import Any

from django import forms

from frontend.local_times import NoSuchTime, moment_of
from frontend.option_fields import PREFIX, chosen_options, option_fields
from games.contract import Game
from games.options import serious_options, spell
from games.refusal import Refusal
from tournaments.events.settings.terms import DESCRIPTION_LENGTH, time_zones
from tournaments.organizations.audit import REASON_LENGTH
from tournaments.ranked.ladders.challenging import MOST_TIMES, Offer
from tournaments.ranked.ladders.terms import BOUNDS, SEATS, Terms
from tournaments.ranked.models.ladders import NAME_LENGTH, Challenge, Ladder

_TERMS = [term.name for term in fields(Terms) if term.name != "options"]
_NUMBERS = {
    "challenge_range": ("Challenge range", "How many places up a player can reach."),
    "max_open_challenges": ("Most open challenges", "Sent by one player, and received by one."),
    "answer_days": ("Days to answer", "Silence for this long loses the challenge."),
    "play_days": ("Days to play", "With no time agreed by then, the default time applies."),
    "rematch_days": ("Days before a rematch", "Between the same two players."),
    "vacation_days": ("Vacation days a year", "Nobody can challenge a player who is away."),
    "no_show_minutes": ("Minutes to wait for a latecomer", "After that it is a walkover."),
}


def _zone_field(label: str) -> forms.Field:
    return forms.ChoiceField(
        label=label, choices=[(zone, zone.replace("_", " ")) for zone in sorted(time_zones())]
    )


def _reason_field(help_text: str) -> forms.Field:
    return forms.CharField(label="Reason", max_length=REASON_LENGTH, help_text=help_text)


class LadderForm(forms.Form):
    name = forms.CharField(label="Name", max_length=NAME_LENGTH)
    description = forms.CharField(
        label="Description",
        required=False,
        widget=forms.Textarea({"rows": 3, "maxlength": DESCRIPTION_LENGTH}),
        help_text="Markdown works: **bold**, lists, links.",
    )
    admission = forms.ChoiceField(
        label="Who may join",
        help_text="Whichever you choose, anyone can see who is on the ladder.",
        choices=Ladder.Admission.choices,
    )

    def __init__(self, data: Any, game: Game[Any], ladder: Ladder | None = None) -> None:
        initial = {term: getattr(ladder, term) for term in _TERMS} if ladder else asdict(Terms(""))
        options = ladder.options if ladder else serious_options(game.options)
        initial |= {f"{PREFIX}{key}": spell(value) for key, value in options.items()}
        super().__init__(data, initial=initial)
        offered = option_fields(game)
        self.fields |= {key: offered[key] for key in _choosable_options(game)}
        for term, (label, help_text) in _NUMBERS.items():
            least, most = BOUNDS[term]
            self.fields[term] = forms.IntegerField(
                label=label, help_text=help_text, min_value=least, max_value=most
            )
        self.fields["default_time"] = forms.TimeField(
            label="Default time",
            widget=forms.TimeInput({"type": "time"}, "%H:%M"),
            help_text="Two who cannot agree play at this hour. Choose one that suits most.",
        )
        self.fields["time_zone"] = _zone_field("Time zone of the default time")
        if not (ladder or self.is_bound):
            self.fields["time_zone"].widget.attrs["data-own-zone"] = True

    def basics(self) -> list[forms.BoundField]:
        return [field for field in self if field not in self.rules()]

    def rules(self) -> list[forms.BoundField]:
        return [self[key] for key in (*_NUMBERS, "default_time", "time_zone")]

    @property
    def terms(self) -> Terms:
        given = {term: self.cleaned_data[term] for term in _TERMS}
        return Terms(options=chosen_options(self.cleaned_data), **given)


def _choosable_options(game: Game[Any]) -> list[str]:
    """Those that leave two players a choice."""

    def suits(key: str, value: object) -> bool:
        try:
            game.settle_options(SEATS, {key: value})
        except Refusal:
            return False
        return True

    return [
        f"{PREFIX}{option.key}"
        for option in game.options
        if sum(suits(option.key, value) for value, _ in option.choices) > 1
    ]


class OfferForm(forms.Form):
    now = forms.BooleanField(label="I can play now", required=False)

    def __init__(self, data: Any, time_zone: str) -> None:
        super().__init__(data, initial={"time_zone": time_zone})
        self._keys = [f"time_{number}" for number in range(1, MOST_TIMES + 1)]
        for number, key in enumerate(self._keys, start=1):
            # Text, because Django would read the time in the site's zone.
            self.fields[key] = forms.CharField(
                label=f"Time {number}",
                required=False,
                widget=forms.TextInput({"type": "datetime-local"}),
            )
        self.fields["time_zone"] = _zone_field("Your time zone")
        self.fields["time_zone"].widget.attrs["data-own-zone"] = not self.is_bound

    def clean(self) -> None:
        if "time_zone" not in self.cleaned_data:
            return
        for key in filter(self.cleaned_data.get, self._keys):
            try:
                given = datetime.fromisoformat(self.cleaned_data[key])
                self.cleaned_data[key] = moment_of(given, self.cleaned_data["time_zone"])
            except NoSuchTime as problem:
                self.add_error(key, str(problem))
            except ValueError:
                self.add_error(key, "Enter a date and a time.")

    @property
    def offer(self) -> Offer:
        times = [self.cleaned_data[key] for key in self._keys if self.cleaned_data[key]]
        return Offer(times, self.cleaned_data["now"], self.cleaned_data["time_zone"])


class VacationForm(forms.Form):
    days = forms.IntegerField(label="Days away, starting now", min_value=1)


class AddForm(forms.Form):
    username = forms.CharField(
        label="Name or username",
        widget=forms.TextInput({"autocapitalize": "none", "autocomplete": "off"}),
        help_text="They are told, and start at the bottom if they accept.",
    )


class RungForm(forms.Form):
    place = forms.IntegerField(label="New place", required=False)
    reason = _reason_field("The player is told it, and it goes into the organization's log.")


class SettleForm(forms.Form):
    winner = forms.TypedChoiceField(
        label="Decision", coerce=int, empty_value=None, required=False, initial=""
    )
    reason = _reason_field("Everyone can read it on the challenge's page.")

    def __init__(self, data: Any, challenge: Challenge) -> None:
        super().__init__(data)
        winner = self.fields["winner"]
        assert isinstance(winner, forms.ChoiceField)
        winner.choices = [
            ("", "Call it off: nothing moves"),
            (challenge.challenger_id, f"{challenge.challenger} takes the place"),
            (challenge.defender_id, f"{challenge.defender} keeps the place"),
        ]
