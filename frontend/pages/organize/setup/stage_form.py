"""Form fields for a stage, built from each format's own description of its settings."""

from collections.abc import Mapping
from typing import Any

from django import forms

from tournaments.formats import plan
from tournaments.formats.contract import Format
from tournaments.formats.registry import FORMATS
from tournaments.formats.settings import FIELDS, Field, ImpossibleSettings
from tournaments.language import ordinal

CUT = "qualify"
"""The one setting that is asked with the stage that follows, since only then does it apply."""


class OrderedChoices(forms.MultiWidget):
    def __init__(self, choices: Mapping[str, str]) -> None:
        options = [("", "—"), *choices.items()]
        super().__init__(
            [
                forms.Select({"aria-label": f"{ordinal(place)} choice"}, options)
                for place in range(1, len(choices) + 1)
            ]
        )

    def decompress(self, value: Any) -> list[str]:
        return list(value or ())


class OrderedChoicesField(forms.Field):
    def to_python(self, value: Any) -> list[str]:
        return list(dict.fromkeys(filter(None, value or ())))


def _fits(chosen: Format, table_size: int, max_sides: int) -> bool:
    try:
        plan.read_plan([{"format": chosen.key, "table_size": table_size}], max_sides)
    except ImpossibleSettings:
        return False
    return True


def _form_field(field: Field, chosen: Format, max_sides: int) -> forms.Field:
    words: dict[str, Any] = {"label": field.label, "help_text": field.help}
    segments = forms.RadioSelect(attrs={"class": "segments"})
    match field.kind:
        case "number" if field.key == "table_size":
            every = range(field.low, field.high + 1)
            sizes = [(size, size) for size in every if _fits(chosen, size, max_sides)]
            return forms.TypedChoiceField(choices=sizes, coerce=int, widget=segments, **words)
        case "number":
            return forms.IntegerField(
                min_value=field.low, max_value=field.high, required=not field.optional, **words
            )
        case "switch":
            return forms.BooleanField(required=False, **words)
        case "choice":
            return forms.ChoiceField(choices=list(field.choices.items()), widget=segments, **words)
        case "ordered-choices":
            widget = OrderedChoices(field.choices)
            return OrderedChoicesField(required=False, widget=widget, **words)


class FormatForm(forms.Form):
    """One format's settings for one stage."""

    def __init__(
        self, chosen: Format, max_sides: int, data: Any, stored: Mapping[str, Any], prefix: str
    ) -> None:
        initial = stored if stored.get("format") == chosen.key else {"format": chosen.key}
        super().__init__(
            data, initial=plan.as_json(plan.read_settings(initial)), prefix=f"{prefix}-{chosen.key}"
        )
        self.format = chosen
        for key in chosen.fields:
            if key != CUT:
                self.fields[key] = _form_field(FIELDS[key], chosen, max_sides)

    def main_fields(self) -> list[forms.BoundField]:
        return [field for field in self if FIELDS[field.name].kind in ("number", "switch")]

    def further_fields(self) -> list[forms.BoundField]:
        return [field for field in self if FIELDS[field.name].kind not in ("number", "switch")]


class StageForm(forms.Form):
    """The choice of a format, with the settings of each. Only the chosen one's are checked."""

    def __init__(
        self, number: int, max_sides: int, data: Any, stored: list[Mapping[str, Any]]
    ) -> None:
        mine = stored[number - 1] if number <= len(stored) else {}
        prefix = f"stage{number}"
        super().__init__(data, prefix=prefix)
        self.number = number
        self.fields["format"] = forms.ChoiceField(
            choices=[(key, key) for key in FORMATS],
            required=number == 1,
            initial=mine.get("format", next(iter(FORMATS)) if number == 1 else ""),
            error_messages={"required": "Choose a format."},
        )
        if number > 1:
            self.fields[CUT] = forms.IntegerField(
                label=FIELDS[CUT].label,
                help_text="How many go on to this stage.",
                required=False,
                initial=stored[number - 2][CUT] if mine else (4 if number == 2 else 2),
            )
        self.formats = {
            key: FormatForm(chosen, max_sides, data, mine, prefix)
            for key, chosen in FORMATS.items()
        }

    @property
    def chosen(self) -> FormatForm | None:
        return self.formats.get(self["format"].value())

    def is_valid(self) -> bool:
        return super().is_valid() and (self.chosen is None or self.chosen.is_valid())
