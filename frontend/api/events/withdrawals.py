"""The decisions about who is in the field: withdrawing, bringing back and substituting."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from frontend.api.events import entrant_shapes as shapes
from frontend.api.events.access import ForOrganizers
from frontend.api.events.deciding import Decides
from frontend.api.events.decision_shapes import OptionalConsentSerializer, consent_in
from frontend.api.events.entrants import EntrantIdsSerializer, WhoSerializer
from frontend.api.serializers import PlayerSerializer
from tournaments.events.actions.entrants import attendance, members
from tournaments.events.decisions.change import Change
from tournaments.events.decisions.reinstatements import Reinstatement
from tournaments.events.decisions.substitutions import Substitution
from tournaments.events.decisions.withdrawals import Withdrawal
from tournaments.events.models import EntryInvitation


class ChosenEntrantsSerializer(EntrantIdsSerializer, OptionalConsentSerializer):
    pass


@extend_schema(tags=["entrants"])
class Withdraw(ForOrganizers, Decides):
    body = ChosenEntrantsSerializer
    serializer_class = EntrantIdsSerializer

    def change(self, given: dict[str, Any]) -> Change:
        return Withdrawal(tuple(sorted(given["entrants"])))

    @extend_schema(request=body)
    def post(self, request: Request, event_id: str) -> Response:
        """Withdraws entrants, or bots.

        The reply lists those for whom this changed anything.
        """
        given = self.given(self.body)
        teams = attendance.withdraw_entries(
            self.actor, event_id, given["entrants"], consent_in(given)
        )
        return self.reply({"entrants": [team.id for team in teams]})


@extend_schema(tags=["entrants"])
class Reinstate(ForOrganizers, Decides):
    body = ChosenEntrantsSerializer
    serializer_class = EntrantIdsSerializer

    def change(self, given: dict[str, Any]) -> Change:
        return Reinstatement(tuple(sorted(given["entrants"])))

    @extend_schema(request=body)
    def post(self, request: Request, event_id: str) -> Response:
        """Brings back those who were withdrawn.

        The reply lists those for whom this changed anything.
        """
        given = self.given(self.body)
        teams = attendance.reinstate_entries(
            self.actor, event_id, given["entrants"], consent_in(given)
        )
        return self.reply({"entrants": [team.id for team in teams]})


class SubstitutionSerializer(WhoSerializer, OptionalConsentSerializer):
    pass


@extend_schema(tags=["entrants"])
class Substitute(ForOrganizers, Decides):
    body = SubstitutionSerializer
    serializer_class = PlayerSerializer

    def change(self, given: dict[str, Any]) -> Change:
        return Substitution(self.kwargs["player_id"], given["who"])

    @extend_schema(
        request=body,
        responses={200: PlayerSerializer, 202: shapes.EntryInvitationSerializer},
    )
    def post(self, request: Request, event_id: str, player_id: int) -> Response:
        """Hands a player's place and points to another, who may be named from the waitlist.

        An account that has not asked for a place is only invited, and the reply is then 202.
        """
        given = self.given(self.body)
        found = members.substitute_player(
            self.actor, event_id, player_id, given["who"], consent_in(given)
        )
        if isinstance(found, EntryInvitation):
            return Response(shapes.EntryInvitationSerializer(found).data, 202)
        return self.reply(found)
