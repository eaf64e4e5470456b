"""Taking one's data away, and what cannot be undone."""

from typing import cast

from allauth.account.internal.flows.reauthentication import is_reauthentication_required
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import PermissionDenied
from rest_framework.request import Request
from rest_framework.response import Response

from frontend.account_export import everything_about
from frontend.api.authentication import Caller
from frontend.api.endpoints import Endpoint
from tournaments.players.bot_accounts import owned_bot, retire_bot


class Export(Endpoint):
    read_scope = "account"

    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request) -> Response:
        """All that the site holds about the caller, with their email addresses."""
        return Response(everything_about(self.actor))


class OwnBot(Endpoint):
    scope = "account"

    @extend_schema(request=None, responses={204: None})
    def delete(self, request: Request, bot_id: int) -> Response:
        """Retires one of the caller's bots for good. Its matches stay, and its name is free."""
        bot = owned_bot(self.actor, bot_id)
        # The page asks for the password. A token was made with it, but a session may be old.
        is_browser = cast(Caller, request.auth).token is None
        if is_browser and is_reauthentication_required(request._request, app=""):
            raise PermissionDenied("Retire it at /accounts/bots/.", "password_needed")
        retire_bot(self.actor, bot.pk)
        return Response(status=204)
