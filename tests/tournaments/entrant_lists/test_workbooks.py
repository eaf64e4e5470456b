import io
import zipfile

import openpyxl
import pytest

from games.refusal import Refusal
from tournaments.entrant_lists.reading import read_file

SHEET = "xl/worksheets/sheet1.xml"
ROWS = [["Club night"], [], [None, "Seed", "Name"], [None, 3.0, "Zoë"], [], [None, "1", 1984]]
READ = [(4, "Zoë", 3), (6, "1984", 1)]


def workbook(*sheets):
    book = openpyxl.Workbook()
    for number, rows in enumerate(sheets):
        sheet = book.create_sheet() if number else book.active
        for row in rows:
            sheet.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def archive(parts, claimed_size=None):
    with zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as packed:
        for name, content in parts.items():
            packed.writestr(name, content)
        if claimed_size:
            packed.getinfo(SHEET).file_size = claimed_size
    return saved.getvalue()


def edited(content, old, new, **options):
    with zipfile.ZipFile(io.BytesIO(content)) as packed:
        parts = {name: packed.read(name) for name in packed.namelist()}
    assert old in parts[SHEET]
    return archive(parts | {SHEET: parts[SHEET].replace(old, new, 1)}, **options)


def ending_with(rows, **options):
    return edited(workbook(ROWS), b"</sheetData>", rows + b"</sheetData>", **options)


def read(content):
    return read_file(io.BytesIO(content))


def people(content):
    return [(one.line, one.name, one.seed) for one in read(content).entrants]


def test_rows_keep_their_numbers():
    assert people(workbook(ROWS)) == READ


def test_the_sheet_with_the_list_is_found_and_named():
    content = workbook([], [["Read me first"]], ROWS)
    assert people(content) == READ
    assert "“Sheet2” was read, and not “Sheet1”" in read(content).notes[0]


@pytest.mark.parametrize("stated", [b"A1:A1", b"A1:XFD1048576"])
def test_wrong_dimensions_change_nothing(stated):
    assert people(edited(workbook(ROWS), b"A1:C6", stated)) == READ


def test_a_formula_gives_its_saved_value_or_a_problem():
    formula = b'<row r="%d"><c r="B%d"%s</c><c r="C%d" t="str"><f>A1</f><v>%s</v></c></row>'
    seeds = {b"Bo": b"><f>1+1</f><v>2</v>", b"Cy": b"><f>2+2</f>", b"Di": b' t="str"><f>A2</f><v/>'}
    rows = (formula % (n, n, seed, n, name) for n, (name, seed) in enumerate(seeds.items(), 7))
    content = ending_with(b"".join(rows))
    assert people(content) == [*READ, (7, "Bo", 2), (9, "Di", None)]
    ((line, message),) = [(one.line, one.message) for one in read(content).problems]
    assert line == 8
    assert "no saved value" in message


ENTITY = b'<!DOCTYPE w [<!ENTITY a "aaaa">]><worksheet'
REFUSED = {
    "unpacks to over 50 MB": lambda: ending_with(b" " * 51 * 2**20),
    "over 50 MB": lambda: ending_with(b" " * 51 * 2**20, claimed_size=900),
    "over 20,000 rows": lambda: ending_with(b"<row/>" * 10**6),
    "20,000 rows": lambda: ending_with(b'<row r="1048576"/>'),
    "columns": lambda: ending_with(b'<row r="7"><c r="XFD7"/></row>'),
    "too many cells": lambda: ending_with(b"<row>" + b"<c/>" * 3 * 10**6 + b"</row>"),
    "cut short": lambda: workbook(ROWS)[:-200],
    "damaged": lambda: edited(workbook(ROWS), b"<worksheet", ENTITY),
    "no entrants": lambda: workbook([]),
    ".ods": lambda: archive({"mimetype": "", "content.xml": ""}),
    "Numbers": lambda: archive({"Index/Document.iwa": ""}),
    "zip archive": lambda: archive({"list.csv": "Ana"}),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_what_is_too_large_or_no_workbook_is_refused_with_its_cause(cause):
    with pytest.raises(Refusal, match=cause):
        read(REFUSED[cause]())
