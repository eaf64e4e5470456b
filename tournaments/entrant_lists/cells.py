"""What one cell says. A cell that cannot be read raises a `Refusal` that quotes it."""

import re

from games.refusal import Refusal
from tournaments.entrant_lists.limits import MOST_ROWS
from tournaments.players.names import clean_name

UNCALCULATED = "#UNCALCULATED!"
"""Stands for a formula whose value the workbook does not hold."""
ADDRESS_LENGTH = 254

_ATOM = r"[a-z0-9!#$%&'*+/=?^_`{|}~-]+"
_ADDRESS = re.compile(rf"(?!.*=\?){_ATOM}(\.{_ATOM})*@([^\W_][\w-]*\.)+[^\W\d_][\w-]+")
_NAME_AND_ADDRESS = re.compile(r"(.*?)[ :\u2013-]*[ <(\[]([^ <>()\[\]]+@[^ <>()\[\]]+)[>)\]]?[,;]?")
_NUMBER = re.compile(r"['#]?\+?(\d{1,9})(?:[.,]0{0,2}|\.0{4,}|\.?0*[eE]\+?0+)?")
"""Not "3.000", which is three thousand in much of the world."""
_MARKER = re.compile(
    r"(\(?\d{1,5}([.)](?!\d)| ?[-\u2013:](?= ))|[-*+\u2013](?= |$)|[•·◦▪●\uf0b7]) ?"
)
_ERROR = re.compile(r"#(N/A|NAME\?|(REF|VALUE|DIV/0|NUM|NULL|SPILL|CALC|ERROR)!)")
_NOTHING = {"", "-", "--", "\u2013", "\u2014", "?", "n/a", "na", "none", "null", "nan", "#n/a"}
_GARBLED = re.compile("\ufffd|[ÃÂ][\x80-\xbf]|â€")
_QUOTE_LENGTH = 60


def looks_like_address(cell: str) -> bool:
    return "@" in cell[1:] and " " not in cell and "." in cell.rpartition("@")[2]


def looks_like_number(cell: str) -> bool:
    return _NUMBER.fullmatch(cell) is not None


def says_nothing(cell: str) -> bool:
    return cell.casefold() in _NOTHING


def without_marker(cell: str) -> str:
    """A bullet or a "1." counts the lines of a list. It is neither a seed nor part of a name."""
    marker = _MARKER.match(cell)
    return cell[marker.end() :] if marker else cell


def quoted(cell: str) -> str:
    shown = "".join(c if c.isprintable() else "\ufffd" for c in cell[:_QUOTE_LENGTH])
    return f"“{shown}{'…' if len(cell) > _QUOTE_LENGTH else ''}”"


def split_address(cell: str) -> tuple[str, str]:
    """The name and the address of `Ana <ana@example.org>`, either of which may be missing."""
    if "@" not in cell or len(cell) > 2 * ADDRESS_LENGTH:
        return cell, ""
    both = _NAME_AND_ADDRESS.fullmatch(f" {cell}")
    if both and looks_like_address(both[2]):
        return both[1].strip(' ",;'), both[2]
    return cell, ""


def read_name(cell: str) -> str:
    _require_value(cell)
    if _GARBLED.search(cell):
        raise _bad(f"{quoted(cell)} was saved in the wrong encoding. Type its accents again.")
    if any(map(looks_like_address, cell.split())):
        raise _bad(f"{quoted(cell)} holds an address, and names are public. Give each a column.")
    try:
        return clean_name(cell)
    except Refusal as refusal:
        raise _bad(f"{quoted(cell)}: {refusal.message}") from None


def read_address(cell: str) -> str | None:
    if says_nothing(cell):
        return None
    _require_value(cell)
    given = split_address(cell)[1] if cell.count("@") == 1 else ""
    address = (given or cell).lower().removeprefix("mailto:")
    if len(address) > ADDRESS_LENGTH or not _ADDRESS.fullmatch(address):
        raise _bad(f"{quoted(cell)} is not one email address. Correct it or leave it out.")
    return address


def read_seed(cell: str) -> int | None:
    if says_nothing(cell):
        return None
    _require_value(cell)
    number = _NUMBER.fullmatch(cell)
    if not number or not 1 <= int(number[1]) <= MOST_ROWS:
        raise _bad(f"The seed {quoted(cell)} is not a whole number from 1 to {MOST_ROWS}.")
    return int(number[1])


def read_team(cell: str) -> str | None:
    return None if says_nothing(cell) else read_name(cell)


def _require_value(cell: str) -> None:
    if UNCALCULATED in cell:
        raise _bad("A formula here has no saved value. Open the workbook and save it again.")
    if _ERROR.search(cell):
        raise _bad(f"{quoted(cell)} is the error of a formula. Type the value instead.")


def _bad(message: str) -> Refusal:
    return Refusal("bad_cell", message)
