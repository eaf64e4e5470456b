"""The form that creates an event, or edits one."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, cast

from django import forms

from frontend.local_times import NoSuchTime, moment_of, wall_time
from frontend.option_fields import PREFIX, chosen_options, option_fields
from frontend.pages.organize.setup.setting_fields import setting_fields
from frontend.pages.organize.setup.stage_form import CUT, StageForm
from games.bots import LEVELS
from games.options import spell
from games.refusal import Refusal
from games.registry import all_games
from tournaments.events.actions.setup.organizing import MOST_BOTS
from tournaments.events.models.events import NAME_LENGTH
from tournaments.events.settings.terms import (
    DESCRIPTION_LENGTH,
    LIVE_TERMS,
    SECTIONS,
    SETTINGS,
    BadTerm,
    Terms,
    options_for_place,
    settled_options,
    time_zones,
)
from tournaments.formats.plan import MAX_STAGES
from tournaments.organizations.roles import organizations_run_by
from tournaments.players.models import Player

STAGES_OFFERED = 3
"""Each makes the page slower. An edit always offers one more than the event has."""


@dataclass(frozen=True, slots=True)
class Fold:
    title: str
    hint: str
    fields: list[forms.BoundField]

    @property
    def has_errors(self) -> bool:
        return any(field.errors for field in self.fields)


class BotsForm(forms.Form):
    count = forms.IntegerField(
        label="How many",
        min_value=0,
        max_value=MOST_BOTS,
        required=False,
        widget=forms.NumberInput(attrs={"placeholder": "None"}),
    )
    level = forms.ChoiceField(
        label="Their level", choices=[(key, key.capitalize()) for key in LEVELS], initial="medium"
    )


class OwnerForm(forms.Form):
    """Has its field only for someone who organizes for more than themselves."""

    def __init__(self, actor: Player, data: Any = None, slug: str | None = None) -> None:
        super().__init__(data)
        shared = [one for one in organizations_run_by(actor) if one.personal_of != actor]
        if shared:
            named = shared[0].slug if slug is None else slug
            choices = [*((one.slug, str(one)) for one in shared), ("", f"{actor.name} (just you)")]
            self.fields["organization"] = forms.ChoiceField(
                label="Organized by",
                help_text="Its organizers and referees can run the event with you.",
                choices=choices,
                initial=named if named in dict(choices) else "",
                required=False,
            )

    @property
    def slug(self) -> str:
        return str(self.cleaned_data.get("organization", ""))


class EventForm(forms.Form):
    """Only settings of no declared kind are listed. The others come from `setting_fields`."""

    name = forms.CharField(label="Name", max_length=NAME_LENGTH)
    description = forms.CharField(
        label="Description",
        help_text="Markdown works: **bold**, *italic*, - lists and [links](https://example.org).",
        max_length=DESCRIPTION_LENGTH,
        required=False,
        widget=forms.Textarea(attrs={"rows": 4}),
    )
    starts_at = forms.DateTimeField(
        label="Start",
        widget=forms.DateTimeInput(attrs={"type": "datetime-local"}, format="%Y-%m-%dT%H:%M"),
    )
    time_zone = forms.ChoiceField(
        label="Time zone",
        choices=lambda: [(zone, zone.replace("_", " ")) for zone in sorted(time_zones())],
    )
    rotation = forms.MultipleChoiceField(
        label="Take turns with",
        help_text="Each time it is the next game, with as many matches as fit its time.",
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )

    def __init__(self, shown: Terms, data: Any = None, *, has_started: bool = False) -> None:
        """Once the event has started, the form has only the terms that can still change."""
        initial = {name: getattr(shown, name) for name in SETTINGS}
        initial["starts_at"] = wall_time(shown.starts_at, shown.time_zone)
        initial |= {f"{PREFIX}{key}": spell(str(value)) for key, value in shown.options.items()}
        super().__init__(data, initial=initial)
        self.shown, self.game, self.has_started = shown, shown.game, has_started
        self.fields.update(setting_fields(shown) | option_fields(self.game))
        others = [(game.key, game.name) for game in all_games() if game.key != self.game.key]
        cast(forms.MultipleChoiceField, self.fields["rotation"]).choices = others
        offered = min(MAX_STAGES, max(STAGES_OFFERED, len(shown.stages) + 1))
        if has_started:
            self.fields = {key: one for key, one in self.fields.items() if key in LIVE_TERMS}
            self.fields["round_cap_s"].help_text += " A change applies to the round that is on."
            offered = 0
        self.stages = [
            StageForm(number, self.game.max_seats, data, list(shown.stages))
            for number in range(1, offered + 1)
        ]

    def folds(self) -> list[Fold]:
        options = [key for key in self.fields if key.startswith(PREFIX)]
        parts = [("Game options", ", ".join(one.label for one in self.game.options), options)]
        for title, hint in SECTIONS.items():
            parts += [(title, hint, [key for key, one in SETTINGS.items() if one.section == title])]
        folds = []
        for title, hint, names in parts:
            if rows := [self[name] for name in names if name in self.fields]:
                labels = ", ".join(str(row.label) for row in rows)
                folds.append(Fold(title, hint if len(rows) == len(names) else labels, rows))
        return folds

    def most_sides(self) -> str:
        """JSON for the script: how many sides a table can have under each value of each option."""
        game, seats = self.game, self.game.max_seats
        return json.dumps(
            {
                f"{PREFIX}{option.key}={spell(value)}": len(
                    game.sides(seats, game.settle_options(seats, {option.key: value}))
                )
                for option in game.options
                for value, _ in option.choices
            }
        )

    def options_by_place(self) -> str:
        """JSON for the script: the defaults that differ, online and then at real tables."""
        online, real = (
            settled_options(self.game, {}, is_over_the_board=one) for one in (False, True)
        )
        differing = (key for key in online if online[key] != real[key])
        return json.dumps(
            {PREFIX + key: [spell(online[key]), spell(real[key])] for key in differing}
        )

    def is_valid(self) -> bool:
        return super().is_valid() and all(stage.is_valid() for stage in self.stages)

    def clean_rotation(self) -> Sequence[str]:
        """Ticks have no order, so games go round in the site's, unless they have one already."""
        ticked = self.cleaned_data["rotation"]
        if set(ticked) == set(self.shown.rotation):
            return self.shown.rotation
        keys = [game.key for game in all_games()]
        own = keys.index(self.game.key)
        return [key for key in keys[own:] + keys[:own] if key in ticked]

    def clean(self) -> None:
        given, zone = self.cleaned_data.get("starts_at"), self.cleaned_data.get("time_zone")
        if given is None or zone is None:
            return
        wall = given.replace(tzinfo=None)
        # The field shows no seconds, nor which of two hours it is when the clocks go back.
        as_shown = wall_time(self.shown.starts_at, zone).replace(second=0, microsecond=0)
        try:
            start = self.shown.starts_at if wall == as_shown else moment_of(wall, zone)
            self.cleaned_data["starts_at"] = start
        except NoSuchTime as problem:
            self.add_error("starts_at", str(problem))

    @property
    def terms(self) -> Terms:
        if self.has_started:
            return replace(self.shown, **self.cleaned_data)
        stages: list[dict[str, Any]] = []
        for stage in self.stages:
            if stage.chosen:
                if stages:
                    stages[-1][CUT] = stage.cleaned_data[CUT]
                stages.append({"format": stage.chosen.format.key, **stage.chosen.cleaned_data})
        plain = {key: self.cleaned_data[key] for key in self.fields if not key.startswith(PREFIX)}
        options = chosen_options(self.cleaned_data)
        terms = Terms(game=self.game, stages=stages, options=options, **plain)
        has_moved = terms.is_over_the_board != self.shown.is_over_the_board
        # The script moves the defaults as the box is ticked, where the organizer can see it.
        if has_moved and not self.data.get("options_follow_place"):
            return replace(terms, options=options_for_place(terms))
        return terms

    def refuse(self, refusal: Refusal) -> None:
        """Shows a refusal beside the field that it is about, or else at the top."""
        form: forms.Form | None = self
        term = refusal.term if isinstance(refusal, BadTerm) else None
        if isinstance(refusal, BadTerm) and refusal.stage_index is not None and self.stages:
            stage, *later = [one for one in self.stages if one.chosen][refusal.stage_index :]
            form = later[0] if term == CUT and later else stage.chosen
        if form and term in form.fields:
            form.add_error(term, refusal.message)
        else:
            self.add_error(None, refusal.message)
