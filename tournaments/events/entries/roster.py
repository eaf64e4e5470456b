"""Puts players into an event's entries, and takes them out."""

from collections.abc import Mapping, Sequence

from django.conf import settings

from games.refusal import Refusal
from tournaments.core import clock
from tournaments.events.entries import names
from tournaments.events.entries.requirements import require_admitted
from tournaments.events.models import Entry, EntryPlayer, Event
from tournaments.events.models.entries import name_columns
from tournaments.events.settings.terms import too_large
from tournaments.matches.models import Seat
from tournaments.players.models import Player
from tournaments.players.names import distinct


def require_room(event: Event, wanted: int) -> None:
    """Under the site's limit, which counts those who wait too, and under that of its format."""
    most, entries = settings.LIMITS.entrants_an_event, event.entries.count()
    if wanted > (room := max(0, most - entries)):
        rest = f"there is room for {room:,} more" if room else "this one is full"
        raise Refusal("too_many_entrants", f"An event takes {most:,} entrants, so {rest}.")
    if event.team_size > 1:  # Those without a partner will share places.
        entries = -(-EntryPlayer.objects.filter(event=event).count() // event.team_size)
    field = min(entries + wanted, event.max_entrants or most)
    if too_many := too_large(event.stages.values_list("settings", flat=True), field):
        raise Refusal("too_many_entrants", too_many)


def enter(
    event: Event,
    teams: Sequence[Sequence[Player]],
    *,
    is_waiting: bool = False,
    is_pending: bool = False,
) -> list[Entry]:
    """Whoever joins during check-in is evidently here."""
    event.require_shown()
    require_room(event, len(teams))
    now = clock.now()
    entries = Entry.objects.bulk_create(
        Entry(
            event=event,
            joined_at=now,
            is_waiting=is_waiting or is_pending,
            is_pending=is_pending,
            checked_in_at=now if event.is_checking_in else None,
        )
        for _ in teams
    )
    filled = zip(entries, teams, strict=True)
    add_members(event, [(entry, *place) for entry, team in filled for place in enumerate(team, 1)])
    return entries


def add_members(event: Event, places: Sequence[tuple[Entry, int, Player]]) -> None:
    """Puts each player into an entry under a number. A name that is taken is made distinct."""
    taken, members = names.taken_names(event), []
    taken.read_like(*(player.name for _, _, player in places))
    for entry, number, player in places:
        taken.add(name := distinct(player.name, taken))
        place = {"event": event, "entry": entry, "player": player, "number": number}
        members.append(EntryPlayer(**place, **name_columns(name)))
    require_admitted(event, [member.player for member in members])
    require_unseated(event, {member.player_id: member.entry_id for member in members})
    EntryPlayer.objects.bulk_create(members)
    if event.started_at:
        event.left_out.filter(player__in=[member.player_id for member in members]).delete()


def require_unseated(event: Event, entries: Mapping[int, int]) -> None:
    """`entries` are those that players are to join. One who was substituted may be playing on."""
    if not event.is_running:
        return
    seats = Seat.objects.filter(
        player__in=entries,
        has_left=False,
        match__ended_at=None,
        match__at_table__table__round__stage__event=event,
    )
    for seat in seats.select_related("player", "match__at_table"):
        own = seat.match.at_table.seats_by_entry.get(entries[seat.player_id or 0], ())
        if seat.number not in own:
            message = f"{seat.name} is still at a table in this event. Try again when it ends."
            raise Refusal("still_playing", message)


def remove_unseeded(event: Event, players: Sequence[Player]) -> None:
    """Nothing refers to an entry until it is seeded, so it leaves no trace. A partner stays."""
    members = EntryPlayer.objects.filter(event=event, player__in=players)
    if entries := list(members.values_list("entry", flat=True)):
        members.delete()
        Entry.objects.filter(pk__in=entries, members=None).delete()
        EntryPlayer.objects.filter(entry__in=entries).update(number=1)
