"""Plurals, ordinals, lists, figures and lengths of time, by the rules of the reader's language.

The rules are Babel's and the words are gettext's. No Django here: pure code may use all of it.
"""

from collections.abc import Iterable
from contextvars import ContextVar
from decimal import Decimal, localcontext
from fractions import Fraction
from functools import lru_cache
from gettext import NullTranslations
from typing import NamedTuple

from babel import Locale
from babel.lists import format_list
from babel.numbers import format_decimal
from babel.units import format_unit

DECIMALS = 2


class Language(NamedTuple):
    locale: Locale
    catalog: NullTranslations


ENGLISH = Language(Locale("en", "GB"), NullTranslations())
LANGUAGE = ContextVar("language", default=ENGLISH)


def gettext(text: str) -> str:
    return LANGUAGE.get().catalog.gettext(text)


def ngettext(singular: str, plural: str, count: Fraction | float) -> str:
    locale, catalog = LANGUAGE.get()
    if count != int(count):
        # gettext knows only whole numbers, so one that takes the same form stands in.
        form = locale.plural_form(Decimal(_rounded(count, DECIMALS)))
        count = next((whole for whole in range(20) if locale.plural_form(whole) == form), 2)
    return catalog.ngettext(singular, plural, int(count))


def counted(count: Fraction | int, singular: str, plural: str, **fields: object) -> str:
    """As in `counted(3, "{n} table", "{n} tables")`."""
    return ngettext(singular, plural, count).format(n=figure(count), **fields)


def figure(value: Fraction | int, decimals: int = DECIMALS) -> str:
    """Points as people read them: 3, 2.5, 1.67."""
    return _in_locale(_rounded(value, decimals), LANGUAGE.get().locale)


@lru_cache(maxsize=4096)
def _in_locale(digits: str, locale: Locale) -> str:
    with localcontext(prec=len(digits) + 1):  # The usual 28 digits may be too few.
        return format_decimal(Decimal(digits), "0.#", locale, decimal_quantization=False)


def ordinal(place: int) -> str:
    locale, catalog = LANGUAGE.get()
    patterns = {
        "one": catalog.pgettext("ordinal: one", "{n}st"),
        "two": catalog.pgettext("ordinal: two", "{n}nd"),
        "few": catalog.pgettext("ordinal: few", "{n}rd"),
        "many": catalog.pgettext("ordinal: many", "{n}th"),
    }
    other = catalog.pgettext("ordinal: other", "{n}th")
    return patterns.get(locale.ordinal_form(place), other).format(n=place)


def listed(items: Iterable[str]) -> str:
    return format_list(list(items), locale=LANGUAGE.get().locale)


def duration(**counts: int) -> str:
    """As in `duration(hour=1, minute=20)`. A unit of which there is none is left out."""
    locale = LANGUAGE.get().locale
    parts = [
        format_unit(count, f"duration-{unit}", format="0", locale=locale)
        for unit, count in counts.items()
        if count
    ]
    return format_list(parts, "unit-narrow", locale)


def _rounded(value: Fraction | float, decimals: int) -> str:
    """As a float rounds, so that a page agrees with the numbers of the API and the files."""
    return f"{float(value):z.{decimals}f}"
