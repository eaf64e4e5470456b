"""Moves a place to another player, as when a guest signs in. The caller holds the lock."""

from tournaments.events.models import EntryPlayer, Event, PlaceMove
from tournaments.events.reads.excerpt import Excerpt
from tournaments.matches import rulings
from tournaments.notices.outbox import forward_notices
from tournaments.players.former_names import remember
from tournaments.players.models import Player


def move_place(
    event: Event, member: EntryPlayer, holder: Player, *, is_same_person: bool = True
) -> None:
    """With the seat at a table that is on. Matches that have ended stay as they were played."""
    former, paths = member.player, [event.get_absolute_url()]
    EntryPlayer.objects.filter(pk=member.pk).update(player=holder)
    event.entries.filter(withdrawn_by=former).update(withdrawn_by=holder)
    # A list that is imported again knows a person by the names that they have had here.
    known = former.former_names.filter(event=event.pk).values_list("name", flat=True)
    remember(holder, known, event.pk)
    if event.is_running and is_same_person:
        note_move(event, former, holder)
    for played in Excerpt(event, entries=[member.entry_id]).running() if event.is_running else ():
        if member.entry_id in played.sides:
            rulings.hand_over_seat(played.match_id, former.pk, holder.pk)
            paths.append(played.match.get_absolute_url())
    forward_notices(former, holder, paths=paths)


def note_move(event: Event, former: Player, holder: Player) -> None:
    """The tables at which `former` sat are `holder`'s from now on: they are one person."""
    moves = PlaceMove.objects.filter(event=event)
    moves.filter(former__in=(former, holder)).delete()
    moves.filter(holder=former).update(holder=holder)
    PlaceMove.objects.create(event=event, former=former, holder=holder)
