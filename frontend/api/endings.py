"""What there is to read of a match that has ended."""

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.response import Response

from frontend.api.endpoints import Endpoint
from frontend.api.match_shapes import ResultSerializer, SeatSerializer, StateSerializer
from frontend.api.ratings import RatingChangeSerializer
from frontend.api.serializers import Shape
from tournaments.matches import replays
from tournaments.matches.models import Match, Result
from tournaments.matches.referee.entries import EntryKind
from tournaments.matches.referee.state import Kind
from tournaments.ratings.models import LedgerRow


class MatchRevisionSerializer(ResultSerializer):
    revision = serializers.IntegerField()
    forfeits = serializers.ListField(child=serializers.IntegerField(), help_text="Seats.")
    leavers = serializers.ListField(child=serializers.IntegerField(), help_text="Seats.")
    reason = serializers.CharField(help_text="A referee's.")
    created_at = serializers.DateTimeField()


class MatchFrameSerializer(StateSerializer):
    at_ms = serializers.IntegerField(help_text="In the game's own time.")


class MatchReplaySerializer(Shape):
    frames = MatchFrameSerializer(many=True)


class MatchLogEntrySerializer(Shape):
    seq = serializers.IntegerField()
    kind = serializers.ChoiceField([kind.value for kind in EntryKind])
    seat = serializers.IntegerField(allow_null=True)
    logged_at = serializers.IntegerField(help_text="Milliseconds since 1970.")
    match_ms = serializers.IntegerField()
    arrived_ms = serializers.IntegerField()
    lag_ms = serializers.IntegerField()
    body = serializers.DictField(help_text="It depends on the kind.")


class MatchLogSerializer(Shape):
    format = serializers.IntegerField()
    id = serializers.CharField()
    game = serializers.CharField()
    rules_version = serializers.IntegerField()
    options = serializers.DictField()
    kind = serializers.ChoiceField([kind.value for kind in Kind])
    clock_rate = serializers.FloatField()
    no_show_ms = serializers.IntegerField(allow_null=True)
    opened_at = serializers.IntegerField(help_text="Milliseconds since 1970.")
    seed = serializers.CharField()
    seed_hash = serializers.CharField()
    seats = SeatSerializer(many=True)
    entries = MatchLogEntrySerializer(many=True)


@Endpoint.lists(MatchRevisionSerializer)
def list_results(view: Endpoint, match_id: str) -> QuerySet[Result]:
    """A match's result, and then those that it corrected. Empty until the match ends."""
    return get_object_or_404(Match, pk=match_id).results.order_by("-revision")


@Endpoint.lists(RatingChangeSerializer)
def list_rating_changes(view: Endpoint, match_id: str) -> QuerySet[LedgerRow]:
    """What a match made of its players' ratings. Empty until it is rated, and if it never is."""
    match = get_object_or_404(Match, pk=match_id)
    return match.ledger_rows.select_related("pool", "player").order_by("player")


@Endpoint.gets(MatchLogSerializer)
def show_log(view: Endpoint, match_id: str) -> Response:
    """The terms, the seed and every log entry of a match that has ended."""
    disposition = f'attachment; filename="nectarcup-{match_id}.json"'
    return Response(replays.export_log(match_id), headers={"Content-Disposition": disposition})


@Endpoint.gets(MatchReplaySerializer)
def show_replay(view: Endpoint, match_id: str) -> Response:
    """A state for each step of a match that has ended, with what was secret revealed."""
    return Response({"frames": replays.Replay(match_id).messages()})
