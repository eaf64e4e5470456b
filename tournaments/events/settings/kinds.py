"""The kinds of setting that an event has. Each knows its values, and its words for them."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, MISSING, dataclass, field
from typing import Any

from tournaments.events.wording import span


@dataclass(frozen=True)
class Setting:
    """One that is of none of the kinds below needs its own form field and checks."""

    words: str
    """What a sentence calls it, as in "Changed the break"."""
    label: str = ""
    help: str = ""
    _: KW_ONLY
    section: str = ""
    """The title of the part of the form that it is in."""
    is_live: bool = False
    """Whether it can change after the start, since no draw or result so far rests on it."""

    def field(self, default: Any = MISSING, *, factory: Any = MISSING) -> Any:
        """Its field in `Terms`."""
        return field(default=default, default_factory=factory, metadata={"setting": self})

    def problem(self, value: Any) -> str:
        """What to choose instead, or nothing if the value is allowed."""
        return ""


class Switch(Setting):
    """It is on or off."""


@dataclass(frozen=True, kw_only=True)
class Choice(Setting):
    choices: Sequence[tuple[str, Any]]
    """Each value with its label."""

    def problem(self, value: str) -> str:
        values = [one for one, _ in self.choices]
        return "" if value in values else f"Choose from {', '.join(filter(None, values))}."


@dataclass(frozen=True, kw_only=True)
class Number(Setting):
    limits: tuple[int, int]
    unset: str = ""
    """The words for leaving it out, where that is possible."""

    def problem(self, value: int | None) -> str:
        low, high = self.limits
        if value is None or low <= value <= high:
            return ""
        or_none = ", or leave this empty" if self.unset else ""
        return f"Choose from {self.spell(low)} to {self.spell(high)}{or_none}."

    def spell(self, value: int) -> str:
        return str(value)


@dataclass(frozen=True, kw_only=True)
class Span(Number):
    """A number of seconds. The form offers only a few, and words each by `pattern` or as `zero`."""

    offered: tuple[int, ...]
    pattern: str = "{}"
    zero: str = "None"

    def spell(self, value: int) -> str:
        return span(value) if value else "nothing"
