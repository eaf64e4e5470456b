"""Changing a result: first a preview, then the change with the preview's token."""

from typing import Any

from django.db.models import QuerySet
from rest_framework import serializers

from frontend.api.events.access import ForReferees
from frontend.api.events.deciding import Decides
from frontend.api.events.decision_shapes import ConsentSerializer
from frontend.api.events.scoresheets import SideScoreSerializer, read_sheet
from frontend.api.serializers import Shape
from frontend.route_access import find_played
from games.refusal import Refusal
from tournaments.events.decisions.change import Change
from tournaments.events.decisions.corrections import Correction
from tournaments.events.decisions.undoing import undo_of
from tournaments.events.models import Decision


class NewCorrectionSerializer(ConsentSerializer):
    revision = serializers.IntegerField(help_text="The match's, as the caller last saw it.")
    sides = SideScoreSerializer(many=True, allow_null=True, help_text="Null makes the match void.")


class CorrectionSerializer(Shape):
    id = serializers.IntegerField()
    match = serializers.CharField(source="table_match.match_id")
    revision = serializers.IntegerField(help_text="That of the result which it wrote.")
    undoes = serializers.IntegerField(source="undoes_id", allow_null=True)


@ForReferees.lists(CorrectionSerializer, read_scope="read")
def list_corrections(view: ForReferees, event_id: str) -> QuerySet[Decision]:
    """The corrections that are in force, the oldest first."""
    return view.event.decisions.corrections().in_force().select_related("table_match")


class Correct(ForReferees, Decides):
    """Changes a result, or decides a match that is on."""

    body = NewCorrectionSerializer
    serializer_class = CorrectionSerializer

    def change(self, given: dict[str, Any]) -> Change:
        played, sides = find_played(self.event, self.kwargs["match_id"]), given["sides"]
        sheet = None if sides is None else read_sheet(played, sides)
        return Correction(played.match_id, sheet, given["revision"])


class Undo(ForReferees, Decides):
    """Goes back to the result before. A match that had none is played again."""

    body = ConsentSerializer
    serializer_class = CorrectionSerializer

    def change(self, given: dict[str, Any]) -> Change:
        key = self.kwargs["correction_id"]
        if not self.event.decisions.corrections().filter(pk=key).exists():
            raise Refusal("not_in_force", "This event has no such correction.")
        return undo_of(self.event.pk, key)
