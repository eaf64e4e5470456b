"""What there is to read of a match that has ended: its results, log, replay, review and ratings."""

from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.response import Response

from frontend.api.endpoints import Endpoint
from frontend.api.match_shapes import ResultSerializer, SeatSerializer, StateSerializer
from frontend.api.ratings import RatingChangeSerializer
from frontend.api.serializers import Shape
from games.review import Row
from tournaments.matches import replays
from tournaments.matches.listings import with_players
from tournaments.matches.models import Match, Result
from tournaments.matches.referee.entries import EntryKind
from tournaments.matches.referee.state import Kind
from tournaments.matches.replays import Replay, spell_cell
from tournaments.ratings.explanations import Duel, explain_change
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


class ReviewRowSerializer(Shape):
    seq = serializers.IntegerField(allow_null=True, help_text="The frame that it is about.")
    cells = serializers.SerializerMethodField()

    def get_cells(self, row: Row) -> list[str]:
        return [spell_cell(cell, self.context["replay"]) for cell in row.cells]


class ReviewSectionSerializer(Shape):
    title = serializers.CharField()
    note = serializers.CharField()
    columns = serializers.ListField(child=serializers.CharField())
    rows = ReviewRowSerializer(many=True)


class ChanceDrawSerializer(Shape):
    stream = serializers.CharField()
    index = serializers.IntegerField()
    sides = serializers.IntegerField()
    value = serializers.IntegerField(help_text="As it was played. The seed must give the same.")
    meaning = serializers.CharField()


class ReviewSerializer(Shape):
    sections = ReviewSectionSerializer(many=True)
    draws = ChanceDrawSerializer(many=True)


class DuelSerializer(Shape):
    seats = serializers.SerializerMethodField(help_text="Of the other side.")
    expected = serializers.FloatField(help_text="The chance to finish ahead of it.")
    score = serializers.FloatField(help_text="1 for ahead, 0.5 for level and 0 for behind.")
    change = serializers.IntegerField(source="points")

    def get_seats(self, duel: Duel) -> list[int]:
        return [seat.number for seat in duel.opponents]


class RatingExplanationSerializer(Shape):
    rating_change = RatingChangeSerializer(source="row")
    duels = DuelSerializer(many=True, help_text="Their changes add up to the whole.")
    days_away = serializers.IntegerField(help_text="Since the player's last match in this pool.")
    uncertainty_added = serializers.IntegerField(source="absence", help_text="By that absence.")


@Endpoint.gets(ReviewSerializer)
def show_review(view: Endpoint, match_id: str) -> Response:
    """The game's own account of a match that has ended, and every use of chance in it."""
    replay = Replay(match_id)
    return Response(ReviewSerializer(replay.review(), context={"replay": replay}).data)


@Endpoint.gets(RatingExplanationSerializer)
def explain_rating(view: Endpoint, match_id: str, player_id: int) -> object:
    """How much each opponent moved a player's rating, and what was expected against them."""
    match = with_players(Match.objects.all()).get(pk=match_id)
    if explanation := explain_change(match, match.seats.get(player=player_id)):
        return explanation
    raise Http404
