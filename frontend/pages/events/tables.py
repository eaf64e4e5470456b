"""A published table as the event's pages show it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from django.urls import reverse

from tournaments.events.models import Table, TableMatch
from tournaments.events.reads.lineups import Lineup
from tournaments.events.reads.tables import JudgedTable, placings_in
from tournaments.events.reads.waiting import not_begun
from tournaments.formats import facts
from tournaments.formats.verdict import Verdict
from tournaments.language import counted, figure, ordinal
from tournaments.matches.models import Result
from tournaments.matches.placings import Placing
from tournaments.matches.referee.outcome import Source


@dataclass(frozen=True, slots=True)
class SideRow:
    team: Lineup
    place: int | None = None
    score: int | None = None
    forfeited: bool = False
    is_ahead: bool = False
    """They won the table, or go on from it."""
    series_points: str = ""
    """The figure that places them in a series."""
    in_series: str = ""
    """The same in words, such as "2 won" or "2.33 match points"."""
    at_cut: str = ""
    """What parted them from those with whom they tied for a place in the next round."""
    onward: str = ""
    """Such as "moves up", where their place does not tell whether they go on."""
    handed_over: str = ""
    """Who else has had the entry, if there has been a substitution."""
    placing: Placing[None] | None = None
    """In the table's match, unless it has a series."""


@dataclass(frozen=True, slots=True)
class MatchLink:
    id: str
    url: str
    label: str
    is_live: bool
    own_label: str = "Play"
    """For those who sit at a live table."""


@dataclass(frozen=True, slots=True, eq=False)
class TableCard:
    table: Table
    url: str
    entries: tuple[int, ...]
    sides: list[SideRow]
    matches: list[MatchLink]
    is_waiting: bool
    """Its match is open, but cannot begin until more of its players have come."""

    @property
    def is_live(self) -> bool:
        return any(link.is_live for link in self.matches) and not self.is_waiting


def cards_of(tables: Sequence[JudgedTable]) -> list[TableCard]:
    running = [played for one in tables for played in one.matches if not played.match.revision]
    waiting = {played.table_id for played in not_begun(running)}
    return [_card(one, is_waiting=one.table.pk in waiting) for one in tables]


def _card(judged: JudgedTable, *, is_waiting: bool) -> TableCard:
    excerpt, table, matches = judged.excerpt, judged.table, judged.matches
    links = [_link(one, excerpt.results.get(one.match_id), len(matches) > 1) for one in matches]
    regular = [one for one in matches if not one.is_playoff]
    placed = placings_in(excerpt, regular[0]) if len(regular) == 1 else {}
    sides = [
        replace(
            side,
            handed_over=_handed_over(judged.lineups[side.team.id], excerpt.roster[side.team.id]),
            placing=placed.get(side.team.id),
        )
        for side in _sides(judged)
    ]
    url = table.round.stage.table_url(table.key)
    return TableCard(table, url, judged.drawn.sides, sides, links, is_waiting)


def _handed_over(lineups: list[Lineup], now: Lineup) -> str:
    """It ties the name at the table to the one in the standings."""
    *earlier, last = lineups
    notes = [f"took over from {', '.join(team.name for team in earlier)}"] if earlier else []
    return ", ".join(notes if last == now else [*notes, f"later replaced by {now.name}"])


def _sides(judged: JudgedTable) -> list[SideRow]:
    drawn, verdict, is_over = judged.drawn, judged.verdict, judged.has_ended
    stage, teams = judged.table.round.stage, [sat[-1] for sat in judged.lineups.values()]
    if not verdict.counted or (stage.ended_at and not is_over):
        return [SideRow(team) for team in teams]
    has_scores = any(match.result and match.result.scores for match in drawn.matches)
    # While a play-off is on, the tie that it will split still stands.
    places = verdict.cut_places if is_over else verdict.places
    if judged.onward:
        ahead = {side for side, onward in judged.onward.items() if onward.advanced}
    else:
        has_winner = is_over and len(set(places)) > 1
        ahead = {
            s for s, place in zip(drawn.sides, places, strict=True) if has_winner and place == 1
        }
    remarks = {side: onward.remark for side, onward in judged.onward.items()}
    totals = dict(zip(drawn.sides, verdict.totals, strict=False))
    in_series = _series_in_words(drawn, totals)
    sides = [
        SideRow(
            team,
            place,
            score if has_scores else None,
            forfeited=place is None,
            is_ahead=team.id in ahead,
            onward=remarks.get(team.id, ""),
            series_points=figure(totals[team.id]) if totals else "",
            in_series=in_series.get(team.id, ""),
            at_cut=_at_cut(drawn, verdict, team.id) if is_over else "",
        )
        for team, place, score in zip(teams, places, verdict.scores, strict=True)
    ]
    return sorted(sides, key=lambda side: (side.forfeited, side.place))


def _series_in_words(drawn: facts.Table, totals: Mapping[int, Fraction]) -> dict[int, str]:
    """Wins are plainer, but they tell the places only where they are all the points there are."""
    if all(total == _wins(drawn, side) for side, total in totals.items()):
        return {side: f"{total} won" for side, total in totals.items()}
    return {
        side: counted(total, "{n} match point", "{n} match points")
        for side, total in totals.items()
    }


def _at_cut(drawn: facts.Table, verdict: Verdict, entry: int) -> str:
    before = dict(zip(drawn.sides, verdict.places, strict=True))
    after = dict(zip(drawn.sides, verdict.cut_places, strict=True))
    parted = [
        side
        for side in drawn.sides
        if before[side] == before[entry] and after[side] != after[entry]
    ]
    for match in reversed(drawn.matches if parted else ()):
        if match.playoff and match.result and not match.result.void and entry in match.sides:
            places = dict(zip(match.sides, match.result.places, strict=True))
            if any(places.get(side, 0) == places[entry] for side in parted):
                return "tied in the play-offs, so the higher seed goes on"
            place = places[entry]
            return f"{ordinal(place)} in the play-off" if place else "missed the play-off"
    return ""


def _wins(drawn: facts.Table, entry: int) -> int:
    return sum(
        match.result.places[match.sides.index(entry)] == 1 and len(set(match.result.places)) > 1
        for match in drawn.matches
        if match.result and not match.result.void and not match.playoff
    )


def _link(played: TableMatch, result: Result | None, is_one_of_many: bool) -> MatchLink:
    url = played.match.get_absolute_url()
    if result is None and played.match.is_over_the_board:
        return MatchLink(played.match_id, url, "Scores", is_live=True, own_label="Report")
    if result is None:
        label = "Watch"
    elif result.revision > 1 and result.source not in (Source.PLAY, Source.VOID):
        label = "Corrected"
    elif result.source == Source.OVER_THE_BOARD:
        label = "Result"
    elif result.source != Source.PLAY:
        label = "Ruling" if result.source == Source.REFEREE else result.get_source_display()
    else:
        url = reverse("match-replay", args=[played.match_id])
        label = "Play-off" if played.is_playoff else "Replay"
    if result and is_one_of_many and not played.is_playoff:
        label += f" {played.number}"
    return MatchLink(played.match_id, url, label, is_live=result is None)
