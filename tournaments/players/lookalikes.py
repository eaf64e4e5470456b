"""When two names are one name. No Django here: lists of entrants are checked without a database.

They are if they differ only in case, spacing, Unicode form or characters that print as nothing, or
if they print alike, as a Cyrillic letter and a Latin one may. Accents tell names apart.

No single key can say that. "IAN" is "Ian", "Ian" prints as "lan" and "lan" is "Lan", but Ian and
Lan are two people. So a name has a few keys, and is only the same as those that share one.
"""

import hashlib
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

import disarm
import regex

# These take up room and print nothing: Hangul fillers, a Braille blank and the like.
_BLANK = regex.compile("[\u115f\u1160\u2800\u3164\uffa0\ufffc\U00013441\U00013442\U0001d159]")
_INVISIBLE = regex.compile(r"[\p{Default_Ignorable_Code_Point}\U00016fe4]")
# A dot on a letter that has one, and an accent on top of itself.
_OVERPRINTED = regex.compile(r"(?<=\p{Soft_Dotted})\u0307+|(\p{Nonspacing_Mark})(?=\1)")
# A stroke tells two names apart as an accent does, though the table of look-alikes ignores it.
_OWN_LETTERS = "ØøĐđĦħŁłŦŧÞþŊŋ"
_SAME_SHAPE = str.maketrans("I10", "llO")


def fold(name: str) -> str:
    """The same for names that differ only in case, spacing, Unicode form or what is invisible."""
    return unicodedata.normalize("NFKC", visible(name).casefold())


def visible(name: str) -> str:
    """What is left to see of a name, in its plainest form."""
    shown = _INVISIBLE.sub("", _BLANK.sub(" ", name))
    return " ".join(unicodedata.normalize("NFKC", shown).split())


@lru_cache(maxsize=2**15)  # Each entry into an event is compared with all of its names.
def name_keys(name: str) -> frozenset[str]:
    """Names that are the same share one of these."""
    as_printed = _in_latin(visible(name))
    return frozenset(
        {
            f"letters {_in_latin(fold(name)).casefold()}",
            f"letters {as_printed.casefold()}",
            f"shapes {as_printed.translate(_SAME_SHAPE)}",
        }
    )


def key_numbers(*names: str) -> list[int]:
    """Their keys as `Player.name_keys` stores them. If these change, a migration must follow."""
    keys = {key for name in names for key in name_keys(name)}
    digests = (hashlib.sha256(key.encode(errors="replace")).digest() for key in keys)
    return sorted(int.from_bytes(digest[:8], signed=True) for digest in digests)


def same_name(one: str, other: str) -> bool:
    if name_keys(one).isdisjoint(name_keys(other)):
        return False
    if fold(one) == fold(other):
        return True
    # Two letters of one alphabet may both pass for a Latin one, and still differ to its readers.
    scripts = disarm.detect_scripts(f"{visible(one)} {visible(other)}")
    return len(scripts) != 1 or scripts == [disarm.Script.LATIN]


class NameSet:
    """Names, in which any name that is the same as one of them is found."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        self._by_key: defaultdict[str, list[str]] = defaultdict(list)
        for name in names:
            self.add(name)

    def __contains__(self, name: str) -> bool:
        return self.find(name) is not None

    def add(self, name: str) -> None:
        for key in name_keys(name):
            self._by_key[key].append(name)

    def find(self, name: str) -> str | None:
        """The one that it is the same as, spelled as that was added."""
        near = (held for key in sorted(name_keys(name)) for held in self._by_key.get(key, ()))
        return next((held for held in near if same_name(name, held)), None)


def _in_latin(text: str) -> str:
    """With each character that can pass for a Latin one replaced by that one."""
    swapped = "".join(map(_latin_twin, unicodedata.normalize("NFD", text)))
    return _OVERPRINTED.sub("", unicodedata.normalize("NFD", swapped))


@lru_cache(maxsize=2**12)
def _latin_twin(character: str) -> str:
    if character == "\N{LATIN CAPITAL LETTER ETH}":
        return "\N{LATIN CAPITAL LETTER D WITH STROKE}"
    if character in _OWN_LETTERS or unicodedata.category(character) in ("Mn", "Cs"):
        return character
    return disarm.normalize_confusables(character)
