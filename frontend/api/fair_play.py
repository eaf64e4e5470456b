"""Players' reports, and what moderators do about them."""

from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django_filters import rest_framework as filters
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from frontend.api.endpoints import Endpoint, Listing
from frontend.api.filters import WholeNumberFilter
from frontend.api.match_shapes import MatchSerializer
from frontend.api.serializers import PlayerSerializer, ReasonSerializer, Shape
from tournaments.fair_play import bans, moderators, reaction_times, reports, voiding
from tournaments.fair_play.models import Decision, Report
from tournaments.matches.listings import with_players
from tournaments.matches.models import Match
from tournaments.matches.replays import ended_match
from tournaments.players.models import Player


class NewFairPlayReportSerializer(Shape):
    accused = serializers.IntegerField()
    reason = serializers.ChoiceField(Report.Reason.values)
    comment = serializers.CharField(default="", allow_blank=True)


class FairPlayReportSerializer(Shape):
    id = serializers.IntegerField()
    match = serializers.CharField(source="match_id")
    reporter = PlayerSerializer()
    accused = PlayerSerializer()
    reason = serializers.ChoiceField(Report.Reason.values)
    comment = serializers.CharField()
    status = serializers.ChoiceField(Report.Status.values)
    created_at = serializers.DateTimeField()


class FairPlayDismissalSerializer(Shape):
    reason = serializers.CharField(default="", allow_blank=True)


class FairPlayVoidSerializer(ReasonSerializer):
    matches = serializers.ListField(child=serializers.CharField(), min_length=1, max_length=200)


class FairPlayBanSerializer(Shape):
    player = PlayerSerializer(source="*")
    reason = serializers.CharField(source="ban_reason")
    banned_at = serializers.DateTimeField()


class FairPlayDecisionSerializer(Shape):
    id = serializers.IntegerField()
    moderator = PlayerSerializer()
    action = serializers.ChoiceField(Decision.Action.values)
    player = PlayerSerializer()
    match = serializers.CharField(source="match_id", allow_null=True)
    reason = serializers.CharField()
    created_at = serializers.DateTimeField()


class FairPlayReactionSerializer(Shape):
    seq = serializers.IntegerField()
    seat = serializers.IntegerField()
    action = serializers.DictField()
    reaction_ms = serializers.IntegerField()
    lag_ms = serializers.IntegerField()
    is_forced = serializers.BooleanField()
    is_fast = serializers.BooleanField()


class ReportFilter(filters.FilterSet):
    accused = WholeNumberFilter()

    class Meta:
        model = Report
        fields = ["status", "reason"]


class DecisionFilter(filters.FilterSet):
    player = WholeNumberFilter()

    class Meta:
        model = Decision
        fields = ["action"]


class OwnReports(Listing):
    """The reports that the caller has made about a match."""

    read_scope = "read"
    serializer_class = FairPlayReportSerializer

    def get_queryset(self) -> QuerySet[Report]:
        made = self.actor.reports_made.filter(match=self._match())
        return made.select_related("accused").order_by("pk")

    @extend_schema(request=NewFairPlayReportSerializer, responses={201: FairPlayReportSerializer})
    def post(self, request: Request, match_id: str) -> Response:
        """Reports another player of an ended match to the moderators."""
        match, given = self._match(), self.given(NewFairPlayReportSerializer)
        return self.reply(
            reports.report_player(self.actor, match, given.pop("accused"), **given), 201
        )

    def _match(self) -> Match:
        return get_object_or_404(with_players(Match.objects.all()), pk=self.kwargs["match_id"])


class ForModerators(Endpoint):
    scope = read_scope = "moderate"

    def check_permissions(self, request: Request) -> None:
        super().check_permissions(request)
        moderators.require_moderator(self.actor)

    def reports(self) -> QuerySet[Report]:
        """Not even a moderator learns who reported them."""
        of_others = Report.objects.exclude(accused=self.actor)
        return of_others.select_related("reporter", "accused").order_by("pk")

    def accused(self) -> Player:
        return get_object_or_404(
            Player.objects.exclude(pk=self.actor.pk), pk=self.kwargs["player_id"]
        )


class Reports(ForModerators, Listing):
    """Reports, the oldest first. Those with the status `open` wait for a moderator."""

    queryset = Report.objects.none()
    serializer_class = FairPlayReportSerializer
    filterset_class = ReportFilter

    def get_queryset(self) -> QuerySet[Report]:
        return self.reports()


class OneReport(ForModerators):
    serializer_class = FairPlayReportSerializer

    def get(self, request: Request, report_id: int) -> Response:
        """A report."""
        return self.reply(get_object_or_404(self.reports(), pk=report_id))


class Dismiss(ForModerators):
    @extend_schema(request=FairPlayDismissalSerializer, responses={204: None})
    def post(self, request: Request, report_id: int) -> Response:
        """Closes a report with no action, and tells its reporter."""
        report = get_object_or_404(self.reports(), pk=report_id)
        reports.dismiss_report(self.actor, report.pk, **self.given(FairPlayDismissalSerializer))
        return Response(status=204)


class Bans(ForModerators, Listing):
    """Those who are banned from the site, the latest first."""

    serializer_class = FairPlayBanSerializer

    def get_queryset(self) -> QuerySet[Player]:
        return bans.banned_players()


class Ban(ForModerators):
    @extend_schema(request=ReasonSerializer, responses={204: None})
    def post(self, request: Request, player_id: int) -> Response:
        """Bans a player from the site, and upholds the open reports about them."""
        bans.ban_from_site(self.actor, self.accused().pk, **self.given(ReasonSerializer))
        return Response(status=204)


class Unban(ForModerators):
    @extend_schema(request=ReasonSerializer, responses={204: None})
    def post(self, request: Request, player_id: int) -> Response:
        """Lifts a ban. Voided matches stay void."""
        bans.lift_ban(self.actor, self.accused().pk, **self.given(ReasonSerializer))
        return Response(status=204)


class RatedMatches(ForModerators, Listing):
    """The matches that count for a player or were voided, private ones too, the latest first."""

    serializer_class = MatchSerializer

    def get_queryset(self) -> QuerySet[Match]:
        return voiding.rated_matches(self.accused())


class Void(ForModerators):
    @extend_schema(request=FairPlayVoidSerializer, responses={204: None})
    def post(self, request: Request, player_id: int) -> Response:
        """Strikes out matches of a player, all or none, and refunds the others' ratings."""
        accused, given = self.accused(), self.given(FairPlayVoidSerializer)
        voiding.void_matches(self.actor, accused.pk, given["matches"], given["reason"])
        return Response(status=204)


class ReactionTimes(ForModerators, Listing):
    """How long each move of an ended match took. It is a hint, and proves nothing."""

    serializer_class = FairPlayReactionSerializer

    def get_queryset(self) -> Any:
        return reaction_times.read_reactions(ended_match(self.kwargs["match_id"]).pk)


class Decisions(ForModerators, Listing):
    """The moderators' log, the latest first."""

    queryset = Decision.objects.none()
    serializer_class = FairPlayDecisionSerializer
    filterset_class = DecisionFilter

    def get_queryset(self) -> QuerySet[Decision]:
        return moderators.read_log()
