"""English as the site has always written it, and another language from a catalog alone."""

from fractions import Fraction
from io import BytesIO

import pytest
from babel import Locale
from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.support import Translations

from tournaments.events.wording import length, span
from tournaments.language import LANGUAGE, Language, counted, figure, listed, ordinal


def points(*counts):
    return [counted(count, "{n} point", "{n} points") for count in counts]


@pytest.fixture
def _polish():
    catalog, compiled = Catalog("pl"), BytesIO()
    catalog.add(("{n} point", "{n} points"), ("{n} punkt", "{n} punkty", "{n} punktów"))
    catalog.add("{n}th", "{n}.", context="ordinal: other")
    write_mo(compiled, catalog)
    token = LANGUAGE.set(Language(Locale("pl"), Translations(BytesIO(compiled.getvalue()))))
    yield
    LANGUAGE.reset(token)


def test_english():
    assert points(0, 1, Fraction(3, 2), 2000) == [
        "0 points",
        "1 point",
        "1.5 points",
        "2000 points",
    ]
    assert [ordinal(place) for place in (1, 2, 3, 11, 112, 123)] == [
        *("1st", "2nd", "3rd", "11th", "112th", "123rd")
    ]
    assert [listed("A"), listed("AB"), listed(["{0}", "B", "C"])] == [
        "A",
        "A and B",
        "{0}, B and C",
    ]
    assert [figure(100), figure(Fraction(-1, 1000)), figure(Fraction(-5, 3))] == [
        "100",
        "0",
        "-1.67",
    ]
    assert figure(Fraction(1, 3), 15) == "0.333333333333333"
    assert figure(Fraction(1, 10**9), 9) == "0.000000001"
    assert [span(5400), span(604_800), span(1441 * 60)] == ["90 minutes", "1 week", "1441 minutes"]
    assert length(86_400_000 + 61_000) == "1 day 2 minutes"


@pytest.mark.usefixtures("_polish")
def test_another_language_needs_only_its_catalog():
    assert points(1, 22, 25, Fraction(3, 2)) == ["1 punkt", "22 punkty", "25 punktów", "1,5 punkty"]
    assert [ordinal(1), listed("ABC"), span(300)] == ["1.", "A, B i C", "5 minut"]
