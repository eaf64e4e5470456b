"""What an organizer mends in the field: a double, a wrong address, someone who was left out."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from frontend.api.endpoints import Listing
from frontend.api.events.access import ForOrganizers, ForReferees
from frontend.api.events.entrant_shapes import LineupSerializer
from frontend.api.events.imports import PersonalLinkSerializer
from frontend.api.serializers import PlayerSerializer, Shape
from tournaments.events.actions.entrants import admissions, claim_letters, claims, doubles
from tournaments.events.entries import left_out


class OtherEntrySerializer(Shape):
    other = serializers.IntegerField(help_text="The player in the same person's other entry.")


@extend_schema(tags=["entrants"])
class Merge(ForOrganizers):
    serializer_class = PlayerSerializer

    @extend_schema(request=OtherEntrySerializer)
    def post(self, request: Request, event_id: str, player_id: int) -> Response:
        """Joins two entries of one person, unless both have played.

        The reply is the player who has the entry that stays.
        """
        other = self.given(OtherEntrySerializer)["other"]
        return self.reply(doubles.merge_entries(self.actor, event_id, player_id, other))


class LinkAddressSerializer(Shape):
    email = serializers.CharField(allow_blank=True, help_text="Empty removes it.")


@extend_schema(tags=["entrants"])
class Address(ForOrganizers):
    serializer_class = PersonalLinkSerializer

    @extend_schema(request=LinkAddressSerializer)
    def put(self, request: Request, event_id: str, player_id: int) -> Response:
        """Changes the address that a personal link is sent to.

        An unused link that can have gone to the old address is replaced.
        """
        email = self.given(LinkAddressSerializer)["email"]
        claim = claim_letters.change_address(self.actor, event_id, player_id, email)
        return self.reply(claims.place_of(claim))


class LeftOutSerializer(Shape):
    player = PlayerSerializer(source="as_entered")
    reason = serializers.CharField(help_text="`not-checked-in`, `no-place` or `not-approved`.")
    created_at = serializers.DateTimeField()


@extend_schema(tags=["entrants"])
class LeftOutList(ForReferees, Listing):
    """For the staff: those who had an entry, and got no place."""

    read_scope = "read"
    serializer_class = LeftOutSerializer

    def get_queryset(self) -> Any:
        return left_out.left_out_of(self.event)


@extend_schema(tags=["entrants"])
class LetIn(ForOrganizers):
    serializer_class = LineupSerializer

    @extend_schema(request=None)
    def post(self, request: Request, event_id: str, player_id: int) -> Response:
        """Lets someone who was left out back in, while the format takes late entries."""
        return self.reply(admissions.let_back_in(self.actor, event_id, player_id))
