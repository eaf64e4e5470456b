"""From an xlsx workbook to rows. With defusedxml installed, openpyxl expands no entities."""

import io
import warnings
from collections.abc import Iterator
from contextlib import closing
from typing import Any

import openpyxl

from games.refusal import Refusal
from tournaments.entrant_lists.archives import inspect_archive
from tournaments.entrant_lists.cells import UNCALCULATED, quoted
from tournaments.entrant_lists.decoding import unreadable
from tournaments.entrant_lists.headings import NAME_FIELDS, find_header
from tournaments.entrant_lists.limits import check_columns, check_rows
from tournaments.entrant_lists.rows import Row, tidy_row

# They are about features that saving would lose, and nothing is saved.
warnings.filterwarnings(
    "ignore", category=UserWarning, module=r"openpyxl\.(reader|worksheet|styles)"
)


def rows_of_workbook(content: bytes) -> tuple[list[Row], list[str]]:
    """Those of the sheet that is most like a list of entrants, with a note if it had rivals."""
    try:
        sheets = _read_sheets(content, has_formulas=inspect_archive(content))
    except Refusal:
        raise
    except Exception as error:  # The zip, XML and workbook parsers each fail in many ways.
        raise unreadable("The workbook is damaged or cut short.") from error
    if not sheets:
        return [], []
    chosen = max(sheets, key=lambda title: _headings(sheets[title]))
    others = ", ".join(quoted(title) for title in sheets if title != chosen)
    notes = [f"The sheet {quoted(chosen)} was read, and not {others}."] if others else []
    return sheets[chosen], notes


def _headings(rows: list[Row]) -> int:
    header = find_header(rows)
    return len(header.columns) if header and NAME_FIELDS & header.columns.keys() else 0


def _read_sheets(content: bytes, *, has_formulas: bool) -> dict[str, list[Row]]:
    sheets: dict[str, dict[int, list[str]]] = {}
    for title, line, cells in _walk(content, values=True):
        sheets.setdefault(title, {})[line] = [_text(cell) for cell in cells]
    if has_formulas:
        for title, line, cells in _walk(content, values=False):
            texts = sheets[title][line]
            for column, cell in enumerate(cells):
                if cell.data_type == "f" and not texts[column]:
                    texts[column] = UNCALCULATED
    filled = {
        title: [row for line, texts in lines.items() if (row := tidy_row(line, texts)).cells]
        for title, lines in sheets.items()
    }
    return {title: rows for title, rows in filled.items() if rows}


def _walk(content: bytes, *, values: bool) -> Iterator[tuple[str, int, tuple[Any, ...]]]:
    """Each row of each visible sheet, with its formulas' values or with the formulas."""
    source = io.BytesIO(content)
    book: Any = openpyxl.load_workbook(source, read_only=True, data_only=values, keep_links=False)
    with closing(book):
        for sheet in book.worksheets:
            if sheet.sheet_state != "visible":
                continue
            sheet.reset_dimensions()  # Many programs state them wrongly, which would drop rows.
            for line, cells in enumerate(sheet.iter_rows(), 1):
                check_rows(line)
                check_columns(len(cells))
                if cells:
                    yield sheet.title, line, cells


def _text(cell: Any) -> str:
    value = cell.value
    if value is None:
        # A formula that gave empty text has the type "str", unlike one never worked out.
        return " " if cell.data_type == "str" else ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value).replace("_x000D_", " ")
