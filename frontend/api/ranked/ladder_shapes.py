"""The bodies of requests about ladders, and of their replies."""

from typing import Any

from rest_framework import serializers

from frontend.api.organizations.shapes import OrganizationNameSerializer
from frontend.api.serializers import PlayerSerializer, ReasonSerializer, Shape
from frontend.api.times import LocalHourField
from games.registry import all_games
from tournaments.events.settings.terms import time_zones
from tournaments.ranked.ladders.terms import BOUNDS, Terms
from tournaments.ranked.models import Ladder, Move

_USUAL = Terms(name="")


def _bounded(term: str) -> Any:
    least, most = BOUNDS[term]
    return serializers.IntegerField(min_value=least, max_value=most, default=getattr(_USUAL, term))


def _check_zone(name: str) -> None:
    if name not in time_zones():
        raise serializers.ValidationError("Name a time zone, such as Europe/Lisbon.")


class LadderJoinSerializer(Shape):
    time_zone = serializers.CharField(
        required=False, validators=[_check_zone], help_text="For the times in the caller's mail."
    )


class LadderTermsSerializer(Shape):
    name = serializers.CharField()
    description = serializers.CharField(default="", allow_blank=True, help_text="In Markdown.")
    options = serializers.DictField(default=dict)
    admission = serializers.ChoiceField(Ladder.Admission.values, default=_USUAL.admission)
    challenge_range = _bounded("challenge_range")
    max_open_challenges = _bounded("max_open_challenges")
    rematch_days = _bounded("rematch_days")
    answer_days = _bounded("answer_days")
    play_days = _bounded("play_days")
    vacation_days = _bounded("vacation_days")
    no_show_minutes = _bounded("no_show_minutes")
    default_time = LocalHourField(
        default=_USUAL.default_time, help_text="When those play who have agreed on no time."
    )
    time_zone = serializers.CharField(default=_USUAL.time_zone, help_text="Of the default time.")


class NewLadderSerializer(LadderTermsSerializer):
    organization = serializers.CharField(default="", help_text="Its slug, or else your own.")
    game = serializers.ChoiceField([game.key for game in all_games()])


class LadderSerializer(LadderTermsSerializer):
    id = serializers.CharField()
    organization = OrganizationNameSerializer()
    game = serializers.CharField()
    player_count = serializers.IntegerField(source="size")
    my_place = serializers.IntegerField(source="place", allow_null=True)
    created_at = serializers.DateTimeField()
    closed_at = serializers.DateTimeField(allow_null=True)
    hidden_at = serializers.DateTimeField(allow_null=True, help_text="By a moderator.")


class RungObstacleSerializer(Shape):
    code = serializers.CharField()
    message = serializers.CharField(source="text")
    until = serializers.DateTimeField(allow_null=True)


class RungSerializer(Shape):
    place = serializers.IntegerField(source="rung.place")
    player = PlayerSerializer(source="rung.player")
    away_until = serializers.DateTimeField(allow_null=True)
    form = serializers.ListField(
        child=serializers.BooleanField(), help_text="Whether they won, the latest challenge first."
    )
    can_challenge = serializers.BooleanField()
    obstacle = RungObstacleSerializer(allow_null=True, help_text="Only for those above the caller.")


class NewRungSerializer(Shape):
    username = serializers.CharField(help_text="Or the name that pages show.")


class LadderInvitationSerializer(Shape):
    ladder = serializers.CharField(source="ladder_id")
    ladder_name = serializers.CharField(source="ladder.name")
    player = PlayerSerializer()
    invited_by = PlayerSerializer()
    status = serializers.CharField(help_text="`open` or `declined`.")
    changed_at = serializers.DateTimeField()


class RungPlacingSerializer(ReasonSerializer):
    place = serializers.IntegerField(min_value=1)


class LadderMoveSerializer(Shape):
    player = PlayerSerializer()
    kind = serializers.ChoiceField(Move.Kind.values)
    from_place = serializers.IntegerField(allow_null=True)
    to_place = serializers.IntegerField(allow_null=True)
    challenge = serializers.IntegerField(source="challenge_id", allow_null=True)
    created_at = serializers.DateTimeField()


class NewLadderVacationSerializer(Shape):
    days = serializers.IntegerField(min_value=1)


class LadderVacationSerializer(Shape):
    away_until = serializers.DateTimeField(allow_null=True)
    days_left = serializers.IntegerField()
