"""An event's document as two flat lists, each beginning with its headings."""

from collections.abc import Iterator, Mapping
from zoneinfo import ZoneInfo

from frontend.pages.sharing.document import Document, Stage, Table
from frontend.pages.sharing.spreadsheets import Cell, Row
from tournaments.formats.settings import TIEBREAKS

RESULT_HEADINGS = (
    *("Stage", "Round", "Table", "Match", "Name", "Against"),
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
    rows: list[Row] = [("Rank", "Name", *columns, "Status")]
    for entrant in document.entrants:
        figures = (values.get(entrant.id) for values in columns.values())
        rows.append((entrant.rank, entrant.name, *figures, entrant.status))
    return rows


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
    names = {entrant.id: entrant.name for entrant in document.entrants}
    zone = ZoneInfo(document.event.time_zone)
    return [
        RESULT_HEADINGS,
        *(
            (stage.number, table.round, table.label, *row)
            for stage in document.stages
            for table in stage.tables
            for row in _table_rows(table, names, zone)
        ),
    ]


def _table_rows(table: Table, names: Mapping[int, str], zone: ZoneInfo) -> Iterator[Row]:
    # Points are a table's. They stand beside its first match only, so that the column adds up.
    points = {side.entrant: side.points for side in table.sides}
    if table.is_bye:
        ((entrant, earned),) = points.items()
        yield (None, names[entrant], None, None, None, earned, "bye", None, None)
    for match in table.matches:
        ended = match.ended_at and match.ended_at.astimezone(zone)
        for side in match.sides:
            result = "forfeit" if side.forfeited else match.source or "playing"
            yield (
                match.number,
                names[side.entrant],
                ", ".join(names[other.entrant] for other in match.sides if other is not side),
                side.place,
                side.score,
                points.pop(side.entrant, None),
                f"{result} (play-off)" if match.is_playoff else result,
                ended and ended.replace(tzinfo=None, microsecond=0),
                match.id,
            )
