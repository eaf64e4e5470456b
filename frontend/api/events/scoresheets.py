"""A match's scores as they are sent and shown: a line for each side, which names its entrant."""

from collections.abc import Sequence
from typing import Any

from rest_framework import serializers

from frontend.api.serializers import Shape
from games.refusal import Refusal
from tournaments.events.models import TableMatch
from tournaments.events.reads.scoresheets import Scored, Scoresheet, SideScore, sheet_of


class SideScoreSerializer(Shape):
    entrant = serializers.IntegerField()
    scores = serializers.ListField(
        child=serializers.IntegerField(allow_null=True),
        required=False,
        help_text="One for each of the side's players.",
    )
    place = serializers.IntegerField(
        allow_null=True, default=None, help_text="Null leaves it to the scores."
    )
    is_absent = serializers.BooleanField(default=False)


class ScoresheetSerializer(Shape):
    sides = SideScoreSerializer(many=True)


def read_sheet(played: TableMatch, sides: Sequence[dict[str, Any]]) -> Scoresheet:
    """The sides may come in any order."""
    if sorted(side["entrant"] for side in sides) != sorted(played.sides):
        entrants = ", ".join(map(str, played.sides))
        raise Refusal("bad_result", f"Give one side for each of the entrants {entrants}.")
    blanks = [None] * (played.match.seat_count // len(played.sides))
    return [
        SideScore(tuple(side.get("scores", blanks)), side["place"], side["is_absent"])
        for side in sorted(sides, key=lambda side: played.sides.index(side["entrant"]))
    ]


def sides_of(played: TableMatch, scored: Scored) -> list[dict[str, Any]]:
    return [
        {"entrant": entry, "scores": side.scores, "place": side.place, "is_absent": side.is_absent}
        for entry, side in zip(played.sides, sheet_of(played.match, scored), strict=True)
    ]
