"""The seats of one match and the members of its entries, read once for all who ask about them."""

from functools import cached_property

from django.db.models import QuerySet

from tournaments.core.precompiled import precompiled
from tournaments.events.models import EntryPlayer, TableMatch
from tournaments.matches.models import Seat
from tournaments.players.models import Player


class Seating:
    def __init__(self, played: TableMatch) -> None:
        self.played = played

    @cached_property
    def seats(self) -> list[Seat]:
        return _seats(self.played.match_id)

    @cached_property
    def members(self) -> list[EntryPlayer]:
        """In seat order. After a substitution, they are not those in the seats."""
        sides = self.played.sides
        return sorted(_members(sides), key=lambda one: (sides.index(one.entry_id), one.number))

    @cached_property
    def gone(self) -> frozenset[int]:
        """The entries that have been taken off the table."""
        left = {seat.number for seat in self.seats if seat.has_left}
        sides = self.played.seats_by_entry.items()
        return frozenset(entry for entry, seats in sides if left.intersection(seats))

    def has_left(self, player: Player) -> bool:
        return any(seat.has_left and seat.player_id == player.pk for seat in self.seats)


@precompiled
def _seats(match_id: str) -> QuerySet[Seat]:
    return Seat.objects.filter(match=match_id)


@precompiled
def _members(entries: list[int]) -> QuerySet[EntryPlayer]:
    return EntryPlayer.objects.filter(entry__in=entries).select_related("entry", "player")
