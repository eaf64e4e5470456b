"""What a name may be. No Django here: lists of entrants are checked without a database."""

import re
import unicodedata

from games.refusal import Refusal

NAME_LENGTH = 40
_JOINERS = "\u200c\u200d"  # Invisible, but Persian names and emoji need them.
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"  # Letters and symbols that print as nothing.
_INVISIBLE = re.compile("[\u034f\u200c\u200d\ufe00-\ufe0f]")
_BLANK = re.compile("[\u115f\u1160\u2800]")


def clean_name(given: str) -> str:
    """A name on one line, with nothing in it that hides or reorders the text around it."""
    name = " ".join(unicodedata.normalize("NFC", given).split())
    if not name.strip(f" {_JOINERS}{_BLANKS}"):
        raise Refusal("bad_name", "Give a name.")
    if len(name) > NAME_LENGTH:
        raise Refusal("bad_name", f"A name can have at most {NAME_LENGTH} characters.")
    if any(unicodedata.category(c) in ("Cc", "Cf", "Cs") and c not in _JOINERS for c in name):
        raise Refusal("bad_name", "A name cannot hold invisible or control characters.")
    return name


def fold(name: str) -> str:
    """The same for names that differ only in case, spacing or Unicode form."""
    plain = unicodedata.normalize("NFKC", _INVISIBLE.sub("", name))
    return " ".join(_BLANK.sub(" ", unicodedata.normalize("NFKC", plain.casefold())).split())


def unaccented(name: str) -> str:
    """For finding and sorting, so that Émile comes under E."""
    letters = unicodedata.normalize("NFD", fold(name))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
