"""Finds a list's header, by the words that people put in one."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from tournaments.entrant_lists.limits import HEAD_ROWS
from tournaments.entrant_lists.rows import Row


class Field(StrEnum):
    NAME = "name"
    FIRST_NAME = "first name"
    LAST_NAME = "last name"
    EMAIL = "email"
    SEED = "seed"
    TEAM = "team"


NAME_FIELDS = frozenset({Field.NAME, Field.FIRST_NAME, Field.LAST_NAME})

# Of two columns for one field, the one whose word comes first is read.
_WORDS = {
    Field.NAME: (
        "fullname nomecompleto nombrecompleto nomcomplet name playername entrantname "
        "participantname studentname membername displayname player entrant participant student "
        "pupil competitor attendee member person nome nombre nom naam jogador jugador joueur "
        "spieler teilnehmer participante nickname nick username"
    ),
    Field.FIRST_NAME: "firstname givenname forename first vorname prenom primeironome voornaam",
    Field.LAST_NAME: (
        "lastname surname familyname last nachname nomdefamille apelido sobrenome apellido "
        "cognome achternaam"
    ),
    Field.EMAIL: (
        "email emailaddress mail mailaddress playeremail contactemail emailadresse courriel "
        "correo correoelectronico"
    ),
    Field.SEED: "seed seeding seedno seednumber setzplatz",
    Field.TEAM: "team teamname pair equipa equipe equipo mannschaft squadra",
}
_KNOWN = {
    word + plural: (field, rank)
    for field, words in _WORDS.items()
    for rank, word in enumerate(words.split())
    for plural in ("", "s")
}
_HEADING_LENGTH = 80
_TITLE_ROWS = 2


@dataclass(frozen=True, slots=True)
class Header:
    row: Row
    columns: dict[Field, int]
    repeated: tuple[str, ...]
    """Headings that stand over two columns."""


def find_header(rows: Sequence[Row]) -> Header | None:
    """The first of the rows with most headings."""
    best = None
    for position, row in enumerate(rows[:HEAD_ROWS]):
        header = _read_header(row)
        if len(header.columns) < 2 and not _stands_alone(header, rows[:position]):
            continue
        if best is None or _weight(header) > _weight(best):
            best = header
    return best


def _stands_alone(header: Header, above: Sequence[Row]) -> bool:
    """Whether a row with one known heading is a header, and not "Ana, Member" or someone's name."""
    cells = header.row.cells
    if not header.columns or any("@" in cell for cell in cells):
        return False
    ((field, column),) = header.columns.items()
    word = _word(cells[column])
    if word == "name":
        return True
    if word in ("nick", "first", "last") or field is Field.TEAM:
        return False
    if len(cells) > 1:
        return all(len(row.cells) == 1 for row in above)
    return len(above) <= (_TITLE_ROWS if field is Field.NAME else 0)


def _weight(header: Header) -> tuple[int, int, bool]:
    """A title such as "Players" gives way to the "Name" below it."""
    is_plain = "name" in map(_word, header.row.cells)
    return len(header.columns), len(header.row.cells), is_plain


def _read_header(row: Row) -> Header:
    found = sorted(
        (*_KNOWN[word], column)
        for column, cell in enumerate(row.cells)
        if (word := _word(cell)) in _KNOWN
    )
    columns: dict[Field, int] = {}
    repeated = []
    for field, _, column in found:
        chosen = columns.setdefault(field, column)
        if chosen != column and _word(row.cell(chosen)) == _word(row.cell(column)):
            repeated.append(row.cell(column))
    return Header(row, columns, tuple(repeated))


def _word(cell: str) -> str:
    """So that "Your E-mail (optional):" is "email". Digits stay: "Player 1" is a name."""
    if len(cell) > _HEADING_LENGTH or "@" in cell:
        return ""
    plain = re.sub(r"\(.*\)|^(what is )?your ", "", unicodedata.normalize("NFKD", cell).casefold())
    return "".join(filter(str.isalnum, plain))
