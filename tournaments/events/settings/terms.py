"""What an organizer chooses for an event, and whether it can work."""

import unicodedata
import zoneinfo
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from functools import cache
from typing import Any

from django.conf import settings as site

from games.contract import Game
from games.options import OptionValue, serious_options, spell
from games.refusal import Refusal
from games.registry import all_games, get_game
from tournaments.core import clock
from tournaments.events.models import Event, Recurrence
from tournaments.events.models.events import NAME_LENGTH
from tournaments.events.wording import span
from tournaments.formats import plan
from tournaments.formats.capacity import overflow
from tournaments.formats.registry import FORMATS
from tournaments.formats.settings import ImpossibleSettings
from tournaments.matches.referee.deadlines import NO_SHOW_MS

DESCRIPTION_LENGTH = 4000
LONGEST_BREAK_S = 24 * 60 * 60
SHORTEST_NO_SHOW_S = 30
LONGEST_NO_SHOW_S = 60 * 60
FEWEST_ENTRANTS = 2
MOST_ENTRANTS = min(site.LIMITS.entrants_an_event, 2**31 - 1)  # Its columns hold no more.
LOWEST_RATING, HIGHEST_RATING = 100, 4000
FURTHEST_START = timedelta(days=2 * 366)
_DAY_S = 24 * 60 * 60
_OPTIONAL_SPANS_S = {
    "opens_before_s": (60, 364 * _DAY_S),
    "closes_before_s": (0, 28 * _DAY_S),
    "check_in_s": (60, _DAY_S),
    "round_every_s": (60, 28 * _DAY_S),
    "round_cap_s": (120, _DAY_S),
}


@dataclass(frozen=True, slots=True)
class Terms:
    name: str
    game: Game[Any]
    stages: Sequence[Mapping[str, Any]]
    """As `formats.plan.read_plan` takes them."""
    starts_at: datetime
    time_zone: str = "UTC"
    options: Mapping[str, object] = field(default_factory=dict)
    description: str = ""
    visibility: str = Event.Visibility.PUBLIC.value
    allows_guests: bool = True
    bot_policy: str = Event.BotPolicy.PEOPLE_ONLY.value
    needs_approval: bool = False
    min_rating: int | None = None
    max_rating: int | None = None
    reviews_draws: bool = False
    is_over_the_board: bool = False
    break_s: int = 30
    no_show_s: int = NO_SHOW_MS // 1000
    round_every_s: int | None = None
    round_cap_s: int | None = None
    opens_before_s: int | None = None
    closes_before_s: int | None = None
    check_in_s: int | None = None
    min_entrants: int = FEWEST_ENTRANTS
    max_entrants: int | None = None
    repeats: str = ""
    """A `Recurrence.Rule`, or nothing for an event that is held once."""
    rotation: Sequence[str] = ()
    """The keys of the other games that a repeating event plays in turn."""


LIVE_TERMS = frozenset(
    {
        "name",
        "description",
        "visibility",
        "allows_guests",
        "needs_approval",
        "min_rating",
        "max_rating",
        "max_entrants",
        "reviews_draws",
        "break_s",
        "no_show_s",
        "round_cap_s",
    }
)
"""Those that can change after the start, since no draw or result so far rests on them."""


class BadTerm(Refusal):
    """`term` is a field of `Terms` or, with `stage_index`, one of that stage's settings."""

    def __init__(self, term: str, message: str, stage_index: int | None = None) -> None:
        super().__init__("impossible_settings", message)
        self.term = term
        self.stage_index = stage_index


@cache
def time_zones() -> frozenset[str]:
    return frozenset(zoneinfo.available_timezones() - {"localtime", "Factory"})


def settle_terms(given: Terms, *, has_started: bool = False) -> Terms:
    """The terms with every default filled in, or a refusal that says what to change."""
    game = given.game
    options = settled_options(game, given.options, is_over_the_board=given.is_over_the_board)
    _check_field(given)
    most_sides = len(game.sides(game.max_seats, options))
    try:
        stages = plan.read_plan(given.stages, most_sides, given.max_entrants)
    except ImpossibleSettings as problem:
        raise BadTerm(problem.setting, problem.message, problem.stage_index) from None
    terms = replace(
        given,
        name=" ".join(given.name.split()),
        description=given.description.strip(),
        options=options,
        stages=[plan.as_json(settings) for settings in stages],
        rotation=_in_turn(given),
    )
    _check_words(terms)
    if not has_started:
        _check_start(terms)
        term = "max_entrants" if terms.max_entrants else "min_entrants"
        if too_many := too_large(terms.stages, getattr(terms, term)):
            raise BadTerm(term, too_many)
        for key in terms.rotation:
            _check_turn(terms, get_game(key))
    _check_times(terms)
    _check_admission(terms)
    _check_spans(terms)
    _check_rounds(terms)
    return terms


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


def _in_turn(terms: Terms) -> tuple[str, ...]:
    """In the order given. The event's own game has its turn anyway."""
    keys = [game.key for game in all_games()]
    if not set(terms.rotation) <= set(keys):
        raise BadTerm("rotation", f"Choose from {', '.join(keys)}.")
    if terms.rotation and not terms.repeats:
        raise BadTerm("rotation", "Games take turns only if it repeats. Choose how often.")
    return tuple(key for key in dict.fromkeys(terms.rotation) if key != terms.game.key)


def _check_turn(terms: Terms, game: Game[Any]) -> None:
    own = terms.game
    team = own.sides(own.max_seats, own.settle_options(own.max_seats, terms.options))[0]
    try:
        options = game.settle_options(game.max_seats, shared_options(terms, game))
        sides = game.sides(game.max_seats, options)
        plan.read_plan(terms.stages, len(sides), terms.max_entrants)
    except (Refusal, ImpossibleSettings) as problem:
        raise BadTerm("rotation", f"{game.name} cannot take a turn. {problem.message}") from None
    if len(sides[0]) != len(team):
        raise BadTerm("rotation", f"{game.name} has no such teams. Leave it out, or play singly.")


def _check_field(terms: Terms) -> None:
    fewest, most = terms.min_entrants, terms.max_entrants
    if not FEWEST_ENTRANTS <= fewest <= MOST_ENTRANTS:
        raise BadTerm("min_entrants", f"Choose from {FEWEST_ENTRANTS} to {MOST_ENTRANTS}.")
    if most is not None and most < fewest:
        message = f"It could never start, since it needs {fewest}. Allow at least {fewest}."
        raise BadTerm("max_entrants", message)
    if most is not None and most > MOST_ENTRANTS:
        raise BadTerm("max_entrants", f"Allow up to {MOST_ENTRANTS}, or leave this empty.")


def _check_admission(terms: Terms) -> None:
    if terms.visibility not in Event.Visibility.values:
        raise BadTerm("visibility", f"Choose from {', '.join(Event.Visibility.values)}.")
    if terms.bot_policy not in Event.BotPolicy.values:
        raise BadTerm("bot_policy", f"Choose from {', '.join(Event.BotPolicy.values)}.")
    if terms.is_over_the_board and terms.bot_policy != Event.BotPolicy.PEOPLE_ONLY:
        raise BadTerm("bot_policy", "Bots cannot play over the board. Keep it to people.")
    for term in ("min_rating", "max_rating"):
        if (limit := getattr(terms, term)) is not None and not (
            LOWEST_RATING <= limit <= HIGHEST_RATING
        ):
            message = f"Choose from {LOWEST_RATING} to {HIGHEST_RATING}, or leave this empty."
            raise BadTerm(term, message)
    if terms.min_rating and terms.max_rating and terms.max_rating < terms.min_rating:
        raise BadTerm("max_rating", f"Nobody could join. Allow at least {terms.min_rating}.")


def _check_words(terms: Terms) -> None:
    if not 1 <= len(terms.name) <= NAME_LENGTH:
        raise BadTerm("name", f"Give the event a name of at most {NAME_LENGTH} characters.")
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in terms.name):
        raise BadTerm("name", "A name cannot hold control characters.")
    if len(terms.description) > DESCRIPTION_LENGTH or "\0" in terms.description:
        raise BadTerm("description", f"Write text of up to {DESCRIPTION_LENGTH} characters.")


def _check_start(terms: Terms) -> None:
    if terms.time_zone not in time_zones():
        raise BadTerm("time_zone", "Choose a time zone such as Europe/Lisbon.")
    if terms.starts_at <= clock.now():
        raise BadTerm("starts_at", "That time has passed. Choose a later one, or check the zone.")
    if terms.starts_at > clock.now() + FURTHEST_START:
        raise BadTerm("starts_at", "Choose a start within the next two years.")


def _check_times(terms: Terms) -> None:
    if not 0 <= terms.break_s <= LONGEST_BREAK_S:
        raise BadTerm("break_s", "A break can last up to a day.")
    if not SHORTEST_NO_SHOW_S <= terms.no_show_s <= LONGEST_NO_SHOW_S:
        raise BadTerm("no_show_s", "A table can wait from half a minute to an hour.")
    if terms.repeats not in ("", *Recurrence.Rule.values):
        raise BadTerm("repeats", f"Choose from {', '.join(Recurrence.Rule.values)}.")


def _check_spans(terms: Terms) -> None:
    for term, (shortest_s, longest_s) in _OPTIONAL_SPANS_S.items():
        if (span_s := getattr(terms, term)) is not None and not shortest_s <= span_s <= longest_s:
            shortest = span(shortest_s) if shortest_s else "nothing"
            raise BadTerm(term, f"Choose from {shortest} to {span(longest_s)}.")
    if terms.opens_before_s and terms.opens_before_s <= (terms.closes_before_s or 0):
        message = "Registration would close before it opens. Close it at the start."
        raise BadTerm("closes_before_s", message)


def _check_rounds(terms: Terms) -> None:
    cap_s, every_s = terms.round_cap_s, terms.round_every_s
    if cap_s and cap_s <= terms.no_show_s:
        wait = span(terms.no_show_s)
        message = f"A table may wait {wait} for latecomers. Choose a longer cap than that."
        raise BadTerm("round_cap_s", message)
    if cap_s and every_s and cap_s >= every_s:
        message = f"The next round is due after {span(every_s)}. Choose a shorter cap than that."
        raise BadTerm("round_cap_s", message)
    if every_s and not any(FORMATS[stage["format"]].has_rounds for stage in terms.stages):
        message = "This format has no rounds. Let rounds start after the break."
        raise BadTerm("round_every_s", message)
