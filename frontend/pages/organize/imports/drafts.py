"""A list between two previews. The page carries it, so nothing is stored before it is imported."""

import zlib
from dataclasses import dataclass, replace
from typing import Any

import msgspec
from django.core import signing
from django.http import QueryDict

from games.refusal import Refusal
from tournaments.entrant_lists.choices import Choices, Role
from tournaments.entrant_lists.reading import Source

_SALT = "entrant-list"
_PASTED, _FILE = b"t", b"f"


@dataclass(frozen=True, slots=True)
class Shown:
    """What a preview showed, by which its form tells a choice from a guess that was left alone."""

    made: Choices
    """The organizer's own."""
    used: Choices
    """With the guesses."""
    asked: str
    """The choice that it asked about, if any."""
    boxes: dict[int, bool]
    """The lines on that page that had a box, and whether it was ticked."""
    page: int
    digest: str


def pack_source(source: Source) -> str:
    content = _PASTED + source.encode() if isinstance(source, str) else _FILE + source
    return signing.Signer(salt=_SALT).sign(signing.b64_encode(zlib.compress(content, 1)).decode())


def pack_shown(shown: Shown) -> str:
    return signing.dumps(msgspec.json.encode(shown).decode(), salt=_SALT, compress=True)


def unpack(form: QueryDict) -> tuple[Source, Shown]:
    try:
        packed = signing.Signer(salt=_SALT).unsign(form.get("list", ""))
        content = zlib.decompress(signing.b64_decode(packed.encode()))
        shown = msgspec.json.decode(signing.loads(form.get("shown", ""), salt=_SALT), type=Shown)
    except (signing.BadSignature, msgspec.DecodeError, zlib.error, ValueError):
        raise _unusable() from None
    return content[1:].decode() if content.startswith(_PASTED) else content[1:], shown


def revised(shown: Shown, form: QueryDict) -> Choices:
    """The organizer's choices after this form. One change voids the choices that rested on it."""
    try:
        changes = _changes(shown, form)
    except ValueError:
        raise _unusable() from None
    if "sheet" in changes:
        return Choices(sheet=changes["sheet"])
    if "separator" in changes:
        return Choices(
            encoding=changes.get("encoding", shown.made.encoding), separator=changes["separator"]
        )
    if "heading_line" in changes:
        return replace(shown.made, **changes, tick=frozenset(), untick=frozenset())
    ticked = set(form.getlist("line"))
    flipped = {line for line, was in shown.boxes.items() if was != (str(line) in ticked)}
    on = {line for line in flipped if not shown.boxes[line]}
    off, made = flipped - on, shown.made
    tick, untick = (made.tick | on - made.untick) - off, (made.untick | off - made.tick) - on
    return replace(made, **changes, tick=tick, untick=untick)


def only_unticks(before: Choices, after: Choices) -> bool:
    """Whether everyone who would be entered now was shown as about to be."""
    is_fewer = after.untick >= before.untick and after.tick <= before.tick
    return is_fewer and replace(after, tick=before.tick, untick=before.untick) == before


def _changes(shown: Shown, form: QueryDict) -> dict[str, Any]:
    used = shown.used
    given: dict[str, Any] = {
        name: form.get(name) or getattr(used, name)
        for name in ("sheet", "encoding", "separator", "heading_line")
    }
    if answer := form.get("answer"):
        given[shown.asked] = answer
    given["heading_line"] = int(given["heading_line"])
    given["columns"] = tuple(
        Role(form.get(f"column_{number}", role)) for number, role in enumerate(used.columns or ())
    )
    confirmed = shown.asked if answer or "agree" in form else ""
    return {
        name: value
        for name, value in given.items()
        if name and (value != getattr(used, name) or name == confirmed)
    }


def _unusable() -> Refusal:
    return Refusal("bad_preview", "That preview cannot be used. Give the list again.")
