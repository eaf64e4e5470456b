"""The event form's spans of time, each a short list to choose from."""

from dataclasses import dataclass

from django import forms

from tournaments.events.settings.terms import Terms
from tournaments.events.wording import span

_MINUTE, _HOUR, _DAY, _WEEK = 60, 3600, 86_400, 604_800


def _minutes(*counts: int) -> tuple[int, ...]:
    return tuple(count * _MINUTE for count in counts)


@dataclass(frozen=True, slots=True)
class Span:
    label: str
    offered_s: tuple[int, ...]
    help: str = ""
    pattern: str = "{}"
    zero: str = "None"
    unset: str | None = None
    """The words for leaving it out, where that is possible."""

    def field(self, stored_s: int | None) -> forms.Field:
        spans_s = sorted({*self.offered_s, *([] if stored_s is None else [stored_s])})
        choices = [
            (str(one), self.pattern.format(span(one)) if one else self.zero) for one in spans_s
        ]
        return forms.TypedChoiceField(
            label=self.label,
            help_text=self.help,
            choices=[("", self.unset), *choices] if self.unset else choices,
            coerce=int,
            required=self.unset is None,
            empty_value=None,
        )


_BEFORE = "{} before the start"
_SPANS = {
    "opens_before_s": Span(
        "Registration opens",
        (15 * _MINUTE, _HOUR, 6 * _HOUR, _DAY, 3 * _DAY, _WEEK, 2 * _WEEK, 4 * _WEEK),
        pattern=_BEFORE,
        unset="At once",
    ),
    "closes_before_s": Span(
        "Registration closes",
        (*_minutes(0, 5, 15, 30, 60), _DAY, _WEEK),
        pattern=_BEFORE,
        zero="At the start",
        unset="As late as the format allows",
    ),
    "check_in_s": Span(
        "Check-in opens",
        _minutes(5, 10, 15, 30, 60, 120),
        "Whoever does not check in is left out, and gives way to the waitlist.",
        pattern=_BEFORE,
        unset="No check-in",
    ),
    "round_every_s": Span(
        "Rounds start",
        (*_minutes(10, 15, 20, 30, 45, 60, 90, 120), _DAY, _WEEK),
        "At fixed times, a round that overruns is followed by the break.",
        pattern="{} apart",
        unset="After each break",
    ),
    "break_s": Span("Break between rounds", (0, 10, 30, *_minutes(1, 2, 5, 10, 15, 30, 60))),
    "round_cap_s": Span(
        "Time cap on a round",
        _minutes(5, 8, 10, 12, 15, 20, 25, 30, 40, 50, 60, 90),
        "The lap of turns is then finished, and the score stands.",
        unset="None",
    ),
    "no_show_s": Span(
        "Wait for latecomers",
        (30, *_minutes(1, 2, 5, 10, 15)),
        "After this, a table starts without them.",
    ),
}


def span_fields(shown: Terms) -> dict[str, forms.Field]:
    """A span that is already set is offered too, so that an edit leaves it alone."""
    return {name: one.field(getattr(shown, name)) for name, one in _SPANS.items()}
