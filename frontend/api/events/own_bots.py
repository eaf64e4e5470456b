"""An owner enters their bot accounts, so that a bot's program need only play."""

from typing import Any

from rest_framework import serializers

from frontend.api.events.access import InEvent
from frontend.api.serializers import PlayerSerializer, Shape
from tournaments.events.actions.entrants.bot_entries import act_for_bot, bot_entries


class OwnBotEntrySerializer(Shape):
    bot = PlayerSerializer()
    entrant = serializers.IntegerField(source="entry.pk", allow_null=True, help_text="If it is in.")


@InEvent.lists(OwnBotEntrySerializer, read_scope="read", tag="entering")
def list_own_bots(view: InEvent, event_id: str) -> Any:
    """The caller's bot accounts, and which of them are in the event."""
    return bot_entries(view.actor, view.event)


def for_bot(step: str, summary: str) -> Any:
    """The view for one of the steps of `act_for_bot`."""

    def act(view: InEvent, event_id: str, bot_id: int) -> None:
        act_for_bot(view.actor, event_id, bot_id, step, codes=view.codes)

    act.__doc__ = summary
    return InEvent.posts(tag="entering")(act)


join = for_bot("join", "Enters one of the caller's bots.")
check_in = for_bot("check-in", "Checks one of the caller's bots in.")
come_back = for_bot("return", "Puts one of the caller's bots back into the draws.")
withdraw = for_bot("withdraw", "Withdraws one of the caller's bots.")
