"""Whether an event is for people, for bot accounts, or for both. House bots fit in any."""

from collections.abc import Iterable

from games.refusal import Refusal
from tournaments.events.models import Event
from tournaments.players.models import Player


def misfits(policy: str, players: Iterable[Player]) -> list[Player]:
    if policy == Event.BotPolicy.PEOPLE_ONLY:
        return [player for player in players if player.is_bot_account]
    if policy == Event.BotPolicy.BOTS_ONLY:
        return [player for player in players if not player.is_bot]
    return []


def require_admitted(event: Event, players: Iterable[Player]) -> None:
    """It binds organizers too, since the event's page promises it to everyone else."""
    if not misfits(event.bot_policy, players):
        return
    if event.is_for_bots:
        raise Refusal("bots_only", "This event is a contest for programs. Enter a bot account.")
    raise Refusal("people_only", "This event admits no bot accounts. Its organizer can allow them.")
