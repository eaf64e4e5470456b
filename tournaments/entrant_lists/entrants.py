"""From rows to entrants. Every row becomes an entrant or a problem."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from games.refusal import Refusal
from tournaments.entrant_lists import cells
from tournaments.entrant_lists.headings import Field
from tournaments.entrant_lists.layout import Layout, lay_out
from tournaments.entrant_lists.limits import check_rows
from tournaments.entrant_lists.rows import Row
from tournaments.players.lookalikes import NameSet, fold, same_name

_FOOTER = re.compile(r"(grand )?(totals?|count|sum)( \w+)?:? ?\d*", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Entrant:
    line: int
    name: str
    email: str | None = None
    seed: int | None = None
    team: str | None = None


@dataclass(frozen=True, slots=True)
class Problem:
    """A line that gives no entrant."""

    line: int
    message: str
    is_duplicate: bool = False


@dataclass(frozen=True, slots=True)
class EntrantList:
    entrants: tuple[Entrant, ...]
    problems: tuple[Problem, ...] = ()
    notes: tuple[str, ...] = ()
    """What was guessed or left out, for a person to check."""


def read_rows(rows: Sequence[Row], notes: Sequence[str] = ()) -> EntrantList:
    layout = lay_out(rows)
    check_rows(len(layout.rows), head=0)
    if not layout.rows:
        raise Refusal("list_empty", "The list has no entrants. Give each one a line.")
    by_name: dict[str, Entrant] = {}
    by_email: dict[str | None, Entrant] = {}
    names, problems = NameSet(), []
    for row in layout.rows:
        try:
            entrant = _read_row(row, layout)
        except Refusal as refusal:
            problems.append(Problem(row.line, refusal.message))
            continue
        namesake = by_name.get(names.find(entrant.name) or "")
        if earlier := namesake or (entrant.email and by_email.get(entrant.email)):
            problems.append(_repeat(entrant, earlier))
        else:
            by_name[entrant.name] = by_email[entrant.email] = entrant
            names.add(entrant.name)
    return EntrantList(tuple(by_name.values()), tuple(problems), (*notes, *layout.notes))


def _read_row(row: Row, layout: Layout) -> Entrant:
    if row.may_slip and len(row.cells) > layout.width:
        raise Refusal(
            "bad_row",
            f"{cells.quoted(row.cells[-1])} is beyond the last column. "
            "If a name holds a comma, put the name in quotation marks.",
        )
    if row.cells[0].startswith(("# ", "// ")):
        raise Refusal("bad_row", f"{cells.quoted(row.cells[0])} looks like a comment.")
    said = {field: row.cell(layout.columns.get(field)) for field in Field}
    whole = said[Field.NAME] or f"{said[Field.FIRST_NAME]} {said[Field.LAST_NAME]}".strip()
    name, beside = cells.split_address(whole)
    name = cells.without_marker(name)
    if not any(map(str.isalnum, name)) and name.isascii():
        rest = cells.quoted(" ".join(row.cells).strip())
        raise Refusal("bad_row", f"{rest} has no name. Add one.")
    if row is layout.rows[-1] and _FOOTER.fullmatch(name):
        raise Refusal("bad_row", f"{cells.quoted(name)} looks like a total, not an entrant.")
    return Entrant(
        row.line,
        cells.read_name(name),
        cells.read_address(said[Field.EMAIL] or beside),
        cells.read_seed(said[Field.SEED]),
        cells.read_team(said[Field.TEAM]),
    )


def _repeat(entrant: Entrant, earlier: Entrant) -> Problem:
    name, where = cells.quoted(entrant.name), f"line {earlier.line}"
    if not same_name(entrant.name, earlier.name):
        message = f"{name} has the same address as {where}. If they share it, leave it out here."
        return Problem(entrant.line, message)
    details = ("email", "seed", "team")
    if new := [d for d in details if getattr(entrant, d) not in (None, getattr(earlier, d))]:
        message = (
            f"{name} is also on {where}, with another {' and '.join(new)}. "
            "If they are two people, add an initial."
        )
        return Problem(entrant.line, message)
    if fold(entrant.name) != fold(earlier.name):
        message = f"{name} looks the same as {where}. If they are two people, add an initial."
        return Problem(entrant.line, message, is_duplicate=True)
    return Problem(entrant.line, f"{name} is a duplicate of {where}.", is_duplicate=True)
