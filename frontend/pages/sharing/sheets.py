"""An event's document as two flat lists, each beginning with its headings."""

from collections.abc import Iterator, Mapping
from zoneinfo import ZoneInfo

from frontend.pages.sharing.document import Document, Entrant, Stage, Table
from frontend.pages.sharing.spreadsheets import Cell, Row
from tournaments.formats.settings import TIEBREAKS

RESULT_HEADINGS = (
    *("Stage", "Round", "Table", "Match", "Name", "Bot", "Against"),
    *("Place", "Score", "Points", "Result", "Ended", "Match ID"),
)


def standings_sheet(document: Document) -> list[Row]:
    """A row for each entrant, best first, with a block of columns for each stage."""
    columns: dict[str, Mapping[int, Cell]] = {}
    for stage in document.stages:
        for heading, values in _stage_columns(stage).items():
            if len(document.stages) > 1:
                columns[f"Stage {stage.number}: {heading}"] = values
            elif heading != "Rank":
                columns[heading] = values
    rows: list[Row] = [("Rank", "Name", "Bot", *columns, "Status")]
    for entrant in document.entrants:
        figures = (values.get(entrant.id) for values in columns.values())
        rows.append((entrant.rank, *_named(entrant), *figures, entrant.status))
    return rows


def _named(entrant: Entrant) -> tuple[str, str | None]:
    """With the label of each bot, since a bot account can have a person's name."""
    bots = [f"{one.bot_level or ''} bot".strip() for one in entrant.players if one.is_bot]
    return entrant.name, " & ".join(bots) or None


def _stage_columns(stage: Stage) -> dict[str, dict[int, Cell]]:
    """Those that the stage has any value for."""
    columns: dict[str, dict[int, Cell]] = {}
    for row in stage.standings:
        cells: dict[str, Cell] = {
            "Rank": row.rank,
            "Group": row.group,
            "Rank in group": row.group_rank,
            "Points": row.points,
            **{TIEBREAKS[key]: value for key, value in row.tiebreaks.items()},
            "Seed": row.seed,
        }
        for heading, cell in cells.items():
            if cell is not None:
                columns.setdefault(heading, {})[row.entrant] = cell
    return columns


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
    if table.is_bye:
        ((entrant, earned),) = points.items()
        yield (None, *_named(entrants[entrant]), None, None, None, earned, "bye", None, None)
    for match in table.matches:
        ended = match.ended_at and match.ended_at.astimezone(zone)
        for side in match.sides:
            result = "forfeit" if side.forfeited else match.source or "playing"
            yield (
                match.number,
                *_named(entrants[side.entrant]),
                ", ".join(
                    entrants[other.entrant].name for other in match.sides if other is not side
                ),
                side.place,
                side.score,
                points.pop(side.entrant, None),
                f"{result} (play-off)" if match.is_playoff else result,
                ended and ended.replace(tzinfo=None, microsecond=0),
                match.id,
            )
