"""What moderators do about a player."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from frontend.api.endpoints import Listing
from frontend.api.fair_play import shapes
from frontend.api.fair_play.access import ForModerators
from frontend.api.match_shapes import MatchSerializer
from frontend.api.serializers import ReasonSerializer
from tournaments.fair_play import bans, names, voiding
from tournaments.matches.models import Match
from tournaments.players.models import Player


class Bans(ForModerators, Listing):
    """Those who are banned from the site or suspended, the latest first."""

    serializer_class = shapes.FairPlayBanSerializer

    def get_queryset(self) -> QuerySet[Player]:
        return bans.bans_for(self.actor)


class OfPlayer(ForModerators):
    def bind(self, service: Callable[..., Any]) -> Callable[..., Any]:
        return partial(service, self.actor, self.accused().pk)


class Suspend(ForModerators):
    @extend_schema(request=shapes.NewSuspensionSerializer, responses={204: None})
    def post(self, request: Request, player_id: int) -> Response:
        """Keeps a player off the site for some days, and upholds the open reports about them."""
        accused, given = self.accused(), self.given(shapes.NewSuspensionSerializer)
        with transaction.atomic():
            if given["matches"]:
                voiding.void_matches(self.actor, accused.pk, given["matches"], given["reason"])
            bans.suspend_player(self.actor, accused.pk, given["days"], given["reason"])
        return Response(status=204)


class Ban(ForModerators):
    @extend_schema(request=shapes.NewBanSerializer, responses={204: None})
    def post(self, request: Request, player_id: int) -> Response:
        """Bans a player, takes down what only they ran, and upholds the open reports about them."""
        accused, given = self.accused(), self.given(shapes.NewBanSerializer)
        with transaction.atomic():
            if given["matches"]:
                voiding.void_matches(self.actor, accused.pk, given["matches"], given["reason"])
            bans.ban_from_site(self.actor, accused.pk, given["reason"])
        return Response(status=204)


class Names(ForModerators, Listing):
    """The names that a player goes by."""

    serializer_class = shapes.KnownNameSerializer

    def get_queryset(self) -> Any:
        return names.names_of(self.actor, self.accused())


class Rename(ForModerators):
    serializer_class = shapes.NewNameSerializer

    @extend_schema(request=shapes.NameReplacementSerializer)
    def post(self, request: Request, player_id: int) -> Response:
        """Replaces names of a player wherever they stand. Nobody can take them again."""
        accused, given = self.accused(), self.given(shapes.NameReplacementSerializer)
        chosen = given.pop("names", [accused.own_name])
        return self.reply({"name": names.replace_names(self.actor, accused.pk, chosen, **given)})


class Matches(ForModerators, Listing):
    """A player's ended matches in events and ranked play, private ones too, the latest first."""

    serializer_class = MatchSerializer

    def get_queryset(self) -> QuerySet[Match]:
        return voiding.competitive_matches(self.accused())


warn = OfPlayer.calling(bans.warn_player, "Gives a player a warning.", ReasonSerializer)
unban = OfPlayer.calling(
    bans.lift_ban, "Lifts a ban, or ends a suspension. Voided matches stay void.", ReasonSerializer
)
unrename = OfPlayer.calling(
    names.undo_replacement, "Undoes the latest replacement of a player's names.", ReasonSerializer
)
void = OfPlayer.calling(
    voiding.void_matches,
    "Strikes out matches of a player, all or none, and refunds the others' ratings.",
    shapes.FairPlayVoidSerializer,
)
unvoid = OfPlayer.calling(
    voiding.undo_void,
    "Undoes the void of a player's match in an event.",
    shapes.FairPlayUnvoidSerializer,
)
