from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.exceptions import Throttled
from rest_framework.request import Request
from rest_framework.response import Response

from frontend.api.endpoints import Endpoint
from frontend.api.serializers import PlayerSerializer, Shape, example
from frontend.throttling import count_guest
from games.refusal import Refusal
from tournaments.players.guests import create_guest
from tournaments.players.models import Scope
from tournaments.players.tokens import issue_token


@example(name="Ana")
class NewGuestSerializer(Shape):
    name = serializers.CharField()


class GuestSerializer(Shape):
    token = serializers.CharField()
    player = PlayerSerializer()


class Guests(Endpoint):
    authentication_classes = ()
    scope = None
    serializer_class = GuestSerializer

    @extend_schema(request=NewGuestSerializer, responses={201: GuestSerializer})
    def post(self, request: Request) -> Response:
        """Makes a player without an account, and the token that plays as them."""
        name = self.given(NewGuestSerializer)["name"]
        try:
            count_guest(request)
        except Refusal as refusal:
            raise Throttled(60, refusal.message, refusal.code) from None
        guest = create_guest(name)
        token = issue_token(guest, scopes=[Scope.PLAY, Scope.ACCOUNT])  # They have no other key.
        return self.reply({"token": token, "player": guest}, 201)
