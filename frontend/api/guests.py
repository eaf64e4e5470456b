from rest_framework import serializers
from rest_framework.exceptions import Throttled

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


@Endpoint.posts(
    NewGuestSerializer, GuestSerializer, status=201, scope=None, authentication_classes=()
)
def create(view: Endpoint) -> dict[str, object]:
    """Makes a player without an account, and the token that plays as them."""
    name = view.given()["name"]
    try:
        count_guest(view.request)
    except Refusal as refusal:
        raise Throttled(60, refusal.message, refusal.code) from None
    guest = create_guest(name)
    token = issue_token(guest, scopes=[Scope.PLAY, Scope.ACCOUNT])  # They have no other key.
    return {"token": token, "player": guest}
