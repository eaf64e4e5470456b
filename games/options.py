"""The settings that a game offers, described as data so that any form can be built from them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from games.refusal import Refusal

OptionValue = str | int | bool
Options = Mapping[str, OptionValue]


@dataclass(frozen=True, slots=True)
class Option:
    key: str
    label: str
    choices: tuple[tuple[OptionValue, str], ...]
    """Each value with its label."""
    default: OptionValue
    help: str = ""
    serious: OptionValue | None = None
    """The value for play with something at stake, if that is not the default."""
    quick: OptionValue | None = None
    """The value that makes a match shorter without hurrying anyone, if there is one."""

    def parse(self, given: object) -> OptionValue:
        """Takes a value as JSON gives it, or as a form or a command line spells it."""
        for value, _ in self.choices:
            if spell(value) == str(given).lower():
                return value
        allowed = ", ".join(spell(value) for value, _ in self.choices)
        raise Refusal("bad_option", f"The option '{self.key}' must be one of: {allowed}.")

    def label_of(self, value: OptionValue) -> str:
        return dict(self.choices)[value]


def spell(value: OptionValue) -> str:
    return str(value).lower()


PACE = Option(
    key="pace",
    label="Pace",
    choices=(("relaxed", "Relaxed"), ("standard", "Standard"), ("fast", "Fast")),
    default="standard",
    help="Relaxed doubles the time for every decision, and fast halves it.",
)
PACE_PERCENT: Mapping[OptionValue, int] = {"relaxed": 200, "standard": 100, "fast": 50}


def serious_options(offered: Sequence[Option]) -> dict[str, OptionValue]:
    """What to give `complete` for a championship or a ranked match."""
    return {option.key: option.serious for option in offered if option.serious is not None}


def quick_options(offered: Sequence[Option]) -> dict[str, OptionValue]:
    return {option.key: option.quick for option in offered if option.quick is not None}


def complete(offered: Sequence[Option], given: Mapping[str, object]) -> dict[str, OptionValue]:
    """Every offered option with its given or default value."""
    keys = [option.key for option in offered]
    for key in given:
        if key not in keys:
            raise Refusal(
                "bad_option", f"There is no option {key!r}. The options are: {', '.join(keys)}."
            )
    return {option.key: option.parse(given.get(option.key, option.default)) for option in offered}
