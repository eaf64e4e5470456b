"""An event's public results as plain data. The shape is a promise: see docs/sharing.md."""

from collections.abc import Iterable
from datetime import datetime
from fractions import Fraction
from typing import Any

from msgspec import Struct, field

from frontend import links
from frontend.pages.events.going_on import drawn_slots
from frontend.pages.events.sitters import former_players, lineups_at
from frontend.pages.events.snapshots import Snapshot, kept
from frontend.pages.events.standings import has_points, standings_of
from frontend.pages.events.tables import drawn_tables, has_ended, placings_in
from tournaments.events import models
from tournaments.events.reads.record import Record
from tournaments.formats import facts
from tournaments.formats.contract import POINTS
from tournaments.formats.figures import Figures
from tournaments.formats.verdict import judge
from tournaments.matches.participation import Part
from tournaments.players import models as people

VERSION = 1
DECIMALS = 4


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


@kept
def document_of(snapshot: Snapshot) -> Document:
    record = snapshot.record
    stages = [_stage(snapshot, stage) for stage in record.stages]
    return Document(VERSION, _event(record.event), _entrants(snapshot), stages)


def _event(event: models.Event) -> Event:
    return Event(
        event.pk,
        event.name,
        links.absolute(event.get_absolute_url()),
        event.game,
        event.options,
        str(event.status),
        event.is_over_the_board,
        event.time_zone,
        event.started_at or event.starts_at,
        event.ended_at,
    )


def _entrants(snapshot: Snapshot) -> list[Entrant]:
    record = snapshot.record
    ranks = record.final_ranks()
    tiers = {entry: row.tier.key for entry, row in record.earned_ranks.items()}
    position = {entry: index for index, entry in enumerate(ranks)}
    return [
        Entrant(
            team.id,
            team.name,
            ranks.get(team.id),
            record.status_of(team).value,
            _players(team.players),
            None if record.event.keeps_ranks else tiers.get(team.id),
            _players(former_players(snapshot, team.id)),
        )
        for team in sorted(record.roster.values(), key=lambda one: position.get(one.id, len(ranks)))
    ]


def _players(players: Iterable[people.Player]) -> list[Player]:
    return [
        Player(one.pk, one.name, one.is_guest, one.is_bot, one.bot_level or None, one.owner_id)
        for one in players
    ]


def _stage(snapshot: Snapshot, stage: models.Stage) -> Stage:
    rows = standings_of(snapshot, stage)
    figures = Figures(rows, DECIMALS)
    seeded, scored = snapshot.record.facts_of(stage).by_id, has_points(stage)
    standings = [
        Standing(
            row.entrant,
            row.rank,
            seeded[row.entrant].seed,
            row.group or None,
            row.group_rank if row.group else None,
            figures.of(row).number(POINTS, row.points) if scored else None,
            {key: figures.of(row).number(key, value) for key, value in row.tiebreaks},
            row.tier.key,
            row.note,
            {
                key: figures.of(row).number(key, value, per_table=True)
                for key, value in row.per_table
            }
            or None,
        )
        for row in rows
    ]
    earned = {
        (line.table, row.entrant): _decimal(line.points)
        for row in (rows if scored else ())
        for line in row.lines
    }
    tables = [
        _table(snapshot, table, drawn, earned)
        for table, drawn in drawn_tables(snapshot, stage).values()
    ]
    return Stage(stage.number, stage.format.key, stage.settings, standings, tables)


def _table(
    snapshot: Snapshot,
    table: models.Table,
    drawn: facts.Table,
    earned: dict[tuple[str | None, int], float],
) -> Table:
    record, stage = snapshot.record, table.round.stage
    verdict = judge(record.facts_of(stage), drawn)
    is_placed = has_ended(snapshot, stage, drawn, verdict) and not drawn.is_bye
    slots = drawn_slots(snapshot, stage).get(drawn.key)
    in_series = dict(zip(drawn.sides, map(_decimal, verdict.totals), strict=False))
    sides = [
        TableSide(
            side,
            place if is_placed else None,
            earned.get((drawn.key, side)),
            in_series.get(side),
            _players(lineups_at(snapshot, table, side)[-1].players),
            slots[side].advanced if slots and (is_placed or drawn.is_bye) else None,
        )
        for side, place in zip(drawn.sides, verdict.cut_places, strict=True)
    ]
    matches = [_match(record, played) for played in record.matches.get(table.pk, ())]
    number = drawn.round if stage.format.has_rounds else None
    return Table(drawn.key, number, drawn.label, drawn.is_bye, sides, matches)


def _match(record: Record, played: models.TableMatch) -> Match:
    parts, placed, sides = record.parts_in(played), placings_in(record, played), []
    for entry, team in record.sitters.in_match(played).items():
        side = MatchSide(entry, None, None, False, None, _players(team.players))
        if own := parts.get(entry):
            side.place, side.score, side.part = own.place, own.score, own.part.value
            side.forfeited = own.part is Part.ABSENT
            side.progress, side.left_as = placed[entry].progress, placed[entry].left_as
            side.decided_by = placed[entry].decided_by.value
        sides.append(side)
    stored = record.results.get(played.match_id)
    source, ended_at = (str(stored.source), played.match.ended_at) if stored else (None, None)
    return Match(played.match_id, played.number, played.is_playoff, source, ended_at, sides)


def _decimal(value: Fraction) -> float:
    return round(float(value), DECIMALS)
