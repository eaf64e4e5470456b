"""Form fields for an event's settings, built from their declarations."""

from typing import Any

from django import forms

from tournaments.events.settings.kinds import Choice, Number, Setting, Span, Switch
from tournaments.events.settings.terms import SETTINGS, Terms
from tournaments.events.wording import span

_LONGEST_BUTTON = 20
"""Choices with labels up to this long fit side by side."""


def setting_fields(shown: Terms) -> dict[str, forms.Field]:
    """They check no range, since `settle_terms` does that for the API too."""
    built = {name: _field(setting, getattr(shown, name)) for name, setting in SETTINGS.items()}
    return {name: field for name, field in built.items() if field}


def _field(setting: Setting, shown: Any) -> forms.Field | None:
    common: dict[str, Any] = {"label": setting.label, "help_text": setting.help, "required": False}
    match setting:
        case Switch():
            return forms.BooleanField(**common)
        case Choice(choices=choices):
            if all(len(label) <= _LONGEST_BUTTON for _, label in choices):
                common["widget"] = forms.RadioSelect(attrs={"class": "segments"})
            unsent = "" if "" in dict(choices) else shown
            return forms.TypedChoiceField(choices=choices, empty_value=unsent, **common)
        case Span(unset=unset):
            # The span that is set is offered too, so that an edit leaves it alone.
            offered = [("", unset)] if unset else []
            for one in sorted({*setting.offered, shown} - {None}):
                offered += [(str(one), setting.pattern.format(span(one)) if one else setting.zero)]
            common["required"] = not unset
            return forms.TypedChoiceField(choices=offered, coerce=int, empty_value=None, **common)
        case Number(unset=unset):
            common["required"] = not unset
            return forms.IntegerField(
                widget=forms.NumberInput({"placeholder": unset or False}), **common
            )
    return None
