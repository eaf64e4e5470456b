"""What the site has to say, as data. It is put into words only when somebody reads it.

So a stored message holds no language and nobody's name. No Django here: pure code may return one.
"""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from string import Formatter
from typing import Any, TypeAlias


@dataclass(frozen=True, slots=True)
class Person:
    """A player, who is read under the name that they have by then."""

    id: int
    event: str | None = None
    """If they are entered in this event, they go by their name there."""


@dataclass(frozen=True, slots=True)
class Moment:
    """A time, to be read in one time zone."""

    epoch_ms: int
    zone: str


@dataclass(frozen=True, slots=True)
class Message:
    """Made by calling a `Wording`."""

    id: str
    params: Mapping[str, "Param"]

    def __hash__(self) -> int:
        return hash((self.id, frozenset(self.params.items())))


Param: TypeAlias = "str | float | Person | Moment | Message | tuple[Param, ...]"
"""A `str` is shown as it is, so it is for what a user typed, and never for a person's name."""

WORDINGS: dict[str, "Wording"] = {}
"""All that the modules imported so far have declared, by id."""


@dataclass(frozen=True, slots=True)
class Wording:
    """The English of one message. Declare it at the top of a module under `tournaments`.

    Stored rows name the id, so it never changes, and nor do the names of the parameters.
    `{place:ordinal}` reads "3rd". A tuple reads "A & B", as a team does, or with `{who:list}`
    "A, B and C", or with `{parts:sentences}` one after the other.
    """

    id: str
    english: str
    plural: str = ""
    """Takes the place of `english` unless the parameter `count` is 1."""

    def __post_init__(self) -> None:
        if WORDINGS.setdefault(self.id, self) != self:
            raise ValueError(f"Two messages have the id {self.id}.")

    def __call__(self, /, **params: Param) -> Message:
        # A stored message cannot be mended later, so a missing parameter fails now.
        parts = Formatter().parse(self.english + self.plural)
        needed = {field for _, field, _, _ in parts if field} | (
            {"count"} if self.plural else set()
        )
        if missing := needed - params.keys():
            raise TypeError(f"{self.id} needs {', '.join(sorted(missing))}.")
        return Message(self.id, params)


AS_WRITTEN = Wording("as-written", "{text}")
"""For what a user typed, and for the notices that were stored as text by the first release."""
_SENTENCES = Wording("sentences", "{parts:sentences}")


def sentences(*parts: Message | str | None) -> Message:
    """One after the other, without those that are empty. A `str` is what a user typed."""
    return _SENTENCES(parts=tuple(part for part in parts if part))


def people_in(param: Param) -> Iterator[Person]:
    return (part for part in _parts(param) if isinstance(part, Person))


def moments_in(param: Param) -> Iterator[Moment]:
    return (part for part in _parts(param) if isinstance(part, Moment))


def _parts(param: Param) -> Iterator[Param]:
    if isinstance(param, Message | tuple):
        for part in param.params.values() if isinstance(param, Message) else param:
            yield from _parts(part)
    else:
        yield param


def rewritten(value: Any, rewrite: Callable[[str], str], sparing: Collection[str] = ()) -> Any:
    """A text, a message or JSON, with each text in it rewritten.

    A key is passed over if it begins with one of the words in `sparing`.
    """
    match value:
        case str():
            return rewrite(value)
        case Message():
            return Message(value.id, rewritten(value.params, rewrite, sparing))
        case tuple():
            return tuple(rewritten(part, rewrite, sparing) for part in value)
        case dict():
            return {
                key: part if key.partition("_")[0] in sparing else rewritten(part, rewrite, sparing)
                for key, part in value.items()
            }
    return value


def to_json(param: Param) -> Any:
    match param:
        case str() | int() | float():
            return param
        case Person():
            return {"player": param.id} | ({"event": param.event} if param.event else {})
        case Moment():
            return {"at": param.epoch_ms, "zone": param.zone}
        case Message():
            params = {name: to_json(value) for name, value in param.params.items()}
            return {"id": param.id, "params": params}
        case tuple():
            return [to_json(part) for part in param]
    raise TypeError(f"A message cannot hold a {type(param).__name__}.")


def from_json(stored: Any) -> Any:
    match stored:
        case {"player": player_id}:
            return Person(player_id, stored.get("event"))
        case {"at": epoch_ms, "zone": zone}:
            return Moment(epoch_ms, zone)
        case {"id": message_id, "params": params}:
            return Message(message_id, {name: from_json(value) for name, value in params.items()})
        case list():
            return tuple(from_json(part) for part in stored)
    return stored
