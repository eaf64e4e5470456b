"""Writes rows as CSV or xlsx, in such a way that no spreadsheet runs what somebody typed."""

import csv
import io
import re
from collections.abc import Mapping, Sequence
from datetime import datetime

from xlsxwriter import Workbook

Cell = str | int | float | datetime | None
Row = Sequence[Cell]

WIDEST_COLUMN = 40

_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@]")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def as_csv(rows: Sequence[Row]) -> bytes:
    """Excel reads UTF-8 only after a byte-order mark."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_csv_cell, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _csv_cell(cell: Cell) -> Cell:
    if isinstance(cell, float) and cell.is_integer():
        return int(cell)
    if not isinstance(cell, str):
        return cell
    text = _NOT_IN_XML.sub("", cell)
    return f"'{text}" if _FORMULA.match(text) else text


def as_xlsx(sheets: Mapping[str, Sequence[Row]]) -> bytes:
    file = io.BytesIO()
    with Workbook(file, {"in_memory": True, "default_date_format": "yyyy-mm-dd h:mm:ss"}) as book:
        for title, rows in sheets.items():
            _add_sheet(book, title, rows)
    return file.getvalue()


def _add_sheet(book: Workbook, title: str, rows: Sequence[Row]) -> None:
    # Quoted text stays text even after somebody edits the cell.
    sheet, quoted = book.add_worksheet(title), book.add_format({"quote_prefix": True})
    for column, values in enumerate(zip(*rows, strict=True)):
        for row, value in enumerate(values):
            if isinstance(value, str):
                text = _NOT_IN_XML.sub("", value)
                sheet.write_string(row, column, text, quoted if _FORMULA.match(text) else None)
            elif value is not None:
                sheet.write(row, column, value)
        width = max(len(str(value or "")) for value in set(values)) + 4
        sheet.set_column(column, column, min(width, WIDEST_COLUMN))
    sheet.set_row(0, None, book.add_format({"bold": True}))
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, len(rows) - 1, len(rows[0]) - 1)
