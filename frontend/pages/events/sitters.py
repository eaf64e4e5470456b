"""Whom pages and files name at a table: those who sat there, whoever has the entry now."""

from collections import defaultdict

from frontend.pages.events.snapshots import Snapshot, kept
from tournaments.events.models import Table
from tournaments.events.reads.lineups import Lineup
from tournaments.matches.participation import Part
from tournaments.players.models import Player


def lineups_at(snapshot: Snapshot, table: Table, entry: int) -> list[Lineup]:
    """In the order of play. There is more than one if a substitute came in during a series.

    Nobody sits at a bye, so it goes by whoever played next.
    """
    if (history := _changed_hands(snapshot).get(entry)) is None:
        return [snapshot.record.roster[entry]]
    if table.pk in history:
        return history[table.pk]
    later = (lineups[0] for key, lineups in history.items() if key > table.pk)
    return [next(later, snapshot.record.roster[entry])]


def former_players(snapshot: Snapshot, entry: int) -> list[Player]:
    """Those who sat for an entry, and have been replaced since."""
    history = _changed_hands(snapshot).get(entry, {})
    sat = (player for lineups in history.values() for team in lineups for player in team.players)
    now = snapshot.record.roster[entry].players
    return [player for player in dict.fromkeys(sat) if player not in now]


@kept
def as_credited(snapshot: Snapshot, entry: int) -> Lineup:
    """Those who won a finished event's rank for this entry, and so have its trophy."""
    team = snapshot.record.roster[entry]
    if not (former := former_players(snapshot, entry)):
        return team
    credited = set(team.entry.credits.values_list("player", flat=True))
    players = tuple(one for one in (*former, *team.players) if one.pk in credited)
    return team if players in ((), team.players) else Lineup(team.entry, players)


@kept
def _changed_hands(snapshot: Snapshot) -> dict[int, dict[int, list[Lineup]]]:
    """By entry and then by table, for the few entries that somebody else has sat for."""
    record = snapshot.record
    history: dict[int, dict[int, list[Lineup]]] = defaultdict(dict)
    changed = set()
    for table_id, matches in sorted(record.matches.items()):
        for played in matches:
            parts = record.parts_in(played) if len(matches) > 1 else {}
            if any(side.part is Part.VOID for side in parts.values()) and played != matches[-1]:
                continue
            for entry, team in record.sitters.in_match(played).items():
                lineups = history[entry].setdefault(table_id, [])
                if team not in lineups:
                    lineups.append(team)
                if team is not record.roster[entry]:
                    changed.add(entry)
    return {entry: history[entry] for entry in changed}
