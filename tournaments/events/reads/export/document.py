"""An event's public results as plain data. docs/programming/files.md promises its shape."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from fractions import Fraction
from typing import Any

from django.conf import settings
from msgspec import Struct, field

from tournaments.events import models
from tournaments.events.reads.deriving import derive
from tournaments.events.reads.excerpt import Excerpt
from tournaments.events.reads.handovers import Handovers
from tournaments.events.reads.record import Record
from tournaments.events.reads.standings import has_points
from tournaments.events.reads.stored import EXPORTED_DECIMALS, Placement
from tournaments.events.reads.tables import JudgedTable, judge_tables, placings_in
from tournaments.formats.contract import POINTS
from tournaments.formats.registry import standings_of
from tournaments.matches.participation import Part
from tournaments.players import models as people

VERSION = 1


class Player(Struct):
    id: int
    name: str
    is_guest: bool
    is_bot: bool
    bot_level: str | None
    owner_id: int | None = field(name="owner")


class Entrant(Struct):
    id: int
    name: str
    rank: int | None
    status: str
    players: list[Player]
    tier: str | None
    former_players: list[Player]


class Standing(Struct):
    entrant: int
    rank: int
    seed: int
    group: str | None
    group_rank: int | None
    points: float | None
    tiebreaks: dict[str, float]
    tier: str
    note: str
    per_table: dict[str, float] | None


class MatchSide(Struct):
    entrant: int
    place: int | None
    score: int | None
    forfeited: bool
    part: str | None
    players: list[Player]
    progress: int | None = None
    decided_by: str | None = None
    left_as: int | None = None


class Match(Struct):
    id: str
    number: int
    is_playoff: bool
    source: str | None
    ended_at: datetime | None
    sides: list[MatchSide]


class TableSide(Struct):
    entrant: int
    place: int | None
    points: float | None
    series_points: float | None
    players: list[Player]
    advanced: bool | None


class Table(Struct):
    key: str
    round: int | None
    label: str
    is_bye: bool
    sides: list[TableSide]
    matches: list[Match]


class Stage(Struct):
    number: int
    format: str
    settings: dict[str, Any]
    standings: list[Standing]
    tables: list[Table]


class Event(Struct):
    id: str
    name: str
    url: str
    game: str
    options: dict[str, Any]
    status: str
    is_over_the_board: bool
    time_zone: str
    starts_at: datetime
    ended_at: datetime | None


class Document(Struct):
    version: int
    event: Event
    entrants: list[Entrant]
    stages: list[Stage]


def document_of(event: models.Event) -> Document:
    """It reads the whole event as it is now. The API gives the same, a page at a time."""
    record = Record(event)
    derived, stages = derive(record), []
    last = {entry: one for by_entry in derived.placements for entry, one in by_entry.items()}
    for stage, placements in zip(record.stages, derived.placements, strict=True):
        ranked = (placements[row.entrant] for row in standings_of(record.facts_of(stage)))
        standings = [as_standing(stage, placement) for placement in ranked]
        judged = judge_tables(
            record, stage, [one.pk for one in record.tables[stage.pk]], placements
        )
        tables = list(map(as_table, judged))
        stages.append(Stage(stage.number, stage.format.key, stage.settings, standings, tables))
    entries = list(dict.fromkeys([*derived.in_event, *record.roster]))
    return Document(VERSION, _event(event), as_entrants(record, entries, last), stages)


def _event(event: models.Event) -> Event:
    return Event(
        event.pk,
        event.name,
        settings.SITE_URL + event.get_absolute_url(),
        event.game,
        event.options,
        str(event.status),
        event.is_over_the_board,
        event.time_zone,
        event.started_at or event.starts_at,
        event.ended_at,
    )


def as_entrants(
    excerpt: Excerpt, entries: Iterable[int], last: Mapping[int, Placement]
) -> list[Entrant]:
    """`last` has each one's placement in the last stage that they reached, if any."""
    handovers, entrants = Handovers(excerpt), []
    for team in (excerpt.roster[entry] for entry in entries if entry in excerpt.roster):
        overall = last[team.id].overall if team.id in last else None
        entrants.append(
            Entrant(
                team.id,
                team.name,
                overall.rank if overall else None,
                excerpt.status_of(team).value,
                _players(team.players),
                overall.tier.key if overall and not excerpt.event.keeps_ranks else None,
                _players(handovers.former_players(team.id)),
            )
        )
    return entrants


def _players(players: Iterable[people.Player]) -> list[Player]:
    return [
        Player(one.pk, one.name, one.is_guest, one.is_bot, one.bot_level or None, one.owner_id)
        for one in players
    ]


def as_standing(stage: models.Stage, placement: Placement) -> Standing:
    row, figures = placement.standing, placement.exported
    return Standing(
        row.entrant,
        row.rank,
        placement.seed,
        row.group or None,
        row.group_rank if row.group else None,
        figures.number(POINTS, row.points) if has_points(stage) else None,
        {key: figures.number(key, value) for key, value in row.tiebreaks},
        row.tier.key,
        row.note,
        {key: figures.number(key, value, per_table=True) for key, value in row.per_table} or None,
    )


def as_table(judged: JudgedTable) -> Table:
    drawn, verdict, stage = judged.drawn, judged.verdict, judged.table.round.stage
    is_placed = judged.has_ended and not drawn.is_bye
    earned = {side: _decimal(one.points) for side, one in judged.lines.items() if has_points(stage)}
    in_series = dict(zip(drawn.sides, map(_decimal, verdict.totals), strict=False))
    onward = judged.onward if is_placed or drawn.is_bye else {}
    sides = [
        TableSide(
            side,
            place if is_placed else None,
            earned.get(side),
            in_series.get(side),
            _players(judged.lineups[side][-1].players),
            onward[side].advanced if side in onward else None,
        )
        for side, place in zip(drawn.sides, verdict.cut_places, strict=True)
    ]
    matches = [_match(judged.excerpt, played) for played in judged.matches]
    number = drawn.round if stage.format.has_rounds else None
    return Table(drawn.key, number, drawn.label, drawn.is_bye, sides, matches)


def _match(excerpt: Excerpt, played: models.TableMatch) -> Match:
    parts, placed, sides = excerpt.parts_in(played), placings_in(excerpt, played), []
    for entry, team in excerpt.sitters.in_match(played).items():
        side = MatchSide(entry, None, None, False, None, _players(team.players))
        if own := parts.get(entry):
            side.place, side.score, side.part = own.place, own.score, own.part.value
            side.forfeited = own.part is Part.ABSENT
            side.progress, side.left_as = placed[entry].progress, placed[entry].left_as
            side.decided_by = placed[entry].decided_by.value
        sides.append(side)
    stored = excerpt.results.get(played.match_id)
    source, ended_at = (str(stored.source), played.match.ended_at) if stored else (None, None)
    return Match(played.match_id, played.number, played.is_playoff, source, ended_at, sides)


def _decimal(value: Fraction) -> float:
    return round(float(value), EXPORTED_DECIMALS)
