"""Writes rows as CSV or xlsx, in such a way that no spreadsheet runs what somebody typed."""

import csv
import io
import re
from collections.abc import Mapping, Sequence
from datetime import datetime

from openpyxl import Workbook
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.worksheet import Worksheet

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
    book, file = Workbook(), io.BytesIO()
    book.remove(book.worksheets[0])
    for title, rows in sheets.items():
        _fill(book.create_sheet(title), rows)
    book.save(file)
    return file.getvalue()


def _fill(sheet: Worksheet, rows: Sequence[Row]) -> None:
    for number, row in enumerate(rows, 1):
        for column, value in enumerate(row, 1):
            if isinstance(value, str):
                cell = sheet.cell(number, column, text := _NOT_IN_XML.sub("", value))
                cell.data_type = "s"
                if _FORMULA.match(text):
                    cell.quotePrefix = True  # It stays text even after somebody edits the cell.
            elif value is not None:
                sheet.cell(number, column, value)
    for column, values in enumerate(zip(*rows, strict=True), 1):
        sheet.cell(1, column).font = Font(bold=True)
        width = max(len(str(value or "")) for value in values) + 4
        sheet.column_dimensions[get_column_letter(column)].width = min(width, WIDEST_COLUMN)
    sheet.freeze_panes = "A2"
    sheet.auto_filter.ref = sheet.dimensions
