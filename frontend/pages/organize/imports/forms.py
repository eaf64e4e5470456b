"""A list on its way in: as it is given, and the choices by which it is read."""

from collections.abc import Iterable
from typing import Any

from django import forms

from tournaments.entrant_lists.choices import NO_HEADINGS, Role
from tournaments.entrant_lists.decoding import ENCODINGS, label_of
from tournaments.entrant_lists.kinds import Column
from tournaments.entrant_lists.limits import MB, MOST_BYTES, MOST_ROWS
from tournaments.entrant_lists.reading import Reading, Source

_ROLES = {
    Role.IGNORE: "Not used",
    Role.NAME: "Name",
    Role.FIRST_NAME: "First name",
    Role.MIDDLE_NAME: "Middle name",
    Role.LAST_NAME: "Last name",
    Role.EMAIL: "Email",
    Role.SEED: "Seed",
    Role.RATING: "Rating",
    Role.TEAM: "Team",
}
_SEPARATORS = {
    "none": "Nothing: each line is one name",
    "comma": "Commas",
    "semicolon": "Semicolons",
    "tab": "Tabs",
    "bar": "Bars ( | )",
    "spaces": "Two or more spaces",
    "note": "A dash or brackets after the name",
}
_ROWS_SHOWN = 4
_HEADING_LINES = 12
_EXAMPLE = "Ana Silva\nBo Chen, bo@example.org\nZoë Müller <zoe@example.org>"


class ListForm(forms.Form):
    pasted = forms.CharField(
        label="Paste the names, one on each line",
        help_text="Cells copied from a spreadsheet work too.",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 9, "placeholder": _EXAMPLE, "spellcheck": "false"}),
    )
    file = forms.FileField(
        label="Or choose a file",
        help_text=f".xlsx, CSV or text, up to {MOST_BYTES // MB} MB and {MOST_ROWS:,} rows.",
        required=False,
        allow_empty_file=True,
    )
    source: Source

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return self.cleaned_data
        pasted, file = self.cleaned_data["pasted"], self.cleaned_data["file"]
        if file and pasted.strip():
            raise forms.ValidationError("Give either names or a file. Import the other afterwards.")
        self.source = file.read(MOST_BYTES + 1) if file else pasted
        return self.cleaned_data


class ChoicesForm(forms.Form):
    """Shows the choices of a reading. `drafts.revised` finds out which of them were changed."""

    def __init__(self, reading: Reading) -> None:
        super().__init__()
        self.reading = reading
        used, question = reading.choices, reading.question
        if len(reading.sheets) > 1:
            self._offer("sheet", "Sheet", used.sheet, ((one, one) for one in reading.sheets))
        if used.encoding:
            encodings = ENCODINGS | {used.encoding: label_of(used.encoding)}
            self._offer("encoding", "Encoding (for accents)", used.encoding, encodings.items())
        if used.separator:
            separators = {used.separator: used.separator} | _SEPARATORS
            self._offer("separator", "Between the columns", used.separator, separators.items())
        self._offer("heading_line", "Headings", used.heading_line, self._heading_lines())
        if question and question.options and question.choice != "encoding":
            del self.fields[question.choice]
        self.file_fields = list(self)
        for column, role in zip(reading.columns, used.columns or (), strict=True):
            label = column.heading or f"Column {column.number + 1}"
            self._offer(f"column_{column.number}", label, role, _ROLES.items())

    def column_cards(self) -> list[tuple[Column, forms.BoundField, list[str]]]:
        rows = self.reading.body[:_ROWS_SHOWN]
        return [
            (column, self[f"column_{column.number}"], [row.cell(column.number) for row in rows])
            for column in self.reading.columns
            if column.filled or self.reading.layout.roles[column.number] is not Role.IGNORE
        ]

    def answers(self) -> list[tuple[str, str, str]]:
        """To the question: each value, what it is called, and what it gives."""
        question = self.reading.question
        assert question is not None
        labels = {"encoding": label_of, "sheet": lambda title: f"on the sheet “{title}”"}
        label = labels.get(question.choice, lambda _: "")
        return [(value, label(value), example) for value, example in question.options]

    def _heading_lines(self) -> list[tuple[int, str]]:
        head, used = self.reading.head, self.reading.choices.heading_line
        rows = [row for n, row in enumerate(head) if n < _HEADING_LINES or row.line == used]
        lines = (
            (row.line, f"Line {row.line}: {', '.join(filter(None, row.cells))}") for row in rows
        )
        return [
            (NO_HEADINGS, "None: the first line is an entrant"),
            *((n, t[:60]) for n, t in lines),
        ]

    def _offer(
        self, name: str, label: str, value: object, options: Iterable[tuple[Any, str]]
    ) -> None:
        self.fields[name] = forms.ChoiceField(
            label=label, label_suffix="", initial=value, choices=list(options), required=False
        )
