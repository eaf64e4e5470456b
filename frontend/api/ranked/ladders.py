"""Challenge ladders, the places on them and invitations to them. Every ladder is public."""

from dataclasses import fields
from functools import cached_property
from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django_filters import rest_framework as filters
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from frontend.api.endpoints import Endpoint, Listing
from frontend.api.filters import WholeNumberFilter, game_filter
from frontend.api.ranked import ladder_shapes as shapes
from frontend.api.serializers import ReasonSerializer
from games.registry import get_game
from tournaments.ranked.ladders import invitations, joining, listings, organizing, vacations
from tournaments.ranked.ladders.board import rows_of
from tournaments.ranked.ladders.changes import own_rung
from tournaments.ranked.ladders.eligibility import Situation
from tournaments.ranked.ladders.terms import Terms
from tournaments.ranked.models import Ladder, LadderInvitation, Move


class LadderFilter(filters.FilterSet):
    game = game_filter()
    organization = filters.CharFilter("organization__slug")
    is_open = filters.BooleanFilter("closed_at", "isnull")


class MoveFilter(filters.FilterSet):
    player = WholeNumberFilter()

    class Meta:
        model = Move
        fields = ["kind"]


class OnLadder(Endpoint):
    serializer_class: Any = shapes.LadderSerializer

    @cached_property
    def ladder(self) -> Ladder:
        return get_object_or_404(Ladder, pk=self.kwargs["ladder_id"])

    def described(self, ladder_id: str) -> Ladder:
        return get_object_or_404(listings.described(self.viewer), pk=ladder_id)

    def answer(self, result: object) -> Ladder:
        return self.described(self.kwargs["ladder_id"])


class RunsLadder(OnLadder):
    scope = "organize"


class Ladders(RunsLadder, Listing):
    """The ladders: open ones first, and of those the caller's."""

    queryset = Ladder.objects.none()
    filterset_class = LadderFilter

    def get_queryset(self) -> QuerySet[Ladder]:
        return listings.ladders(self.viewer)

    @extend_schema(request=shapes.NewLadderSerializer, responses={201: shapes.LadderSerializer})
    def post(self, request: Request) -> Response:
        """Makes a ladder."""
        given = self.given(shapes.NewLadderSerializer)
        slug, game = given.pop("organization"), get_game(given.pop("game"))
        made = organizing.create_ladder(self.actor, slug, game, Terms(**given))
        return self.reply(self.described(made.pk), 201)


class OneLadder(RunsLadder):
    def get(self, request: Request, ladder_id: str) -> Response:
        """A ladder's rules, and the caller's place on it."""
        return self.reply(self.described(ladder_id))

    @extend_schema(request=shapes.LadderTermsSerializer)
    def patch(self, request: Request, ladder_id: str) -> Response:
        """Changes a ladder's rules. Deadlines and vacations that are running keep their ends."""
        stored = {term.name: getattr(self.ladder, term.name) for term in fields(Terms)}
        given = self.given(shapes.LadderTermsSerializer, partial=True)
        given["options"] = stored["options"] | given.get("options", {})
        organizing.edit_ladder(self.actor, ladder_id, Terms(**stored | given))
        return self.reply(self.described(ladder_id))


class Vacation(OnLadder):
    read_scope = "read"
    serializer_class = shapes.LadderVacationSerializer

    def get(self, request: Request, ladder_id: str) -> Response:
        """The caller's vacation, and the days that they have left."""
        me, ladder = self.actor, self.ladder
        own_rung(me, ladder)
        away_until = Situation(ladder).away_until.get(me.pk)
        return self.reply({"away_until": away_until, "days_left": vacations.days_left(me, ladder)})

    @extend_schema(request=shapes.NewLadderVacationSerializer)
    def post(self, request: Request, ladder_id: str) -> Response:
        """Starts a vacation, in which the caller neither challenges nor is challenged."""
        days = self.given(shapes.NewLadderVacationSerializer)["days"]
        vacations.start_vacation(self.actor, ladder_id, days)
        return self.get(request, ladder_id)

    def delete(self, request: Request, ladder_id: str) -> Response:
        """Ends the caller's vacation early."""
        vacations.end_vacation(self.actor, ladder_id)
        return Response(status=204)


class Rungs(RunsLadder, Listing):
    """The players from the top down, and whom the caller may challenge."""

    serializer_class = shapes.RungSerializer

    def get_queryset(self) -> Any:
        return rows_of(Situation(self.ladder), self.viewer)

    @extend_schema(request=shapes.NewRungSerializer, responses={204: None})
    def post(self, request: Request, ladder_id: str) -> Response:
        """Invites a player, who starts at the bottom once they join the ladder."""
        organizing.invite_player(self.actor, ladder_id, **self.given(shapes.NewRungSerializer))
        return Response(status=204)


@OnLadder.lists(shapes.LadderMoveSerializer, MoveFilter, Move)
def list_moves(view: OnLadder, ladder_id: str) -> QuerySet[Move]:
    """Every change of place, the latest first."""
    return view.ladder.moves.select_related("player").order_by("-pk")


@OnLadder.lists(shapes.LadderInvitationSerializer, read_scope="read")
def list_invitations(view: OnLadder, ladder_id: str) -> QuerySet[LadderInvitation]:
    """For the organizers: who has been invited and has not accepted."""
    organizing.require_organizer(view.actor, view.ladder)
    return invitations.invitations_to(view.ladder)


@Endpoint.lists(shapes.LadderInvitationSerializer, read_scope="read")
def list_own_invitations(view: Endpoint) -> QuerySet[LadderInvitation]:
    """The invitations to ladders that the caller can answer."""
    return invitations.open_invitations().filter(player=view.actor)


join = OnLadder.calling(
    joining.join_ladder,
    "Takes the bottom place. This also accepts an invitation. Twice is as once.",
    shapes.LadderJoinSerializer,
    shows=shapes.LadderSerializer,
)
leave = OnLadder.calling(
    joining.leave_ladder,
    "Gives up the caller's place, and ends their open challenges.",
    shows=shapes.LadderSerializer,
)
close = RunsLadder.calling(
    organizing.close_ladder,
    "Closes a ladder for good, and calls off its open challenges.",
    shows=shapes.LadderSerializer,
)
move_player = RunsLadder.calling(
    organizing.move_player,
    "Puts a player in another place. Those in between shift by one.",
    shapes.RungPlacingSerializer,
)
remove_player = RunsLadder.calling(
    organizing.remove_player,
    "Takes a player off. They need an invitation to come back.",
    ReasonSerializer,
)
withdraw_invitation = RunsLadder.calling(
    organizing.withdraw_invitation,
    "Takes back an invitation to a ladder that has no answer yet.",
    method="delete",
)
decline = OnLadder.calling(invitations.decline_invitation, "Declines the caller's invitation.")
