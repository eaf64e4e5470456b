"""Reporting, and what the moderators have decided about the caller."""

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from frontend.api.endpoints import Endpoint, Listing
from frontend.api.fair_play import shapes
from frontend.route_access import publication_in_sight
from tournaments import visibility
from tournaments.fair_play import news, reports
from tournaments.fair_play.models import Decision, Report
from tournaments.matches.listings import with_players
from tournaments.matches.models import Match


class OwnReports(Listing):
    """The reports that the caller has made about a match."""

    read_scope = "read"
    serializer_class = shapes.FairPlayReportSerializer

    def get_queryset(self) -> QuerySet[Report]:
        made = self.actor.reports_made.filter(match=self._match())
        return made.select_related("accused").order_by("pk")

    @extend_schema(
        request=shapes.NewFairPlayReportSerializer, responses={201: shapes.FairPlayReportSerializer}
    )
    def post(self, request: Request, match_id: str) -> Response:
        """Reports another player of an ended match to the moderators."""
        match, given = self._match(), self.given(shapes.NewFairPlayReportSerializer)
        return self.reply(
            reports.report_player(self.actor, match, given.pop("accused"), **given), 201
        )

    def _match(self) -> Match:
        return get_object_or_404(with_players(Match.objects.all()), pk=self.kwargs["match_id"])


@Endpoint.posts(
    shapes.NewPageReportSerializer, shapes.FairPlayReportSerializer, status=201, tag="moderation"
)
def report_player(view: Endpoint, player_id: int) -> Report:
    """Reports a player's name or page to the moderators."""
    player = get_object_or_404(visibility.players_named_to(view.actor), pk=player_id)
    return reports.report_page(view.actor, player, **view.given())


@extend_schema(tags=["moderation"])
@shapes.names_a_publication
class ReportPublication(Endpoint):
    serializer_class = shapes.FairPlayReportSerializer

    @extend_schema(request=shapes.NewPageReportSerializer, responses={201: serializer_class})
    def post(self, request: Request, kind: str, public_key: str) -> Response:
        """Reports an event, an organization, a ladder or a circuit to the moderators."""
        found = publication_in_sight(request._request, self.actor, kind, public_key)
        given = self.given(shapes.NewPageReportSerializer)
        return self.reply(reports.report_page(self.actor, found, **given), 201)


@Endpoint.lists(shapes.OwnDecisionSerializer, read_scope="read")
def list_own_record(view: Endpoint) -> QuerySet[Decision]:
    """What moderators have decided about the caller, their bots and what they help to run."""
    return news.decisions_about(view.actor)
