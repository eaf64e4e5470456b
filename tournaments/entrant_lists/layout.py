"""Which rows hold entrants and which column holds what: by the header, or else by the cells."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from games.refusal import Refusal
from tournaments.entrant_lists import cells
from tournaments.entrant_lists.headings import NAME_FIELDS, Field, Header, find_header
from tournaments.entrant_lists.rows import Row

ADD_HEADER = "Put a line above the list that names its columns, such as: name, email, seed, team."
_TITLE = re.compile(
    r":$|\b(list|entrants|entries|players|participants|sign.?ups?|roster|tournament|club night)\b",
    re.IGNORECASE,
)
_SAMPLE_ROWS = 500
_LISTED = 5


@dataclass(frozen=True, slots=True)
class Layout:
    rows: Sequence[Row]
    columns: dict[Field, int]
    width: int
    notes: list[str]
    """All that was left out or guessed."""


def lay_out(rows: Sequence[Row]) -> Layout:
    header = find_header(rows)
    layout = _by_header(rows, header) if header else _by_cells(rows)
    wide = [row for row in layout.rows if len(row.cells) > layout.width and not row.may_slip]
    if wide:
        remarks = _list([row.cells[-1] for row in wide])
        layout.notes.append(f"Cells beyond the last column were not read: {remarks}.")
    return layout


def _by_header(rows: Sequence[Row], header: Header) -> Layout:
    top = header.row
    if header.repeated:
        heading = cells.quoted(header.repeated[0])
        raise _unclear(f"Line {top.line} has two columns headed {heading}. Rename or remove one.")
    if not NAME_FIELDS & header.columns.keys():
        raise _unclear(
            f"The header on line {top.line} has no column of names, only {_list(top.cells)}. "
            "Head the names with “Name”."
        )
    body = [row for row in rows if row.line > top.line and row.cells != top.cells]
    columns = _with_whole_name(header.columns)
    notes = _titles([row for row in rows if row.line < top.line])
    width = len(top.cells)
    if Field.EMAIL not in columns:
        kinds = _kinds(body)
        for column in kinds[Field.EMAIL][:1]:
            if column not in columns.values() and column <= width:
                columns[Field.EMAIL], width = column, max(width, column + 1)
                notes.append(f"Column {column + 1} was read as email.")
    if unread := [cell for n, cell in enumerate(top.cells) if cell and n not in columns.values()]:
        notes.append(f"Columns that were not read: {_list(unread)}.")
    return Layout(body, columns, width, notes)


def _with_whole_name(given: dict[Field, int]) -> dict[Field, int]:
    """Beside a first name alone, "Name" is the last, as in "Vorname, Name", and the reverse."""
    columns = dict(given)
    missing = NAME_FIELDS - columns.keys()
    if not missing:
        del columns[Field.NAME]
    elif len(missing) == 1 and Field.NAME in columns:
        columns[next(iter(missing))] = columns.pop(Field.NAME)
    return columns


def _by_cells(rows: Sequence[Row]) -> Layout:
    titles = [row for row in rows[:1] if len(row.cells) == 1 and _TITLE.search(row.cells[0])]
    body = rows[len(titles) :]
    kinds = _kinds(body)
    texts = kinds.pop(Field.NAME)
    if body and not texts:
        raise _unclear("The list has no names. Give each entrant one, which others will see.")
    # Side by side, the second could be a surname, a team or another entrant.
    is_unclear = len(texts) > 2 or (len(texts) == 2 and texts[1] == texts[0] + 1)
    if is_unclear or any(len(found) > 1 for found in kinds.values()):
        widest = max(body, key=lambda row: len(row.cells))
        raise _unclear(
            f"It is not clear what the columns of line {widest.line} are: {_list(widest.cells)}. "
            f"Give each entrant a line. {ADD_HEADER}"
        )
    columns = {field: found[0] for field, found in kinds.items() if found}
    columns |= dict(zip((Field.NAME, Field.TEAM), texts, strict=False))
    notes = _titles(titles)
    if len(columns) > 1:
        order = ", ".join(sorted(columns, key=columns.__getitem__))
        notes.append(f"There is no header, so the columns were read as: {order}.")
    return Layout(body, columns, max(columns.values(), default=0) + 1, notes)


def _kinds(rows: Sequence[Row]) -> dict[Field, list[int]]:
    """The columns that mostly hold addresses, numbers, or any other text."""
    kinds: dict[Field, list[int]] = {Field.EMAIL: [], Field.SEED: [], Field.NAME: []}
    sample = rows[:_SAMPLE_ROWS]
    for column in range(max((len(row.cells) for row in sample), default=0)):
        said = (cells.without_marker(row.cell(column)) for row in sample)
        votes = Counter(_kind(cell) for cell in said if not cells.says_nothing(cell))
        if votes:
            kinds[max(kinds, key=votes.__getitem__)].append(column)
    return kinds


def _kind(cell: str) -> Field:
    if cells.looks_like_address(cell):
        return Field.EMAIL
    return Field.SEED if cells.looks_like_number(cell) else Field.NAME


def _titles(rows: Sequence[Row]) -> list[str]:
    if not rows:
        return []
    return [f"Skipped as a title: {_list([' '.join(row.cells).strip() for row in rows])}."]


def _list(texts: Sequence[str]) -> str:
    filled = [text for text in texts if text]
    more = f" and {len(filled) - _LISTED} more" if len(filled) > _LISTED else ""
    return ", ".join(map(cells.quoted, filled[:_LISTED])) + more


def _unclear(message: str) -> Refusal:
    return Refusal("list_unclear", message)
