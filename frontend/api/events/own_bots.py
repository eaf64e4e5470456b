"""An owner enters their bot accounts, so that a bot's program need only play."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from frontend.api.endpoints import Listing
from frontend.api.events.access import InEvent
from frontend.api.serializers import PlayerSerializer, Shape
from tournaments.events.actions.entrants.bot_entries import act_for_bot, bot_entries


class OwnBotEntrySerializer(Shape):
    bot = PlayerSerializer()
    entrant = serializers.IntegerField(source="entry.pk", allow_null=True, help_text="If it is in.")


@extend_schema(tags=["entering"])
class OwnBots(InEvent, Listing):
    """The caller's bot accounts, and which of them are in the event."""

    read_scope = "read"
    serializer_class = OwnBotEntrySerializer

    def get_queryset(self) -> Any:
        return bot_entries(self.actor, self.event)


def for_bot(step: str, summary: str) -> Any:
    """The view for one of the steps of `act_for_bot`."""

    class ForBot(InEvent):
        __doc__ = summary

        @extend_schema(request=None, responses={204: None}, tags=["entering"])
        def post(self, request: Request, event_id: str, bot_id: int) -> Response:
            act_for_bot(self.actor, event_id, bot_id, step, codes=self.codes)
            return Response(status=204)

    return ForBot.as_view()


join = for_bot("join", "Enters one of the caller's bots.")
check_in = for_bot("check-in", "Checks one of the caller's bots in.")
come_back = for_bot("return", "Puts one of the caller's bots back into the draws.")
withdraw = for_bot("withdraw", "Withdraws one of the caller's bots.")
