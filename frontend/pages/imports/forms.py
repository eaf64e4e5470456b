"""A list on its way in: as it is given, and as the preview carries it to the confirmation."""

from typing import Any

import msgspec
from django import forms
from django.core import signing

from games.refusal import Refusal
from tournaments.entrant_lists.entrants import EntrantList
from tournaments.entrant_lists.limits import MB, MOST_BYTES, MOST_ROWS
from tournaments.entrant_lists.reading import read_file, read_pasted

_SALT = "entrant-list"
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
    listed: EntrantList

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return self.cleaned_data
        pasted, file = self.cleaned_data["pasted"], self.cleaned_data["file"]
        if file and pasted.strip():
            raise forms.ValidationError("Give either names or a file. Import the other afterwards.")
        try:
            self.listed = read_file(file) if file else read_pasted(pasted)
        except Refusal as refusal:
            self.add_error("file" if file else "pasted", refusal.message)
        return self.cleaned_data


def pack(listed: EntrantList) -> str:
    """The page holds the list, so nothing about anyone is stored before it is confirmed."""
    return signing.dumps(msgspec.to_builtins(listed), salt=_SALT, compress=True)


def unpack(packed: str) -> EntrantList:
    try:
        return msgspec.convert(signing.loads(packed, salt=_SALT), EntrantList)
    except signing.BadSignature:
        raise Refusal("bad_preview", "That preview cannot be used. Give the list again.") from None
