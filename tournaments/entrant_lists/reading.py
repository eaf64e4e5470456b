"""The reader's two ways in. What cannot be read at all raises a `Refusal` that names the cause."""

from typing import IO

from tournaments.entrant_lists.decoding import decode
from tournaments.entrant_lists.entrants import EntrantList, read_rows
from tournaments.entrant_lists.limits import MOST_BYTES, check_bytes
from tournaments.entrant_lists.text_tables import rows_of_text
from tournaments.entrant_lists.workbooks import rows_of_workbook

_ZIP = (b"PK\x03\x04", b"PK\x05\x06")


def read_pasted(text: str) -> EntrantList:
    check_bytes(len(text))
    return read_rows(rows_of_text(text))


def read_file(file: IO[bytes]) -> EntrantList:
    """By what it holds, since its name may say anything."""
    content = file.read(MOST_BYTES + 1)
    check_bytes(len(content))
    if content.startswith(_ZIP):
        return read_rows(*rows_of_workbook(content))
    text, notes = decode(content)
    return read_rows(rows_of_text(text), notes)
