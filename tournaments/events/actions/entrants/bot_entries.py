"""What an owner does about an event for a bot account, so that its program need only play."""

from collections.abc import Collection
from dataclasses import dataclass

from games.refusal import Refusal
from tournaments.events.actions.entrants import entering
from tournaments.events.models import Entry, EntryPlayer, Event
from tournaments.events.rights import may_see
from tournaments.players.bot_accounts import bots_of, owned_bot
from tournaments.players.models import Player

_STEPS = {
    "check-in": entering.check_in,
    "return": entering.return_to_event,
    "withdraw": entering.withdraw_from_event,
}


@dataclass(frozen=True, slots=True)
class BotEntry:
    bot: Player
    entry: Entry | None


def bot_entries(owner: Player, event: Event) -> list[BotEntry]:
    members = EntryPlayer.objects.filter(event=event, player__owner=owner).select_related("entry")
    entries = {member.player_id: member.entry for member in members}
    return [BotEntry(bot, entries.get(bot.pk)) for bot in bots_of(owner)]


def act_for_bot(
    actor: Player, event_id: str, bot_id: int, step: str, *, codes: Collection[str] = ()
) -> None:
    """`step` is join, check-in, return or withdraw. The owner's invitation holds for the bot."""
    bot, event = owned_bot(actor, bot_id), Event.objects.get(pk=event_id)
    if step == "join":
        invited = [event.join_code] if may_see(actor, event, codes) else []
        entering.join_event(bot, event_id, codes=invited)
    elif step in _STEPS:
        _STEPS[step](bot, event_id)
    else:
        raise Refusal("bad_step", f"Choose from join, {', '.join(_STEPS)}.")
