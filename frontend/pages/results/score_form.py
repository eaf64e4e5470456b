"""The scores of one table, laid out for a thumb."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import QueryDict

from tournaments.events.entrants.roster import Lineup
from tournaments.events.models import TableMatch
from tournaments.events.results.scoresheets import (
    MOST_POINTS,
    Scored,
    Scoresheet,
    SideScore,
    left_to_scores,
    sheet_of,
)
from tournaments.formats.wording import ordinal


@dataclass(frozen=True, slots=True)
class SideFields:
    team: Lineup
    scores: list[forms.BoundField]
    place: forms.BoundField
    absent: forms.BoundField


class ScoreForm(forms.Form):
    def __init__(
        self,
        data: QueryDict | None,
        played: TableMatch,
        roster: Mapping[int, Lineup],
        scored: Scored | None = None,
    ) -> None:
        super().__init__(data)
        teams = [roster[entry] for entry in played.sides]
        match = played.match
        sheet = left_to_scores(sheet_of(match, scored)) if scored else _blank(played)
        places = [("", "By score"), *((n, ordinal(n)) for n in range(1, len(teams) + 1))]
        self.sides = [
            self._add_side(number, team, side, places)
            for number, (team, side) in enumerate(zip(teams, sheet, strict=True), start=1)
        ]

    @property
    def sheet(self) -> Scoresheet:
        given = self.cleaned_data
        return [
            SideScore(
                tuple(given[score.name] for score in side.scores),
                given[side.place.name],
                is_absent=given[side.absent.name],
            )
            for side in self.sides
        ]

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
                    widget=forms.NumberInput({"inputmode": "numeric", "autocomplete": "off"}),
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
        )

    def _add(self, name: str, label: str, field: forms.Field) -> forms.BoundField:
        field.widget.attrs["aria-label"] = label
        self.fields[name] = field
        return self[name]


def _blank(played: TableMatch) -> Scoresheet:
    """Whoever has been taken off the table is marked absent to begin with."""
    match = played.match
    gone = set(match.seats.filter(has_left=True).values_list("number", flat=True))
    return [
        SideScore((None,) * len(seats), is_absent=bool(gone & set(seats)))
        for seats in match.rules.sides(match.seat_count, match.options)
    ]
