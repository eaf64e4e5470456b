"""The moderators' lists of reports and decisions. None holds the caller's own cases."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django_filters import rest_framework as filters
from rest_framework.request import Request
from rest_framework.response import Response

from frontend.api.endpoints import Listing
from frontend.api.fair_play import shapes
from frontend.api.fair_play.access import ForModerators
from frontend.api.filters import WholeNumberFilter
from tournaments.fair_play import moderators, reaction_times, reports
from tournaments.fair_play.models import Decision, Report
from tournaments.matches.replays import ended_match


class ReportFilter(filters.FilterSet):
    accused = WholeNumberFilter()

    class Meta:
        model = Report
        fields = ["status", "reason", "kind"]


class DecisionFilter(filters.FilterSet):
    player = WholeNumberFilter()

    class Meta:
        model = Decision
        fields = ["action", "kind"]


class Reports(ForModerators, Listing):
    """Reports, the oldest first. Those with the status `open` wait for a moderator."""

    queryset = Report.objects.none()
    serializer_class = shapes.FairPlayReportSerializer
    filterset_class = ReportFilter

    def get_queryset(self) -> QuerySet[Report]:
        return reports.reports_for(self.actor)


class OfReport(ForModerators):
    def report(self) -> Report:
        """Not even a moderator learns who reported them."""
        return get_object_or_404(reports.reports_for(self.actor), pk=self.kwargs["report_id"])

    def bind(self, service: Callable[..., Any]) -> Callable[..., Any]:
        return partial(service, self.actor, self.report().pk)


class OneReport(OfReport):
    serializer_class = shapes.FairPlayReportSerializer

    def get(self, request: Request, report_id: int) -> Response:
        """A report."""
        return self.reply(self.report())


class ReactionTimes(ForModerators, Listing):
    """How long each move of an ended match took. It is a hint, and proves nothing."""

    serializer_class = shapes.FairPlayReactionSerializer

    def get_queryset(self) -> Any:
        match = ended_match(self.kwargs["match_id"])
        moderators.require_impartial(self.actor, match)
        return reaction_times.read_reactions(match.pk)


class Decisions(ForModerators, Listing):
    """The moderators' log, the latest first."""

    queryset = Decision.objects.none()
    serializer_class = shapes.FairPlayDecisionSerializer
    filterset_class = DecisionFilter

    def get_queryset(self) -> QuerySet[Decision]:
        return moderators.read_log(self.actor)


dismiss = OfReport.calling(
    reports.dismiss_report,
    "Closes a report with no action, and tells its reporter.",
    shapes.FairPlayDismissalSerializer,
)
uphold = OfReport.calling(
    reports.uphold_report,
    "Closes a report as dealt with, and thanks its reporter.",
    shapes.FairPlayDismissalSerializer,
)
