"""The terms of a repeating event's next date, when its games take turns."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from games.options import quick_options
from games.registry import get_game
from tournaments.events.actions.setup.stored_terms import usual_terms
from tournaments.events.models import Recurrence
from tournaments.events.settings import durations
from tournaments.events.settings.presets import PRESETS, Preset
from tournaments.events.settings.terms import Terms, settled_options, shared_options
from tournaments.formats import plan

_FITTED = ("series", "minutes")
"""The settings of a stage that a preset chooses by how long the game's matches take."""


def next_turn(terms: Terms, recurrence: Recurrence) -> tuple[Terms, Terms]:
    """The terms that the next game plays on, and those that the game after it starts from.

    They differ where a slow game plays fewer matches than the organizer asked for.
    """
    if not terms.rotation:
        return terms, terms
    key, *later = terms.rotation
    game = get_game(key)
    turns = recurrence.events.filter(game=key).order_by("occurrence")
    last = turns.last()
    preset = _preset_of(terms)
    model = preset.terms(game, is_over_the_board=terms.is_over_the_board) if preset else None
    own = model.options if model else {}
    if last and last.is_over_the_board == terms.is_over_the_board:
        own = then.options if (then := usual_terms(last)).game.key == key else own
    shared = shared_options(terms, game)
    options = settled_options(game, {**own, **shared}, is_over_the_board=terms.is_over_the_board)
    wanted = replace(terms, game=game, options=options, rotation=(*later, terms.game.key))
    if _team_size(wanted) != _team_size(terms):
        options = settled_options(game, shared, is_over_the_board=terms.is_over_the_board)
        wanted = replace(wanted, options=options)
    if model:
        pairs = zip(terms.stages, model.stages, strict=True)
        wanted = replace(wanted, stages=[_fitted_like(stage, like) for stage, like in pairs])
        return wanted, wanted
    if last is None and _matches_in_time(wanted, wanted.stages[0]) == 0:
        wanted = replace(wanted, options={**wanted.options, **quick_options(game.options)})
    # What the organizer set for this very game stands, whatever our estimate says.
    is_own = last and last.round_cap_s == terms.round_cap_s
    had = [stage.settings for stage in last.stages.all()] if last and is_own else []
    return replace(wanted, stages=_within_time(wanted, had)), wanted


def _preset_of(terms: Terms) -> Preset | None:
    """The one whose formats, matches a table and time cap these terms still have."""

    def outline(one: Terms) -> object:
        keys = ("format", "table_size", *_FITTED)
        stages = plan.read_plan(one.stages, one.game.max_seats)
        return one.round_cap_s, [[plan.as_json(stage).get(key) for key in keys] for stage in stages]

    for preset in PRESETS.values():
        model = preset.terms(terms.game, is_over_the_board=terms.is_over_the_board)
        if outline(model) == outline(terms):
            return preset
    return None


def _fitted_like(stage: Mapping[str, Any], model: Mapping[str, Any]) -> dict[str, Any]:
    return {**stage, **{key: model[key] for key in _FITTED if key in model}}


def _within_time(terms: Terms, had: Sequence[Mapping[str, Any]]) -> list[Mapping[str, Any]]:
    stages: list[Mapping[str, Any]] = []
    for index, stage in enumerate(terms.stages):
        fitting = _matches_in_time(terms, stage)
        before = had[index].get("series", 1) if index < len(had) else 1
        is_long = fitting is not None and stage.get("series", 1) > max(fitting, before)
        stages.append({**stage, "series": max(fitting or 0, before)} if is_long else stage)
    return stages


def _matches_in_time(terms: Terms, stage: Mapping[str, Any]) -> int | None:
    """How many a table can play in a round. None if a round may take any time."""
    if not (limit_s := terms.round_cap_s or terms.round_every_s):
        return None
    return limit_s * 1000 // durations.stage_match_ms(terms, plan.read_settings(stage))


def _team_size(terms: Terms) -> int:
    game = terms.game
    return len(game.sides(game.max_seats, game.settle_options(game.max_seats, terms.options))[0])
