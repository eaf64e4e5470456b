"""Takes those who left a round robin early out of its results.

Otherwise their early opponents would have had to play for points that the later ones got free.
"""

from collections.abc import Mapping, Sequence, Set
from dataclasses import replace

from tournaments.formats.facts import Entrant, Status
from tournaments.formats.points import ONE, ZERO, add_up, place_points, rank_places
from tournaments.formats.score_lines import Kind, ScoreLine
from tournaments.formats.tiers import Attendance


def has_left_early(entrant: Entrant, attendance: Attendance, tables_to_come: int) -> bool:
    """Whether they are gone, and will have played under half of their tables.

    Someone who has only missed a table may come back, so the rest are not yet held against them.
    To say that they are back is not enough, if they then play no table.
    """
    played, missed = attendance.came[entrant.id], attendance.missed[entrant.id]
    tables_to_come += entrant.id in attendance.undecided
    if entrant.present:
        may_yet_play = tables_to_come or entrant.id in attendance.expected
        return played < missed and not may_yet_play and entrant.id in attendance.stayed_away
    if entrant.status is Status.AWAY:
        return played + tables_to_come < missed
    return played < missed + tables_to_come


def without(
    struck: Set[int], lines: Mapping[int, Sequence[ScoreLine]], scoring: str
) -> dict[int, list[ScoreLine]]:
    """Each table at which one of them sat is scored as if they had not."""
    at_table: dict[str | None, dict[int, ScoreLine]] = {}
    for side, mine in lines.items():
        for line in mine:
            at_table.setdefault(line.table, {})[side] = line

    def rescored(side: int, line: ScoreLine) -> ScoreLine:
        gone = tuple(duel for duel in line.against if side in struck or duel[0] in struck)
        if not gone:
            return line
        if len(gone) == len(line.against):
            return ScoreLine(line.round, Kind.STRUCK, ZERO, line.table, struck=gone)
        against = tuple(duel for duel in line.against if duel not in gone)
        rest = [line, *(at_table[line.table][other] for other, _ in against)]
        places = rank_places([one.place for one in rest])
        came = sum(place is not None for place in places)
        shares = add_up(one.score_share for one in rest)
        share = line.score_share * came / shares if shares else ONE
        return replace(
            line,
            kind=Kind.WALKOVER if line.place and came == 1 else line.kind,
            points=place_points(places, scoring)[0],
            place=places[0],
            against=against,
            score_share=share if line.place else ZERO,
            struck=gone,
        )

    return {side: [rescored(side, line) for line in mine] for side, mine in lines.items()}
