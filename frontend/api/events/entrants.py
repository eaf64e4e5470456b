"""An event's field, and what its staff do about it."""

from collections.abc import Callable, Collection
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from frontend.api.endpoints import Listing
from frontend.api.events import entrant_shapes as shapes
from frontend.api.events.access import ForOrganizers, ForReferees, InEvent, Right
from frontend.api.serializers import PlayerSerializer, Shape
from games.bots import LEVELS
from tournaments.events.actions.entrants import admissions, attendance, members, seeding
from tournaments.events.actions.setup import organizing
from tournaments.events.entries.selection import chosen_player
from tournaments.events.models import EntryInvitation
from tournaments.events.reads import entrants
from tournaments.events.reads.export import lists
from tournaments.events.reads.lineups import Lineup
from tournaments.events.reads.view import View
from tournaments.events.rights import require_organizer, require_referee
from tournaments.events.settings.terms import MOST_ENTRANTS
from tournaments.players.models import Player


class WhoSerializer(Shape):
    who = serializers.CharField(
        help_text='"@username" to invite an account, or a new guest\'s name.'
    )


class Entrants(ForOrganizers, Listing):
    """Those who have a place, best first, as in the event's JSON file."""

    serializer_class = shapes.EntrantSerializer

    def get_queryset(self) -> Any:
        return lists.entrants(View(self.event, self.viewer))

    @extend_schema(
        request=WhoSerializer,
        responses={201: shapes.LineupSerializer, 202: shapes.EntryInvitationSerializer},
    )
    def post(self, request: Request, event_id: str) -> Response:
        """Enters someone, whatever the event's limits. In a full one they go on the waitlist.

        Someone else's account or bot is only invited, and the reply is then 202.
        """
        team = admissions.add_entrant(self.actor, event_id, **self.given(WhoSerializer))
        if isinstance(team, EntryInvitation):
            return Response(shapes.EntryInvitationSerializer(team).data, 202)
        return Response(shapes.LineupSerializer(team).data, 201)


class RegistrationQuerySerializer(Shape):
    state = serializers.ChoiceField(list(entrants.STATES), required=False)


@extend_schema(parameters=[RegistrationQuerySerializer])
class Registrations(ForReferees, Listing):
    """For the staff: those who await approval, the field by seed, and then the waitlist."""

    read_scope = "read"
    serializer_class = shapes.RegistrationSerializer

    def get_queryset(self) -> Any:
        state = self.asked(RegistrationQuerySerializer).get("state")
        return entrants.Registrations(self.event).rows(state or "")


class EntrantIdsSerializer(Shape):
    entrants = serializers.ListField(
        child=serializers.IntegerField(), max_length=MOST_ENTRANTS, help_text="Their ids."
    )


def on_entrants(
    service: Callable[[Player, str, Collection[int]], list[Lineup]],
    require: Right,
    summary: str,
) -> Any:
    """The view for a service that takes several entrants at once."""

    class OnEntrants(InEvent):
        scope = "organize"
        right = staticmethod(require)
        serializer_class = EntrantIdsSerializer

        def post(self, request: Request, event_id: str) -> Response:
            changed = service(self.actor, event_id, self.given(EntrantIdsSerializer)["entrants"])
            return self.reply({"entrants": [team.id for team in changed]})

    OnEntrants.__doc__ = f"{summary}\n\nThe reply lists those for whom this changed anything."
    return OnEntrants.as_view()


approve = on_entrants(
    admissions.approve_entries, require_organizer, "Lets in those who asked to join."
)
decline = on_entrants(admissions.decline_entries, require_organizer, "Turns down those who asked.")
check_in = on_entrants(attendance.check_in_entries, require_referee, "Checks entrants in.")
undo_check_in = on_entrants(attendance.undo_check_in, require_referee, "Takes check-ins back.")
mark_present = on_entrants(
    attendance.mark_present, require_referee, "Draws those who were away again."
)


class SeedSerializer(Shape):
    seed = serializers.IntegerField(allow_null=True, help_text="Null leaves it to the rating.")


class Seed(ForOrganizers):
    @extend_schema(request=SeedSerializer, responses={204: None})
    def post(self, request: Request, event_id: str, entrant_id: int) -> Response:
        """Moves an entrant to a seed, and the others up or down."""
        seeding.seed_by_hand(self.actor, event_id, entrant_id, **self.given(SeedSerializer))
        return Response(status=204)


class SeedByRating(ForOrganizers):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, event_id: str) -> Response:
        """Forgets every seed that was set by hand."""
        seeding.seed_by_rating(self.actor, event_id)
        return Response(status=204)


class RenamingSerializer(Shape):
    name = serializers.CharField()


class EnteredPlayer(ForOrganizers):
    serializer_class = PlayerSerializer

    @extend_schema(request=RenamingSerializer)
    def patch(self, request: Request, event_id: str, player_id: int) -> Response:
        """Changes what a player is called in this event."""
        if changes := self.given(RenamingSerializer, partial=True):
            members.rename_entrant(self.actor, event_id, player_id, **changes)
        return self.reply(chosen_player(self.event, player_id)[1])


class HouseBotsSerializer(Shape):
    level = serializers.ChoiceField(LEVELS)
    count = serializers.IntegerField(help_text="Of entrants, which may be teams.")


class Bots(ForOrganizers):
    @extend_schema(request=HouseBotsSerializer, responses={204: None})
    def post(self, request: Request, event_id: str) -> Response:
        """Enters house bots."""
        organizing.add_bots(self.actor, event_id, **self.given(HouseBotsSerializer))
        return Response(status=204)


class FieldSizeSerializer(Shape):
    level = serializers.ChoiceField(LEVELS)
    size = serializers.IntegerField()


class FillWithBots(ForOrganizers):
    @extend_schema(request=FieldSizeSerializer, responses={204: None})
    def post(self, request: Request, event_id: str) -> Response:
        """Enters house bots until the field has this size."""
        admissions.fill_with_bots(self.actor, event_id, **self.given(FieldSizeSerializer))
        return Response(status=204)
