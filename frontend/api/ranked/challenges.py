"""A challenge on a ladder, from its sending to its end."""

from functools import cached_property
from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django_filters import rest_framework as filters
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from frontend.api.endpoints import Listing
from frontend.api.files import Download, gives_file
from frontend.api.filters import WholeNumberFilter
from frontend.api.ranked.ladder_shapes import LadderJoinSerializer
from frontend.api.ranked.ladders import OnLadder
from frontend.api.serializers import PlayerSerializer, ReasonSerializer, Shape
from frontend.api.times import LocalTimeField, in_zone
from frontend.calendars import challenge_calendar
from tournaments.players.models import Player
from tournaments.ranked.ladders import challenging, organizing
from tournaments.ranked.ladders.challenging import MOST_TIMES, Offer
from tournaments.ranked.ladders.changes import involving
from tournaments.ranked.models import Challenge


class ChallengeStandingOfferSerializer(Shape):
    offered_by = serializers.IntegerField(source="offered_by_id")
    times = serializers.ListField(source="open_times", child=serializers.DateTimeField())
    now = serializers.BooleanField(source="offers_now")
    answer_by = serializers.DateTimeField(allow_null=True)


class ChallengeSerializer(Shape):
    id = serializers.IntegerField()
    ladder = serializers.CharField(source="ladder_id")
    challenger = PlayerSerializer()
    defender = PlayerSerializer()
    status = serializers.ChoiceField(Challenge.Status.values)
    offer = serializers.SerializerMethodField(help_text="Only for its players and organizers.")
    play_by = serializers.DateTimeField()
    starts_at = serializers.DateTimeField(allow_null=True)
    match = serializers.CharField(source="match_id", allow_null=True)
    ending = serializers.ChoiceField(Challenge.Ending.values, allow_blank=True)
    winner = serializers.IntegerField(source="winner_id", allow_null=True)
    reason = serializers.CharField(help_text="An organizer's.")
    created_at = serializers.DateTimeField()
    ended_at = serializers.DateTimeField(allow_null=True)

    @extend_schema_field(ChallengeStandingOfferSerializer(allow_null=True))
    def get_offer(self, challenge: Challenge) -> Any:
        """When someone is free is their own business."""
        view = self.context["view"]
        stands = challenge.offered_by_id and challenge.awaits_match
        if stands and (view.viewer in challenge.players or view.is_organizer):
            return ChallengeStandingOfferSerializer(challenge).data
        return None


class ChallengeOfferSerializer(LadderJoinSerializer):
    times = serializers.ListField(child=LocalTimeField(), max_length=MOST_TIMES, required=False)
    now = serializers.BooleanField(default=False, help_text="Whether the caller can play at once.")


class NewChallengeSerializer(ChallengeOfferSerializer):
    defender = serializers.IntegerField()


class ChallengeAcceptanceSerializer(Shape):
    time = LocalTimeField(
        allow_null=True,
        help_text="One on offer, or null for now. With no offset, it is in the caller's zone.",
    )


class ChallengeRulingSerializer(ReasonSerializer):
    winner = serializers.IntegerField(allow_null=True, help_text="Null calls it off.")


class ChallengeFilter(filters.FilterSet):
    player = WholeNumberFilter(method="of_player", help_text="On either side.")

    class Meta:
        model = Challenge
        fields = ["status"]

    def of_player(self, found: QuerySet[Challenge], _: str, player_id: int) -> QuerySet[Challenge]:
        return found.filter(involving(Player(pk=player_id)))


class OfChallenges(OnLadder):
    queryset = Challenge.objects.none()
    serializer_class = ChallengeSerializer

    @cached_property
    def is_organizer(self) -> bool:
        return organizing.may_organize(self.viewer, self.ladder)

    def get_queryset(self) -> QuerySet[Challenge]:
        return self.ladder.challenges.select_related("challenger", "defender").order_by("-pk")

    def find(self) -> Challenge:
        return get_object_or_404(self.get_queryset(), pk=self.kwargs["challenge_id"])

    def own_zone(self) -> str:
        """The one that the caller last gave on this ladder, or else the ladder's."""
        zones = self.ladder.rungs.filter(player=self.actor).values_list("time_zone", flat=True)
        return zones.first() or self.ladder.time_zone

    def offer(self, given: dict[str, Any]) -> Offer:
        zone = given.get("time_zone") or self.own_zone()
        times = [in_zone("times", time, zone) for time in given.pop("times", ())]
        return Offer(times, **given)


class Challenges(OfChallenges, Listing):
    """A ladder's challenges, the latest first."""

    filterset_class = ChallengeFilter

    @extend_schema(request=NewChallengeSerializer, responses={201: ChallengeSerializer})
    def post(self, request: Request, ladder_id: str) -> Response:
        """Challenges a player above the caller, with an offer of times."""
        given = self.given(NewChallengeSerializer)
        defender_id = given.pop("defender")
        sent = challenging.send_challenge(self.actor, ladder_id, defender_id, self.offer(given))
        return self.reply(sent, 201)


@OfChallenges.gets(ChallengeSerializer)
def show_challenge(view: OfChallenges, **path: Any) -> Challenge:
    """A challenge."""
    return view.find()


class Calendar(Download, OfChallenges):
    @gives_file("text/calendar")
    def get(self, request: Request, **path: Any) -> HttpResponse:
        """A challenge's match for a calendar, once it has a time."""
        return challenge_calendar.download(self.find())


@OfChallenges.posts(ChallengeOfferSerializer, ChallengeSerializer)
def offer_times(view: OfChallenges, **path: Any) -> Challenge:
    """Replaces the standing offer, whoever made it."""
    offer = view.offer(view.given())
    challenging.offer_times(view.actor, view.find().pk, offer)
    return view.find()


@OfChallenges.posts(ChallengeAcceptanceSerializer, ChallengeSerializer)
def accept(view: OfChallenges, **path: Any) -> Challenge:
    """Agrees to a time that the other player has offered."""
    given = view.given()["time"]
    time = in_zone("time", given, view.own_zone()) if given else None
    challenging.accept_time(view.actor, view.find().pk, time)
    return view.find()


@OfChallenges.posts(shows=ChallengeSerializer)
def concede(view: OfChallenges, **path: Any) -> Challenge:
    """The defender declines and loses the place, or the challenger withdraws."""
    challenging.concede_challenge(view.actor, view.find().pk)
    return view.find()


@OfChallenges.posts(ChallengeRulingSerializer, ChallengeSerializer, scope="organize")
def settle(view: OfChallenges, **path: Any) -> Challenge:
    """An organizer awards a challenge that has not begun, or calls it off."""
    given = view.given()
    organizing.settle_challenge(view.actor, view.find().pk, given["winner"], given["reason"])
    return view.find()
