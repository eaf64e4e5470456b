"""All of an event's decisions and their undo, and the decisions about its length."""

from typing import Any

from django.db.models import Exists, OuterRef, QuerySet
from rest_framework import serializers

from frontend.api.events.access import ForOrganizers, ForReferees
from frontend.api.events.deciding import Decides
from frontend.api.events.decision_shapes import OptionalConsentSerializer
from frontend.api.serializers import Shape
from tournaments.events.decisions.change import Change
from tournaments.events.decisions.history import undoable
from tournaments.events.decisions.length import Finish, Rounds
from tournaments.events.decisions.undoing import undo_of
from tournaments.events.models import Decision


class EventDecisionSerializer(Shape):
    id = serializers.IntegerField()
    kind = serializers.ChoiceField(Decision.Kind.values)
    entrants = serializers.ListField(
        source="entries", child=serializers.IntegerField(), help_text="Whose place it changed."
    )
    match = serializers.CharField(source="table_match.match_id", allow_null=True, default=None)
    sanction = serializers.IntegerField(source="sanction_id", allow_null=True)
    undoes = serializers.IntegerField(source="undoes_id", allow_null=True)
    can_undo = serializers.BooleanField(default=True)


@ForReferees.lists(EventDecisionSerializer, read_scope="read")
def list_decisions(view: ForReferees, event_id: str) -> QuerySet[Decision]:
    """Every decision that changed the event's facts, the oldest first."""
    can_undo = Exists(undoable(view.event).filter(pk=OuterRef("pk"), offender=None))
    every = view.event.decisions.select_related("table_match").order_by("pk")
    return every.annotate(can_undo=can_undo)


class UndoDecision(ForReferees, Decides):
    """Undoes a decision of any kind.

    It takes the right that the decision took, and a reason if that did.
    """

    serializer_class = EventDecisionSerializer

    def change(self, given: dict[str, Any]) -> Change:
        return undo_of(self.event.pk, self.kwargs["decision_id"])


class RoundsSerializer(OptionalConsentSerializer):
    rounds = serializers.IntegerField(help_text="In all, with those that are drawn.")


class ChangeRounds(ForOrganizers, Decides):
    """Adds or drops rounds that are not drawn yet, in a Swiss or a round robin."""

    body = RoundsSerializer
    serializer_class = EventDecisionSerializer

    def change(self, given: dict[str, Any]) -> Change:
        return Rounds(self.kwargs["number"], given["rounds"])


class FinishNow(ForOrganizers, Decides):
    """Ends the event now, on its standings. Matches that are on count for nothing."""

    serializer_class = EventDecisionSerializer

    def change(self, given: dict[str, Any]) -> Change:
        return Finish()
