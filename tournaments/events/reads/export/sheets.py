"""An event's document as two flat lists, each beginning with its headings."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from zoneinfo import ZoneInfo

from tournaments.events.reads.export.document import Document, Entrant, Player, Standing, Table
from tournaments.events.reads.export.spreadsheets import Cell, Row
from tournaments.formats.figures import label_of

RESULT_HEADINGS = (
    *("Stage", "Round", "Table", "Match", "Name", "Bot", "Against"),
    *("Place", "Score", "Points", "Result", "Ended", "Match ID", "Part", "Entrant"),
    *("Progress", "Place decided by", "Left as", "Time zone", "Went on"),
)

_YES_OR_NO = {True: "yes", False: "no", None: None}


def standings_sheet(document: Document) -> list[Row]:
    """A row for each entrant, best first, with a block of columns for each stage.

    What else can decide a rank follows the status, so that no earlier column changes its place.
    """
    figures, reasons = _columns(document, _figures), _columns(document, _reasons)
    if replaced := {
        one.id: _named(one.former_players)[0] for one in document.entrants if one.former_players
    }:
        reasons["Took over from"] = {**replaced}
    rows: list[Row] = [("Rank", "Name", "Bot", *figures, "Status", "Tier", *reasons)]
    rows += (
        (
            entrant.rank,
            *_named(entrant.players),
            *(values.get(entrant.id) for values in figures.values()),
            entrant.status,
            entrant.tier,
            *(values.get(entrant.id) for values in reasons.values()),
        )
        for entrant in document.entrants
    )
    return rows


def _named(players: Sequence[Player]) -> tuple[str, str | None]:
    """With the label of each bot, since a bot account can have a person's name."""
    bots = [f"{one.bot_level or ''} bot".strip() for one in players if one.is_bot]
    return " & ".join(one.name for one in players), " & ".join(bots) or None


def _columns(
    document: Document, cells_of: Callable[[Standing], Mapping[str, Cell]]
) -> dict[str, dict[int, Cell]]:
    """For each stage, those that it has any value for."""
    columns: dict[str, dict[int, Cell]] = {}
    for stage in document.stages:
        prefix = f"Stage {stage.number}: " if len(document.stages) > 1 else ""
        for row in stage.standings:
            for heading, cell in cells_of(row).items():
                if cell is not None and prefix + heading != "Rank":
                    columns.setdefault(prefix + heading, {})[row.entrant] = cell
    return columns


def _figures(row: Standing) -> dict[str, Cell]:
    return {
        "Rank": row.rank,
        "Group": row.group,
        "Rank in group": row.group_rank,
        "Points": row.points,
        **{label_of(key): value for key, value in row.tiebreaks.items()},
        "Seed": row.seed,
    }


def _reasons(row: Standing) -> dict[str, Cell]:
    per_table = (row.per_table or {}).items()
    return {**{label_of(key, per_table=True): value for key, value in per_table}, "Note": row.note}


def results_sheet(document: Document) -> list[Row]:
    """A row for each entrant of each match, and for each bye."""
    entrants = {entrant.id: entrant for entrant in document.entrants}
    zone = ZoneInfo(document.event.time_zone)
    return [
        RESULT_HEADINGS,
        *(
            (stage.number, table.round, table.label, *row)
            for stage in document.stages
            for table in stage.tables
            for row in _table_rows(table, entrants, zone)
        ),
    ]


def _table_rows(table: Table, entrants: Mapping[int, Entrant], zone: ZoneInfo) -> Iterator[Row]:
    # Points are a table's. They stand beside its first match only, so that the column adds up.
    points = {side.entrant: side.points for side in table.sides}
    went_on = {side.entrant: _YES_OR_NO[side.advanced] for side in table.sides}
    if table.is_bye:
        (own,) = table.sides
        cells = (None, None, None, own.points, "bye", None, None)
        later = (entrants[own.entrant].name, *[None] * 4, went_on[own.entrant])
        yield (None, *_named(own.players), *cells, None, *later)
    for match in table.matches:
        ended = match.ended_at and match.ended_at.astimezone(zone)
        for side in match.sides:
            result = "forfeit" if side.forfeited else match.source or "playing"
            yield (
                match.number,
                *_named(side.players),
                ", ".join(_named(other.players)[0] for other in match.sides if other is not side),
                side.place,
                side.score,
                points.pop(side.entrant, None),
                f"{result} (play-off)" if match.is_playoff else result,
                ended and ended.replace(tzinfo=None, microsecond=0),
                match.id,
                side.part,
                entrants[side.entrant].name,
                *(side.progress, side.decided_by, side.left_as, ended and zone.key),
                went_on[side.entrant],
            )
