"""Puts messages into words, for whoever is about to read them."""

import pkgutil
from collections.abc import Iterable, Mapping
from functools import cache
from importlib import import_module
from string import Formatter
from typing import cast

import tournaments
from tournaments.core import clock
from tournaments.core.moments import written
from tournaments.language import gettext, listed, ngettext, ordinal
from tournaments.messages import WORDINGS, Message, Moment, Param, Person, Wording, people_in
from tournaments.notices.names import Names, names_of

SOMEONE = Wording("someone", "someone")
_UNKNOWN = Wording("unknown", "This message is too old to be shown.")


def in_words(messages: Iterable[Message]) -> list[str]:
    """With one query for all their names. The answers are plain text, not HTML."""
    messages = tuple(messages)
    names = names_of(people_in(messages))
    return [spell(message, names) for message in messages]


def spell(param: Param, names: Names, style: str = "") -> str:
    match param:
        case Message():
            return fill(_template(param), param.params, names)
        case Person():
            return names.get(param) or spell(SOMEONE(), names)
        case Moment():
            return written(clock.to_datetime(param.epoch_ms), param.zone)
        case tuple():
            parts = [spell(part, names) for part in param]
            if style == "list" and parts:
                return listed(parts)
            return (" " if style == "sentences" else " & ").join(parts)
        case int() if style == "ordinal":
            return ordinal(param)
        case float():
            return format(param, style or "g")
    return format(param, style)


def fill(template: str, params: Mapping[str, Param], names: Names) -> str:
    """Only the template is searched for fields, so braces in what a user typed stay as they are."""
    return "".join(
        text + (spell(params[field], names, style or "") if field else "")
        for text, field, style, _ in Formatter().parse(template)
    )


def _template(message: Message) -> str:
    if message.id not in WORDINGS:
        import_all_wordings()
    wording = WORDINGS.get(message.id, _UNKNOWN)
    if not wording.plural:
        return gettext(wording.english)
    return ngettext(wording.english, wording.plural, cast(float, message.params["count"]))


@cache
def import_all_wordings() -> None:
    """A web process reads what a worker wrote, and may have had no need of that module yet."""
    for module in pkgutil.walk_packages(tournaments.__path__, "tournaments."):
        if ".migrations" not in module.name:
            import_module(module.name)
