"""The bodies of requests about matches, and of their replies."""

from rest_framework import serializers

from frontend.api.serializers import PlayerSerializer, Shape
from games.bots import LEVELS
from tournaments.matches.referee.outcome import Source
from tournaments.matches.referee.state import Kind, Status


class NewMatchSerializer(Shape):
    game = serializers.CharField()
    seats = serializers.ListField(
        child=serializers.CharField(), help_text='Each is "me", "open" or "bot:LEVEL".'
    )
    options = serializers.DictField(default=dict)
    listed = serializers.BooleanField(default=True, help_text="Whether the lobby shows it.")


class FillSerializer(Shape):
    level = serializers.ChoiceField(LEVELS)


class ActSerializer(Shape):
    id = serializers.CharField()
    turn = serializers.CharField(required=False, allow_null=True)
    action = serializers.DictField()


class AckSerializer(Shape):
    type = serializers.CharField()
    id = serializers.CharField()
    seq = serializers.IntegerField()


class SeatSerializer(Shape):
    seat = serializers.IntegerField()
    player = serializers.IntegerField(allow_null=True)
    name = serializers.CharField(allow_null=True)
    guest = serializers.BooleanField()
    bot = serializers.CharField(allow_null=True)
    bot_account = serializers.BooleanField()
    status = serializers.CharField()


class ResultSerializer(Shape):
    places = serializers.ListField(child=serializers.IntegerField())
    scores = serializers.ListField(child=serializers.IntegerField())
    source = serializers.ChoiceField([source.value for source in Source])  # type: ignore[assignment]


class StateSerializer(Shape):
    type = serializers.CharField()
    id = serializers.CharField()
    seq = serializers.IntegerField()
    status = serializers.ChoiceField([status.value for status in Status])
    turn = serializers.CharField(allow_null=True)
    seat = serializers.IntegerField(allow_null=True)
    view = serializers.DictField(allow_null=True)
    legal = serializers.ListField(child=serializers.DictField())
    happened = serializers.ListField(child=serializers.DictField())
    ms_left = serializers.IntegerField(allow_null=True)
    result = ResultSerializer(allow_null=True)
    ms_total = serializers.IntegerField(allow_null=True)
    asked = serializers.ListField(child=serializers.IntegerField())
    paused_by = serializers.CharField(allow_null=True)
    game = serializers.CharField()
    options = serializers.DictField()
    clock_rate = serializers.FloatField()
    seats = SeatSerializer(many=True)
    seed_hash = serializers.CharField()
    seed = serializers.CharField(allow_null=True)


class TakenSeatSerializer(Shape):
    seat = serializers.IntegerField(source="number")
    name = serializers.CharField(allow_null=True, help_text="In an event, the name entered there.")
    player = PlayerSerializer(allow_null=True)


class MatchSerializer(Shape):
    id = serializers.CharField()
    game = serializers.CharField()
    options = serializers.DictField()
    kind = serializers.ChoiceField([kind.value for kind in Kind])
    status = serializers.ChoiceField([status.value for status in Status])
    seats = TakenSeatSerializer(many=True)
    result = ResultSerializer(allow_null=True)
    created_at = serializers.DateTimeField()
    ended_at = serializers.DateTimeField(allow_null=True)
