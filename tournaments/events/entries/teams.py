"""Gives every entry the number of players that the game's options ask for."""

from tournaments.events.entries.roster import add_members, enter
from tournaments.events.models import Entry, EntryPlayer, Event
from tournaments.events.reads.lineups import read_everyone, read_lineups
from tournaments.players.guests import create_guest
from tournaments.players.house_bots import house_bots
from tournaments.players.models import Player

PARTNER_LEVEL = "medium"


def unused_bots(event: Event, level: str, wanted: int) -> list[Player]:
    entered = EntryPlayer.objects.filter(event=event).values_list("player", flat=True)
    return house_bots(level, wanted, besides=list(entered))


def give_partners(event: Event) -> None:
    """People go together in the order in which they joined. An odd one out gets a stand-in."""
    if event.team_size == 1:
        return
    single = event.entries.filter(is_waiting=False).exclude(members__number=2)
    alone = list(read_lineups(event, list(single.values_list("pk", flat=True))).values())
    alone.sort(key=lambda team: not team.people)
    partners = [team.players[0] for team in alone[1::2]]
    if len(alone) % 2:
        partners.append(_stand_in(event))
    Entry.objects.filter(pk__in=[team.id for team in alone[1::2]]).delete()
    pairs = zip(alone[::2], partners, strict=True)
    add_members(event, [(team.entry, 2, partner) for team, partner in pairs])


def _stand_in(event: Event) -> Player:
    """At a real board it is a guest, whose seat anyone in the room can take."""
    if event.is_over_the_board:
        return create_guest("Stand-in")
    return unused_bots(event, PARTNER_LEVEL, 1)[0]


def split_teams(event: Event) -> None:
    """For an event that is no longer played in teams."""
    pairs = [team for team in read_everyone(event) if len(team.players) > 1]
    EntryPlayer.objects.filter(event=event, number=2).delete()
    for team in pairs:
        entry = team.entry
        enter(event, [team.players[1:]], is_waiting=entry.is_waiting, is_pending=entry.is_pending)
