"""Sentences that mention entrants whose names only the driver knows."""

import re
from collections.abc import Iterable, Mapping

from tournaments.language import listed

_MENTION = re.compile(r"\{(-?\d+)\}")


def spell(text: str, names: Mapping[int, str]) -> str:
    """Puts names into any sentence from this package. The answer is plain text, not HTML."""
    return _MENTION.sub(lambda found: names.get(int(found[1]), "a former entrant"), text)


def mentioned_in(texts: Iterable[str]) -> set[int]:
    return {int(entrant) for text in texts for entrant in _MENTION.findall(text)}


def mention(*entrants: int) -> str:
    return listed(f"{{{entrant}}}" for entrant in entrants)
