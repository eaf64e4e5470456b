"""Sentences that mention entrants whose names only the driver knows."""

import re
from collections.abc import Iterable, Mapping
from fractions import Fraction

DECIMALS = 2

_MENTION = re.compile(r"\{(-?\d+)\}")


def spell(text: str, names: Mapping[int, str]) -> str:
    """Puts names into any sentence from this package. The answer is plain text, not HTML."""
    return _MENTION.sub(lambda found: names.get(int(found[1]), "a former entrant"), text)


def mentioned_in(texts: Iterable[str]) -> set[int]:
    return {int(entrant) for text in texts for entrant in _MENTION.findall(text)}


def mention(*entrants: int) -> str:
    return listed(f"{{{entrant}}}" for entrant in entrants)


def listed(items: Iterable[str]) -> str:
    *rest, last = items
    return f"{', '.join(rest)} and {last}" if rest else last


def figure(value: Fraction | int, decimals: int = DECIMALS) -> str:
    """Points as people read them: 3, 2.5, 1.67."""
    return f"{float(value):z.{decimals}f}".rstrip("0").rstrip(".")


def counted(count: Fraction | int, noun: str) -> str:
    return f"{figure(count)} {noun}{'' if count == 1 else 's'}"


def ordinal(place: int) -> str:
    teen = place % 100 in (11, 12, 13)
    return f"{place}{'th' if teen else {1: 'st', 2: 'nd', 3: 'rd'}.get(place % 10, 'th')}"
