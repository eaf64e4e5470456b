"""What the pages tell a player after a match: its review, its dice, and why a rating moved."""

from django.http import Http404
from rest_framework import serializers
from rest_framework.response import Response

from frontend.api.endpoints import Endpoint
from frontend.api.ratings import RatingChangeSerializer
from frontend.api.serializers import Shape
from games.review import Row
from tournaments.matches.listings import with_players
from tournaments.matches.models import Match
from tournaments.matches.replays import Replay, spell_cell
from tournaments.ratings.explanations import Duel, explain_change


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
