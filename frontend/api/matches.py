"""Finding a table, and playing at it."""

from django.db.models import QuerySet
from django_filters import rest_framework as filters
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from frontend.api import match_shapes as shapes
from frontend.api.authentication import Caller
from frontend.api.endpoints import Endpoint, Listing
from frontend.api.errors import refuse
from frontend.api.filters import WholeNumberFilter, game_filter
from frontend.api.serializers import Shape
from frontend.throttling import count_bot_table
from games.refusal import Refusal
from games.registry import get_game
from tournaments.core import clock
from tournaments.matches import hosting, listings, lobby, play, rematches
from tournaments.matches.models import Match

_LISTS = {
    "waiting": listings.open_tables,
    "playing": listings.being_played,
    "finished": listings.lately_finished,
}


class MatchQuery(Shape):
    status = serializers.ChoiceField(list(_LISTS), default="playing")


class MatchFilter(filters.FilterSet):
    game = game_filter()
    seat_count = WholeNumberFilter()
    player = WholeNumberFilter("seats__player", help_text="Someone who has a seat.")

    class Meta:
        model = Match
        fields = ["kind"]


@extend_schema_view(get=extend_schema(parameters=[MatchQuery]))
class Matches(Listing):
    """The lobby's matches, the latest first: with an open seat, being played, or finished."""

    queryset = Match.objects.none()
    serializer_class = shapes.ListedMatchSerializer
    filterset_class = MatchFilter

    def get_queryset(self) -> QuerySet[Match]:
        return _LISTS[self.asked(MatchQuery)["status"]]()

    @extend_schema(request=shapes.NewMatchSerializer, responses={201: shapes.StateSerializer})
    def post(self, request: Request) -> Response:
        """Opens a casual table, with its seats in random order."""
        wanted = self.given(shapes.NewMatchSerializer)
        game = get_game(wanted["game"])
        if any(seat.startswith("bot:") for seat in wanted["seats"]):
            count_bot_table(request._request)
        match = lobby.open_casual_table(
            self.actor, game, wanted["seats"], wanted["options"], listed=wanted["listed"]
        )
        return Response(play.show_match(self.actor, match.pk), 201)


class AtTable(Endpoint):
    def follow(self, match_id: str) -> None:
        """The process that takes a player's requests keeps their match's timers."""
        if node := getattr(self.request, "scope", {}).get("state", {}).get("node"):
            node.follow_soon(match_id)


@AtTable.gets(shapes.StateSerializer)
def show_state(view: AtTable, match_id: str) -> Response:
    """The match as the caller may see it. This makes the caller's seat present.

    A token without the scope `play` only watches.
    """
    plays = isinstance(view.request.auth, Caller) and view.request.auth.has_scope("play")
    state = play.attend_match(view.viewer if plays else None, match_id)
    if state["seat"]:
        view.follow(match_id)
    return Response(state)


class SeatTakingSerializer(Shape):
    name = serializers.CharField(
        required=False, help_text="A new one for a guest. Nobody else at the table may have it."
    )
    team = serializers.IntegerField(
        required=False,
        min_value=1,
        help_text="In a team match, which team to join, or to move over to. Team 1 has seat 1.",
    )


@AtTable.posts(SeatTakingSerializer, shapes.StateSerializer)
def join(view: AtTable, match_id: str) -> Response:
    """Takes an open seat, or moves the caller to another team."""
    lobby.join_table(view.actor, match_id, **view.given())
    view.follow(match_id)
    return Response(play.show_match(view.actor, match_id))


@AtTable.posts(shapes.FillSerializer, shapes.StateSerializer)
def fill(view: AtTable, match_id: str) -> Response:
    """The host gives bots the open seats, and those of the players named in `replace`."""
    wanted, match = view.given(), Match.objects.get(pk=match_id)
    count_bot_table(view.request._request)
    hosting.fill_with_bots(view.actor, match, wanted["level"], wanted["replace"])
    view.follow(match_id)
    return Response(play.show_match(view.actor, match_id))


@AtTable.posts(shapes.ReopenSerializer, shapes.StateSerializer)
def reopen(view: AtTable, match_id: str) -> Response:
    """Before the start, the host frees the seat of a house bot or of an absent player."""
    player_id = view.given()["player"]
    hosting.reopen_seat(view.actor, Match.objects.get(pk=match_id), player_id)
    return Response(play.show_match(view.actor, match_id))


@Endpoint.gets(shapes.HostSerializer, read_scope="read")
def show_host(view: Endpoint, match_id: str) -> Response:
    """If the host of a waiting table stays away, whoever joined first takes over."""
    return Response({"is_host": hosting.is_host(view.actor, Match.objects.get(pk=match_id))})


# A move must be quick, and its answer names nobody.
@AtTable.posts(shapes.ActSerializer, shapes.AckSerializer, shows_match=False)
def act(view: AtTable, match_id: str) -> Response:
    """Makes a move. Every refusal is 409, and changes nothing."""
    try:
        ack = play.play_action(view.actor, match_id, view.request.data, clock.now_ms())
    except Refusal as refusal:
        return refuse(refusal, 409)
    view.follow(match_id)
    return Response(ack)


class Rematch(Endpoint):
    read_scope = "read"

    @extend_schema(responses={200: shapes.RematchSerializer, 204: None})
    def get(self, request: Request, match_id: str) -> Response:
        """The latest rematch, and what each player has answered. Only for those who played."""
        played = Match.objects.filter(seats__player=self.actor).get(pk=match_id)
        rematch = Match.objects.filter(rematch_of=played).first()
        if rematch is None:
            return Response(status=204)
        answers = rematches.answers_now(rematch).items()
        shown = [{"player": player, "answer": answer.value} for player, answer in answers]
        return Response({"id": rematch.pk, "status": rematch.status, "answers": shown})

    @extend_schema(request=None, responses={201: shapes.StateSerializer})
    def post(self, request: Request, match_id: str) -> Response:
        """Offers a rematch, or accepts the one on offer. It seats the caller and nobody else."""
        count_bot_table(request._request)
        match = rematches.open_rematch(self.actor, match_id)
        return Response(play.show_match(self.actor, match.pk), 201)


@Endpoint.posts()
def decline_rematch(view: Endpoint, match_id: str) -> None:
    """Says no to a rematch, or gives up the caller's seat at it, which withdraws an offer."""
    rematches.decline_rematch(view.actor, Match.objects.get(pk=match_id).pk)
