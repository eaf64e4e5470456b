"""An entry that a moderator's ban or void has struck off ranks last, and so wins nothing."""

from tournaments.events.changes import changing
from tournaments.events.driver import final_ranks, podiums
from tournaments.events.models import Decision, Entry, EntryPlayer, Event
from tournaments.players.models import Player


def follow_ban(player: Player) -> None:
    """For a ban for good, and for lifting one. A suspension changes nothing."""
    entered = EntryPlayer.objects.filter(
        player=player,
        event__status__in=(Event.Status.RUNNING, Event.Status.FINISHED),
        entry__is_waiting=False,
        entry__is_struck_off=not player.is_banned_for_good,
    )
    for event_id, entry_id in entered.order_by("event_id").values_list("event", "entry"):
        with changing(event_id) as event:
            review(event, entry_id)
    replaced_in = player.credits.exclude(entry__members__player=player)
    for event_id in replaced_in.order_by("entry__event_id").values_list("entry__event", flat=True):
        with changing(event_id) as event:
            podiums.award_podium(event)


def review(event: Event, entry_id: int) -> None:
    """The caller holds the event's lock."""
    players = Player.objects.filter(entered__entry=entry_id)
    fouls = Decision.objects.filter(event=event, undone_by=None, offender__in=players)
    is_struck_off = any(player.is_banned_for_good for player in players) or fouls.exists()
    entry = Entry.objects.filter(pk=entry_id).exclude(is_struck_off=is_struck_off)
    if entry.update(is_struck_off=is_struck_off) and event.status == Event.Status.FINISHED:
        final_ranks.follow_striking_off(event)
