"""The decisions about who is in the field: withdrawing, bringing back and substituting."""

from inspect import getdoc
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from frontend.api.events import entrant_shapes as shapes
from frontend.api.events.access import ForOrganizers
from frontend.api.events.deciding import Decides
from frontend.api.events.decision_shapes import OptionalConsentSerializer, consent_in
from frontend.api.events.entrants import WhoSerializer
from frontend.api.events.staff_actions import CHANGED, EntrantIdsSerializer
from frontend.api.serializers import PlayerSerializer
from tournaments.events.actions.entrants import attendance, members
from tournaments.events.decisions.change import Change
from tournaments.events.decisions.reinstatements import Reinstatement
from tournaments.events.decisions.substitutions import Substitution
from tournaments.events.decisions.withdrawals import Withdrawal
from tournaments.events.models import EntryInvitation
from tournaments.events.reads.lineups import Lineup
from tournaments.events.staff_actions import Action


class ChosenEntrantsSerializer(EntrantIdsSerializer, OptionalConsentSerializer):
    pass


@extend_schema(tags=["entrants"])
class DecidesOnEntrants(ForOrganizers, Decides):
    """Before the first draw it is only a change to the list, which `service` knows."""

    body, serializer_class, status = ChosenEntrantsSerializer, EntrantIdsSerializer, 200
    service: Action[..., list[Lineup]]
    kind: type[Withdrawal | Reinstatement]

    def change(self, given: dict[str, Any]) -> Change:
        return self.kind(tuple(sorted(given["entry_ids"])))

    def decide(self, given: dict[str, Any]) -> Any:
        teams = self.service(self.actor, self.event.pk, given["entry_ids"], consent_in(given))
        return CHANGED.find(self, teams)


class Withdraw(DecidesOnEntrants):
    service, kind = attendance.withdraw_entries, Withdrawal
    __doc__ = f"{getdoc(service)}\n\n{CHANGED.note}"


class Reinstate(DecidesOnEntrants):
    service, kind = attendance.reinstate_entries, Reinstatement
    __doc__ = f"{getdoc(service)}\n\n{CHANGED.note}"


class SubstitutionSerializer(WhoSerializer, OptionalConsentSerializer):
    pass


@extend_schema(tags=["entrants"])
class Substitute(ForOrganizers, Decides):
    body = SubstitutionSerializer
    serializer_class = PlayerSerializer

    def change(self, given: dict[str, Any]) -> Change:
        return Substitution(self.kwargs["player_id"], given["who"])

    @extend_schema(responses={200: PlayerSerializer, 202: shapes.EntryInvitationSerializer})
    def post(self, request: Request, **path: Any) -> Response:
        """Hands a player's place and points to another, who may be named from the waitlist.

        An account that has not asked for a place is only invited, and the reply is then 202.
        """
        given = self.given()
        found = members.substitute_player(
            self.actor, self.event.pk, path["player_id"], given["who"], consent_in(given)
        )
        if isinstance(found, EntryInvitation):
            return Response(shapes.EntryInvitationSerializer(found).data, 202)
        return self.reply(found)
