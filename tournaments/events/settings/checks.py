"""Whether an event's terms can work together."""

import unicodedata
from dataclasses import replace
from datetime import timedelta
from typing import Any

from games.contract import Game
from games.refusal import Refusal
from games.registry import all_games, get_game
from tournaments.core import clock
from tournaments.events.models import Event
from tournaments.events.models.events import NAME_LENGTH
from tournaments.events.settings.terms import (
    DESCRIPTION_LENGTH,
    SETTINGS,
    BadTerm,
    Terms,
    settled_options,
    shared_options,
    time_zones,
    too_large,
)
from tournaments.events.wording import span
from tournaments.formats import plan
from tournaments.formats.registry import FORMATS
from tournaments.formats.settings import ImpossibleSettings

FURTHEST_START = timedelta(days=2 * 366)


def settle_terms(given: Terms, *, has_started: bool = False) -> Terms:
    """The terms with every default filled in, or a refusal that says what to change."""
    game = given.game
    options = settled_options(game, given.options, is_over_the_board=given.is_over_the_board)
    for name, setting in SETTINGS.items():
        if advice := setting.problem(getattr(given, name)):
            raise BadTerm(name, advice)
    _check_admission(given)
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
    _check_rounds(terms)
    return terms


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


def _check_admission(terms: Terms) -> None:
    if terms.max_entrants and terms.max_entrants < (fewest := terms.min_entrants):
        message = f"It could never start, since it needs {fewest}. Allow at least {fewest}."
        raise BadTerm("max_entrants", message)
    if terms.is_over_the_board and terms.bot_policy != Event.BotPolicy.PEOPLE_ONLY:
        raise BadTerm("bot_policy", "Bots cannot play over the board. Keep it to people.")
    if terms.min_rating and terms.max_rating and terms.max_rating < terms.min_rating:
        raise BadTerm("max_rating", f"Nobody could join. Allow at least {terms.min_rating}.")
    if terms.opens_before_s and terms.opens_before_s <= (terms.closes_before_s or 0):
        message = "Registration would close before it opens. Close it at the start."
        raise BadTerm("closes_before_s", message)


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
