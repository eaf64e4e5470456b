"""The moderators' lists of reports and decisions. None holds the caller's own cases."""

from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django_filters import rest_framework as filters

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


@ForModerators.lists(shapes.FairPlayReportSerializer, ReportFilter, Report)
def list_reports(view: ForModerators) -> QuerySet[Report]:
    """Reports, the oldest first. Those with the status `open` wait for a moderator."""
    return reports.reports_for(view.actor)


class OfReport(ForModerators):
    def report(self) -> Report:
        """Not even a moderator learns who reported them."""
        return get_object_or_404(reports.reports_for(self.actor), pk=self.kwargs["report_id"])

    def subjects(self) -> list[object]:
        return [self.report().pk]


@OfReport.gets(shapes.FairPlayReportSerializer)
def show_report(view: OfReport, report_id: int) -> Report:
    """A report."""
    return view.report()


@ForModerators.lists(shapes.FairPlayReactionSerializer)
def list_reaction_times(view: ForModerators, match_id: str) -> Any:
    """How long each move of an ended match took. It is a hint, and proves nothing."""
    match = ended_match(match_id)
    moderators.require_impartial(view.actor, match)
    return reaction_times.read_reactions(match.pk)


@ForModerators.lists(shapes.FairPlayDecisionSerializer, DecisionFilter, Decision)
def list_decisions(view: ForModerators) -> QuerySet[Decision]:
    """The moderators' log, the latest first."""
    return moderators.read_log(view.actor)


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
