"""Who sat at an event's tables. After a substitution, that is not who has the entry now."""

from collections import defaultdict
from collections.abc import Collection, Mapping

from tournaments.events.models import Event, PlaceMove, TableMatch
from tournaments.events.reads.lineups import Lineup, as_lineups
from tournaments.events.reads.seating import Seating
from tournaments.matches.models import Seat
from tournaments.players.models import Player


class Sitters:
    """Two queries for an event of any size, and a third once somebody has been replaced."""

    def __init__(
        self, event: Event, roster: Mapping[int, Lineup], only: Collection[str] | None = None
    ) -> None:
        """`only` names the matches that will be asked about, if they are few."""
        self._roster = roster
        seats = Seat.objects.filter(match__at_table__table__round__stage__event=event)
        moves = PlaceMove.objects.filter(event=event)
        if only is not None:
            seats = Seat.objects.filter(match__in=only)
            moves = moves.filter(former__in=seats.values("player"))
        holders = dict(moves.values_list("former", "holder"))
        self._seated: dict[str, dict[int, int]] = defaultdict(dict)
        names: dict[int, str] = {}
        rows = seats.order_by("pk").values_list("match", "number", "player", "alias")
        for match_id, number, player_id, alias in rows:
            person = holders.get(player_id, player_id)
            self._seated[match_id][number], names[person] = person, alias
        self._people = {player.pk: player for team in roster.values() for player in team.players}
        if gone := names.keys() - self._people.keys():
            for player in Player.objects.filter(pk__in=gone).select_related("user"):
                name = "" if player.deleted_at else names[player.pk]
                self._people[player.pk] = player.shown_as(name) if name else player

    def in_match(self, played: TableMatch) -> dict[int, Lineup]:
        """By entry, in seat order. Where nobody was replaced, it is the roster's own lineup."""
        seated = self._seated[played.match_id]
        return {
            entry: self._lineup(entry, [seated[seat] for seat in seats])
            for entry, seats in played.seats_by_entry.items()
        }

    def _lineup(self, entry: int, people: list[int]) -> Lineup:
        team = self._roster[entry]
        if people == [player.pk for player in team.players]:
            return team
        return Lineup(team.entry, tuple(self._people[person] for person in people))


def lineups_in(event: Event, seating: Seating) -> dict[int, Lineup]:
    """For a page or a message about one match."""
    played, members = seating.played, seating.members
    roster = as_lineups(members)
    seated = [seating.seats[number - 1].player_id for side in played.match.sides for number in side]
    if seated == [member.player_id for member in members]:
        return roster
    return Sitters(event, roster, [played.match_id]).in_match(played)
