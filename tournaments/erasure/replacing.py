"""Finds one person's names in a text, and spares other people's and ordinary words."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping

SHORT_WORD = 6
"""A name of up to this many letters may be a word too, as Will is, so its capitals count."""
# Scripts that put no space around a name: Thai to Myanmar, Khmer, Chinese, Japanese and Korean.
_UNSPACED = re.compile("[\u0e00-\u109f\u1780-\u17ff\u3040-\u9fff\uac00-\ud7af]")

Span = tuple[int, int]


def replace_names(text: str, replacements: Mapping[str, str], spared: Iterable[str] = ()) -> str:
    """Whole words only, and none that is part of a `spared` phrase, as Al is of Al Smith."""
    found = [
        (span, replacement)
        for name, replacement in replacements.items()
        for span in _spans(text, name)
    ]
    if not found:
        return text
    kept = [span for phrase in (*spared, *replacements.values()) for span in _spans(text, phrase)]
    pieces, done = [], 0
    for (start, end), replacement in sorted(found, key=lambda one: (one[0][0], -one[0][1])):
        if start >= done and not any(left <= start and end <= right for left, right in kept):
            pieces += [text[done:start], replacement]
            done = end
    return "".join([*pieces, text[done:]])


def clues(name: str) -> set[str]:
    """A text with the name in it has one of these, in JSON too and under any collation."""
    word = max(re.split(r'[\s"\\]+', name), key=len)
    return {word, word.lower(), word.upper(), word.capitalize(), unicodedata.normalize("NFD", word)}


def _spans(text: str, name: str) -> Iterator[Span]:
    is_short = name.isalpha() and len(name) <= SHORT_WORD
    forms = {name, name.capitalize(), name.upper()} if is_short else {name}
    forms |= {unicodedata.normalize("NFD", form) for form in forms}
    for form in forms:
        pattern = r"\s+".join(map(re.escape, form.split()))
        for found in re.finditer(pattern, text, re.NOFLAG if is_short else re.IGNORECASE):
            start, end = found.span()
            around = text[start - 1 : start] + text[end : end + 1]
            if _UNSPACED.match(found[0]):
                is_whole = len(found[0]) > 1 or not any(map(str.isalnum, around))
            else:
                is_whole = not any(map(_continues_word, around))
            if is_whole and found[0]:
                yield start, end


def _continues_word(character: str) -> bool:
    is_letter = unicodedata.category(character)[0] in "LMN" or character == "_"
    return is_letter and not _UNSPACED.match(character)
