"""Fields of the pages about entrants. The services judge what is typed into them."""

from django import forms

from games.refusal import Refusal
from tournaments.organizations.audit import REASON_LENGTH
from tournaments.players.models import NAME_LENGTH


def whole_number(typed: str) -> int:
    try:
        number: int = forms.IntegerField().clean(typed)
    except forms.ValidationError:
        raise Refusal("bad_number", "Give a whole number.") from None
    return number


class RenameForm(forms.Form):
    name = forms.CharField(
        label="Name in this event",
        max_length=NAME_LENGTH,
        help_text="Elsewhere they keep their own.",
    )


class SeedForm(forms.Form):
    seed = forms.IntegerField(
        label="Seed by hand",
        required=False,
        min_value=1,
        help_text="The others move up or down. Leave it empty to go by rating.",
    )


class SubstituteForm(forms.Form):
    who = forms.CharField(
        label="Who takes the place?",
        help_text="A new name, one from the waitlist, or @username to invite an account.",
        widget=forms.TextInput({"list": "waiting", "autocomplete": "off"}),
    )


class MergeForm(forms.Form):
    other = forms.CharField(
        label="Their other name here",
        widget=forms.TextInput({"list": "others", "autocomplete": "off"}),
    )


class BanForm(forms.Form):
    reason = forms.CharField(
        max_length=REASON_LENGTH, help_text="They and your staff will read it, but not the public."
    )
