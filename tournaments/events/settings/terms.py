"""What an organizer chooses for an event.

Each setting is declared here, and has a column of the same name on `Event`. The form, the API,
the checks of range, storing, cloning and the log all follow from that.
"""

import zoneinfo
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from datetime import datetime
from functools import cache
from typing import Any

from django.conf import settings as site

from games.contract import Game
from games.options import OptionValue, serious_options, spell
from games.refusal import Refusal
from tournaments.events.models import Event, Recurrence
from tournaments.events.settings.kinds import Choice, Number, Setting, Span, Switch
from tournaments.formats import plan
from tournaments.formats.capacity import overflow
from tournaments.formats.registry import FORMATS
from tournaments.matches.referee.deadlines import NO_SHOW_MS

DESCRIPTION_LENGTH = 4000
FEWEST_ENTRANTS = 2
MOST_ENTRANTS = min(site.LIMITS.entrants_an_event, 2**31 - 1)  # Its columns hold no more.
_RATINGS = (100, 4000)
_MINUTE, _HOUR, _DAY, _WEEK = 60, 3600, 86_400, 604_800

SECTIONS = {
    (_JOINING := "Who can join"): "Visibility, guests, bots, approval, rating limits",
    (_REGISTRATION := "Registration"): "Cap and waitlist, opening and closing, check-in",
    (_ROUNDS := "Round times"): "Breaks, fixed times, time cap",
    (_RUNNING := "Running it"): "Over the board, review of draws",
    (_REPEAT := "Repeat"): "Every week or month, and games in turn",
    (_DESCRIPTION := "Description"): "Shown on the event page",
}
"""The parts of the form, each with a hint of what is in it."""


def _minutes(*counts: int) -> tuple[int, ...]:
    return tuple(count * _MINUTE for count in counts)


@dataclass(frozen=True, slots=True)
class Terms:
    name: str = Setting("the name", is_live=True).field()
    game: Game[Any] = Setting("the game").field()  # noqa: RUF009
    stages: Sequence[Mapping[str, Any]] = Setting("the format").field()
    """As `formats.plan.read_plan` takes them."""
    starts_at: datetime = Setting("the start").field()  # noqa: RUF009
    time_zone: str = Setting("the time zone").field("UTC")
    options: Mapping[str, object] = Setting("the game options").field(factory=dict)
    description: str = Setting("the description", section=_DESCRIPTION, is_live=True).field("")
    visibility: str = Choice(
        "who can find it",
        "Who can find it",
        "In a public event, anyone can see the players' names, also those entered earlier. "
        "An unlisted event is open to anyone with its link. "
        "One by invitation is seen only with its join code, or once you add someone.",
        choices=Event.Visibility.choices,
        section=_JOINING,
        is_live=True,
    ).field(Event.Visibility.PUBLIC.value)
    allows_guests: bool = Switch(
        "whether guests may join",
        "Guests may join",
        "A guest needs only a nickname, and is not rated.",
        section=_JOINING,
        is_live=True,
    ).field(True)
    bot_policy: str = Choice(
        "whether bots may join",
        "Who plays",
        "Bots here are programs that entrants write themselves, as in a programming contest. "
        "You can add the site's own bots to any event.",
        choices=Event.BotPolicy.choices,
        section=_JOINING,
    ).field(Event.BotPolicy.PEOPLE_ONLY.value)
    needs_approval: bool = Switch(
        "whether entries need approval",
        "Approve each entry",
        "Those who ask to join get a place only when you say so.",
        section=_JOINING,
        is_live=True,
    ).field(False)
    min_rating: int | None = Number(
        "the lowest rating",
        "Lowest rating",
        "Keeps out guests and the unrated too. A first rating is near 1500.",
        limits=_RATINGS,
        unset="No limit",
        section=_JOINING,
        is_live=True,
    ).field(None)
    max_rating: int | None = Number(
        "the highest rating",
        "Highest rating",
        "The unrated may join, and so may guests unless you turn them off.",
        limits=_RATINGS,
        unset="No limit",
        section=_JOINING,
        is_live=True,
    ).field(None)
    max_entrants: int | None = Number(
        "the most entrants",
        "Most entrants",
        "Any more join a waitlist. A team counts as one.",
        limits=(FEWEST_ENTRANTS, MOST_ENTRANTS),
        unset="No limit",
        section=_REGISTRATION,
        is_live=True,
    ).field(None)
    min_entrants: int = Number(
        "the fewest entrants",
        "Fewest entrants",
        "With fewer at the start, it is cancelled.",
        limits=(FEWEST_ENTRANTS, MOST_ENTRANTS),
        section=_REGISTRATION,
    ).field(FEWEST_ENTRANTS)
    opens_before_s: int | None = Span(
        "when registration opens",
        "Registration opens",
        limits=(_MINUTE, 52 * _WEEK),
        offered=(15 * _MINUTE, _HOUR, 6 * _HOUR, _DAY, 3 * _DAY, _WEEK, 2 * _WEEK, 4 * _WEEK),
        pattern="{} before the start",
        unset="At once",
        section=_REGISTRATION,
    ).field(None)
    closes_before_s: int | None = Span(
        "when registration closes",
        "Registration closes",
        limits=(0, 4 * _WEEK),
        offered=(*_minutes(0, 5, 15, 30, 60), _DAY, _WEEK),
        pattern="{} before the start",
        zero="At the start",
        unset="As late as the format allows",
        section=_REGISTRATION,
    ).field(None)
    check_in_s: int | None = Span(
        "the check-in",
        "Check-in opens",
        "Whoever does not check in is left out, and gives way to the waitlist.",
        limits=(_MINUTE, _DAY),
        offered=_minutes(5, 10, 15, 30, 60, 120),
        pattern="{} before the start",
        unset="No check-in",
        section=_REGISTRATION,
    ).field(None)
    round_every_s: int | None = Span(
        "the round times",
        "Rounds start",
        "At fixed times, a round that overruns is followed by the break.",
        limits=(_MINUTE, 4 * _WEEK),
        offered=(*_minutes(10, 15, 20, 30, 45, 60, 90, 120), _DAY, _WEEK),
        pattern="{} apart",
        unset="After each break",
        section=_ROUNDS,
    ).field(None)
    break_s: int = Span(
        "the break",
        "Break between rounds",
        limits=(0, _DAY),
        offered=(0, 10, 30, *_minutes(1, 2, 5, 10, 15, 30, 60)),
        section=_ROUNDS,
        is_live=True,
    ).field(30)
    round_cap_s: int | None = Span(
        "the time cap",
        "Time cap on a round",
        "The lap of turns is then finished, and the score stands.",
        limits=(2 * _MINUTE, _DAY),
        offered=_minutes(5, 8, 10, 12, 15, 20, 25, 30, 40, 50, 60, 90),
        unset="None",
        section=_ROUNDS,
        is_live=True,
    ).field(None)
    no_show_s: int = Span(
        "the wait for latecomers",
        "Wait for latecomers",
        "After this, a table starts without them.",
        limits=(30, _HOUR),
        offered=(30, *_minutes(1, 2, 5, 10, 15)),
        section=_ROUNDS,
        is_live=True,
    ).field(NO_SHOW_MS // 1000)
    is_over_the_board: bool = Switch(
        "whether it is over the board",
        "Over the board",
        "Played with the physical game. The site draws the tables and takes the scores.",
        section=_RUNNING,
    ).field(False)
    reviews_draws: bool = Switch(
        "whether draws are reviewed",
        "Hold each draw for review",
        "No round starts until you publish its draw. You can swap seats first.",
        section=_RUNNING,
        is_live=True,
    ).field(False)
    repeats: str = Choice(
        "how often it is held",
        "How often",
        "When one starts, the next is created as its copy, for the same local hour.",
        choices=[("", "Only once"), *Recurrence.Rule.choices],
        section=_REPEAT,
    ).field("")
    rotation: Sequence[str] = Setting("the games that take turns", section=_REPEAT).field(())
    """The keys of the other games that a repeating event plays in turn."""


SETTINGS: Mapping[str, Setting] = {term.name: term.metadata["setting"] for term in fields(Terms)}
LIVE_TERMS = frozenset(name for name, setting in SETTINGS.items() if setting.is_live)


class BadTerm(Refusal):
    """`term` is a field of `Terms` or, with `stage_index`, one of that stage's settings."""

    def __init__(self, term: str, message: str, stage_index: int | None = None) -> None:
        super().__init__("impossible_settings", message)
        self.term = term
        self.stage_index = stage_index


@cache
def time_zones() -> frozenset[str]:
    return frozenset(zoneinfo.available_timezones() - {"localtime", "Factory"})


def settled_options(
    game: Game[Any], given: Mapping[str, object], *, is_over_the_board: bool
) -> dict[str, OptionValue]:
    """Events are rated, so online the defaults are those of serious play."""
    usual = {} if is_over_the_board else serious_options(game.options)
    return game.settle_options(game.max_seats, {**usual, **given})


def options_for_place(terms: Terms) -> dict[str, object]:
    """For an event that has just moved online or to real tables: its defaults move with it."""
    former = settled_options(terms.game, {}, is_over_the_board=not terms.is_over_the_board)
    usual = settled_options(terms.game, {}, is_over_the_board=terms.is_over_the_board)
    return {
        key: usual[key] if key in former and spell(str(value)) == spell(former[key]) else value
        for key, value in terms.options.items()
    }


def too_large(stages: Iterable[Mapping[str, Any]], entrants: int) -> str:
    """Why this site would not run these stages with a field of this size, or nothing."""
    return overflow([*map(plan.read_settings, stages)], entrants, site.LIMITS.seats_a_stage)


def cautions(stages: Sequence[Mapping[str, Any]], entrants: int) -> list[str]:
    """What may surprise an organizer about settings that do work, with a field of this size."""
    if too_many := too_large(stages, entrants):
        return [too_many]
    found = []
    for number, stage in enumerate(stages, start=1):
        settings = plan.read_settings(stage)
        prefix = f"Stage {number}: " if len(stages) > 1 else ""
        found += [prefix + text for text in FORMATS[settings.format].cautions(settings, entrants)]
        entrants = min(entrants, settings.qualify or entrants)
    return found


def shared_options(terms: Terms, game: Game[Any]) -> dict[str, object]:
    """Those of the event's options that another game has too."""
    keys = {option.key for option in game.options}
    return {key: value for key, value in terms.options.items() if key in keys}
