"""Whom pages and files name at a table: those who sat there, whoever has the entry now."""

from collections import defaultdict

from tournaments.events.models import Table
from tournaments.events.reads.excerpt import Excerpt
from tournaments.events.reads.lineups import Lineup
from tournaments.matches.participation import Part
from tournaments.players.models import Player


class Handovers:
    def __init__(self, excerpt: Excerpt) -> None:
        self._roster, self._histories = excerpt.roster, _changed_hands(excerpt)

    def lineups_at(self, table: Table, entry: int) -> list[Lineup]:
        """In the order of play. There is more than one if a substitute came in during a series.

        Nobody sits at a bye, so it goes by whoever played next.
        """
        history = self._histories.get(entry, {})
        later = (lineups[0] for key, lineups in history.items() if key > table.pk)
        return history.get(table.pk) or [next(later, self._roster[entry])]

    def former_players(self, entry: int) -> list[Player]:
        """Those who sat for an entry, and have been replaced since."""
        teams = (team for lineups in self._histories.get(entry, {}).values() for team in lineups)
        sat = dict.fromkeys(player for team in teams for player in team.players)
        return [player for player in sat if player not in self._roster[entry].players]

    def as_credited(self, entry: int) -> Lineup:
        """Those who won a finished event's rank for this entry, and so have its trophy."""
        team = self._roster[entry]
        if not (former := self.former_players(entry)):
            return team
        credited = set(team.entry.credits.values_list("player", flat=True))
        players = tuple(one for one in (*former, *team.players) if one.pk in credited)
        return Lineup(team.entry, players) if players else team


def _changed_hands(excerpt: Excerpt) -> dict[int, dict[int, list[Lineup]]]:
    """By entry and then by table, for the few entries that somebody else has sat for."""
    history: dict[int, dict[int, list[Lineup]]] = defaultdict(dict)
    changed = set()
    for table_id, matches in sorted(excerpt.matches.items()):
        for played in matches:
            parts = excerpt.parts_in(played) if len(matches) > 1 else {}
            if any(side.part is Part.VOID for side in parts.values()) and played != matches[-1]:
                continue
            for entry, team in excerpt.sitters.in_match(played).items():
                lineups = history[entry].setdefault(table_id, [])
                if team not in lineups:
                    lineups.append(team)
                if team is not excerpt.roster[entry]:
                    changed.add(entry)
    return {entry: history[entry] for entry in changed}
