"""From a table of `match,played_at,player,place` to matches in the order of play."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice, pairwise
from typing import NamedTuple

from games.refusal import Refusal
from tournaments.entrant_lists.cells import quoted
from tournaments.entrant_lists.decoding import decode
from tournaments.entrant_lists.limits import HEAD_ROWS
from tournaments.entrant_lists.other_files import SAVE_AS
from tournaments.entrant_lists.rows import Row
from tournaments.entrant_lists.text_tables import rows_of_table
from tournaments.language import listed
from tournaments.ratings.files.times import read_times
from tournaments.ratings.history import Contest

COLUMNS = ("match", "played_at", "player", "place")
MOST_NOTES = 10

_SYNONYMS = {"match_id": "match", "date": "played_at", "playedat": "played_at", "rank": "place"}
_PLACE = re.compile(r"['#=T]?\+?(\d{1,9})(?:[.,]0{0,2}|\.0{4,}|\.?0*[eE]\+?0+|st|nd|rd|th|=)?")


@dataclass(frozen=True, slots=True)
class FiledMatch:
    """Names are as the file spells them, and players are in the order of their names."""

    name: str
    players: Sequence[str]
    contest: Contest[str]


class _Seat(NamedTuple):
    line: int
    match: str
    played_at: str
    player: str
    place: int
    match_as_written: str
    player_as_written: str


def read_results(content: bytes, encoding: str | None = None) -> tuple[list[FiledMatch], list[str]]:
    """The matches, and notes on what was guessed or left out."""
    if content.startswith(b"PK\x03\x04"):
        raise _bad("This is a workbook or an archive. Save the results as CSV.")
    try:
        decoded = decode(content, encoding)
    except Refusal as refusal:
        raise _bad(refusal.message.replace(SAVE_AS, "Save the results as CSV UTF-8.")) from None
    text, notes = decoded.text, [] if encoding else decoded.notes
    if decoded.is_damaged:
        raise _bad("The file is damaged, cut short or in mixed encodings. Save it as CSV UTF-8.")
    tables: dict[str, list[_Seat]] = {}
    lines: dict[str, int] = {}
    for seat in _seats(rows_of_table(text, lambda row: len(_columns(row)))):
        tables.setdefault(seat.match, []).append(seat)
        lines.setdefault(seat.played_at, seat.line)
    times = read_times(lines)
    matches = [_match(seats, times) for seats in tables.values() if len(seats) > 1]
    if alone := [seats[0].line for seats in tables.values() if len(seats) == 1]:
        notes.append(
            f"Matches of one player were left out: {len(alone)}, first on line {alone[0]}."
        )
    if not matches:
        raise _bad("The file has no match of two or more players. Give each player a row.")
    if any(one.contest.at_ms > later.contest.at_ms for one, later in pairwise(matches)):
        matches.sort(key=lambda match: (match.contest.at_ms, _naturally(match.name)))
    return matches, notes + _lookalikes(seat for seats in tables.values() for seat in seats)


def _lookalikes(seats: Iterable[_Seat]) -> list[str]:
    """They stay two players, since ids can differ by as little."""
    spellings: dict[str, dict[str, int]] = {}
    for seat in seats:
        plain = unicodedata.normalize("NFKC", seat.player).casefold().rstrip(".")
        spellings.setdefault(plain, {}).setdefault(seat.player, seat.line)
    return [
        listed(f"{quoted(name)} on line {line}" for name, line in lines.items())
        + " were read as different players."
        for lines in spellings.values()
        if len(lines) > 1
    ][:MOST_NOTES]


def _columns(row: Row) -> dict[str, list[int]]:
    found: dict[str, list[int]] = {}
    names = ["_".join(re.findall("[a-z]+", cell.casefold())) for cell in row.cells]
    for column, name in enumerate(names):
        if (
            meant := name if _SYNONYMS.get(name) in names else _SYNONYMS.get(name, name)
        ) in COLUMNS:
            found.setdefault(meant, []).append(column)
    return found


def _header(head: Sequence[Row]) -> tuple[Row, list[int]]:
    wanted = f"The header must name the columns {', '.join(COLUMNS)}."
    if not head:
        raise _bad(f"The file is empty. {wanted}")
    header = max(head, key=lambda row: len(_columns(row)))
    columns = _columns(header)
    for name in COLUMNS:
        if len(columns.get(name, [])) != 1:
            count = "more than one" if name in columns else "no"
            raise _bad(f"Line {header.line} has {count} column {quoted(name)}. {wanted}")
    return header, [columns[name][0] for name in COLUMNS]


def _seats(rows: Iterator[Row]) -> Iterator[_Seat]:
    head = list(islice(rows, HEAD_ROWS))
    header, columns = _header(head)
    for row in chain(head, rows):
        if row.line <= header.line or row.cells == header.cells or _is_remark(row):
            continue
        if len(row.cells) > len(header.written):
            raise _bad(f"Line {row.line} has more cells than the header. Quote names with commas.")
        match, played_at, player, place = cells = [row.cell(column) for column in columns]
        if "" in cells:
            raise _bad(f"Line {row.line} has no {COLUMNS[cells.index('')]}. Fill it in.")
        if not (number := _PLACE.fullmatch(place)):
            raise _bad(
                f"Line {row.line}: the place {quoted(place)} is not a number such as 1 or 2."
            )
        written = row.written[columns[0]], row.written[columns[2]]
        yield _Seat(row.line, match, played_at, player, int(number[1]), *written)


def _is_remark(row: Row) -> bool:
    return len(row.cells) == 1 and row.cells[0].startswith("#")


def _match(seats: list[_Seat], times: dict[str, int]) -> FiledMatch:
    first, name = seats[0], quoted(seats[0].match)
    for seat in seats:
        if times[seat.played_at] != times[first.played_at]:
            raise _bad(
                f"Lines {first.line} and {seat.line} give match {name} different times. "
                "Give each match one time, and a name of its own."
            )
    # Files tend to list the winner first, which must tell a prediction nothing.
    seats = sorted(seats, key=lambda seat: seat.player)
    for one, other in pairwise(seats):
        if one.player == other.player:
            raise _bad(
                f"Lines {one.line} and {other.line} both have {quoted(one.player)} "
                f"in match {name}. Remove one."
            )
    sides, places = [(seat.player,) for seat in seats], [seat.place for seat in seats]
    players = [seat.player_as_written for seat in seats]
    return FiledMatch(
        first.match_as_written, players, Contest(times[first.played_at], sides, places)
    )


def _naturally(name: str) -> list[tuple[int, str]]:
    """Puts m9 before m10."""
    parts = re.split(r"([0-9]+)", name)
    return [(len(part) if part.isdigit() else 0, part) for part in parts]


def _bad(message: str) -> Refusal:
    return Refusal("bad_results", message)
