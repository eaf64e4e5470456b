"""The scores of one table, laid out for a thumb."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from django import forms
from django.http import QueryDict

from tournaments.events.models import ScoreReport
from tournaments.events.reads.lineups import Lineup
from tournaments.events.reads.scoresheets import (
    MOST_POINTS,
    Scored,
    Scoresheet,
    SideScore,
    left_to_scores,
    sheet_of,
    with_places,
)
from tournaments.events.reads.seating import Seating
from tournaments.language import ordinal


@dataclass(frozen=True, slots=True)
class SideFields:
    team: Lineup
    scores: list[forms.BoundField]
    place: forms.BoundField
    absent: forms.BoundField
    now: SideScore | None
    """What the side has in the result that is being corrected."""


class ScoreForm(forms.Form):
    def __init__(
        self,
        data: QueryDict | None,
        seating: Seating,
        roster: Mapping[int, Lineup],
        scored: Scored | None = None,
    ) -> None:
        super().__init__(data)
        teams = [roster[entry] for entry in seating.played.sides]
        match = seating.played.match
        self._earlier = sheet_of(match, scored) if scored else None
        self.is_correction = scored is not None and not isinstance(scored, ScoreReport)
        if self._earlier is None:
            sheet = _blank(seating)
        elif self.is_correction:
            # A place that the referee did not choose must not outlive the score that gave it.
            sheet = _without_places(self._earlier)
        else:
            sheet = left_to_scores(self._earlier)
        self._shown = sheet
        places = [("", "By score"), *((n, ordinal(n)) for n in range(1, len(teams) + 1))]
        self.sides = [
            self._add_side(number, team, side, places)
            for number, (team, side) in enumerate(zip(teams, sheet, strict=True), start=1)
        ]

    @property
    def sheet(self) -> Scoresheet:
        """Fields that were filled in beforehand and not touched choose nothing."""
        typed = self._typed()
        places = [side.place for side in typed]
        if self._earlier is None or places != [side.place for side in self._shown]:
            return typed
        if set(self.changed_data).isdisjoint(self._score_names()):
            return self._earlier
        if any(places) and all(None not in side.scores or side.is_absent for side in typed):
            return with_places(_without_places(typed), self._earlier)
        return typed

    def _score_names(self) -> list[str]:
        return [field.name for side in self.sides for field in (*side.scores, side.absent)]

    def _typed(self) -> Scoresheet:
        return [self._typed_side(*pair) for pair in zip(self.sides, self._shown, strict=True)]

    def _typed_side(self, side: SideFields, shown: SideScore) -> SideScore:
        """A score or a place overrules the "Absent" that the page ticked for a leaver."""
        given = self.cleaned_data
        scores, place = tuple(given[score.name] for score in side.scores), given[side.place.name]
        has_played = shown.is_absent and (any(scores) or place not in (None, shown.place))
        return SideScore(scores, place, is_absent=given[side.absent.name] and not has_played)

    def _add_side(
        self, number: int, team: Lineup, side: SideScore, places: Sequence[tuple[Any, str]]
    ) -> SideFields:
        scores = [
            self._add(
                f"score_{number}_{index}",
                f"Score of {player.name}",
                forms.IntegerField(
                    required=False,
                    min_value=0,
                    max_value=MOST_POINTS,
                    initial=None if side.is_absent else score,
                ),
            )
            for index, (player, score) in enumerate(zip(team.players, side.scores, strict=True), 1)
        ]
        place = forms.TypedChoiceField(
            required=False, choices=places, coerce=int, empty_value=None, initial=side.place
        )
        absent = forms.BooleanField(required=False, initial=side.is_absent)
        return SideFields(
            team,
            scores,
            self._add(f"place_{number}", f"Place of {team.name}", place),
            self._add(f"absent_{number}", f"{team.name} is absent", absent),
            self._earlier[number - 1] if self._earlier and self.is_correction else None,
        )

    def _add(self, name: str, label: str, field: forms.Field) -> forms.BoundField:
        field.label, self.fields[name] = label, field
        return self[name]


def _without_places(sheet: Scoresheet) -> Scoresheet:
    return [replace(side, place=None) for side in sheet]


def _blank(seating: Seating) -> Scoresheet:
    """Whoever has been taken off the table is marked absent to begin with."""
    sides = zip(seating.played.sides, seating.played.match.sides, strict=True)
    return [SideScore((None,) * len(own), is_absent=entry in seating.gone) for entry, own in sides]
