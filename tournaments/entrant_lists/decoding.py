"""From the bytes of a file to its text."""

import codecs
import re

import charset_normalizer

from games.refusal import Refusal

SAVE_AS = "Save it as an Excel workbook (.xlsx) or as CSV UTF-8, or paste the names."

# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
_LEGACY = {"cp1252": "Windows-1252", "mac_roman": "Mac Roman"}
_OTHER_FILES = {
    rb"%PDF": "a PDF",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|....ftyp": "a picture",
    rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a": "a compressed archive",
}
_OTHER_TEXTS = {
    r"\{\\rtf": "a rich-text document (.rtf)",
    r"(?i:<(\?xml|!doctype|html|table|meta))": "a web page or XML",
    r'\[\s*[{"]|\{\s*"': "JSON",
    r"BEGIN:VCARD": "a file of contact cards (.vcf)",
}
_OFFICE_CONTAINER = b"\xd0\xcf\x11\xe0"
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x19]")
_PUNCTUATION = "\xa0\xab\xb4\xb7\xbb\u2013\u2014\u2018\u2019\u201c\u201d\u2022\u2026"
_SAMPLE = 50_000


def decode(content: bytes) -> tuple[str, list[str]]:
    """The text, and a note if its encoding had to be guessed."""
    _refuse_other_files(content)
    marked = (encoding for mark, encoding in _MARKS.items() if content.startswith(mark))
    declared = next(marked, None) or _unmarked_utf16(content)
    notes = []
    try:
        text = content.decode(declared or "utf-8")
    except UnicodeDecodeError:
        if declared:
            raise unreadable("The file is damaged, cut short or in mixed encodings.") from None
        text, label = _decode_legacy(content)
        notes.append(f"The file is not UTF-8 and was read as {label}. Check the accents.")
    _refuse_other_texts(text)
    return text, notes


def unreadable(cause: str) -> Refusal:
    return Refusal("list_unreadable", f"{cause} {SAVE_AS}")


def _refuse_other_files(content: bytes) -> None:
    if content.startswith(_OFFICE_CONTAINER):
        if "EncryptedPackage".encode("utf-16-le") in content:
            raise unreadable("The workbook is encrypted. Remove its password.")
        raise unreadable("This is an old Office file, such as .xls or .doc.")
    for signature, kind in _OTHER_FILES.items():
        if re.match(signature, content, re.DOTALL):
            raise unreadable(f"This is {kind}, not a list.")


def _refuse_other_texts(text: str) -> None:
    if len(_CONTROLS.findall(text[:_SAMPLE])) > 2 + len(text[:_SAMPLE]) // 100:
        raise unreadable("The file is not text.")
    for opening, kind in _OTHER_TEXTS.items():
        if re.match(opening, text.lstrip()):
            raise unreadable(f"This is {kind}, not a list.")


def _unmarked_utf16(content: bytes) -> str | None:
    """In any script, spaces, separators and line ends leave zeros on one side of their pairs."""
    even, odd = content[::2].count(0), content[1::2].count(0)
    if abs(even - odd) <= max(1, len(content) // 40):
        return None
    return "utf-16-be" if even > odd else "utf-16-le"


def _decode_legacy(content: bytes) -> tuple[str, str]:
    """A few names are too little for statistics, so those only put a name to a refusal."""
    _refuse_other_texts(content[:_SAMPLE].decode("latin-1"))
    for encoding, label in _LEGACY.items():
        text = content.decode(encoding, errors="replace")
        if "\ufffd" not in text and not any(map(_is_garbled, set(text.split()))):
            return text, label
    guess = charset_normalizer.from_bytes(content[:_SAMPLE]).best()
    perhaps = f" (perhaps {guess.encoding})" if guess else ""
    raise unreadable(f"The file's encoding{perhaps} is not one whose letters can be read safely.")


def _is_garbled(word: str) -> bool:
    """The wrong code page puts symbols and capitals inside words, or accents on every letter."""
    if word.isascii():
        return False
    for before, this, after in zip(f" {word}", word, f"{word[1:]} ", strict=False):
        if this.isascii() or this in _PUNCTUATION:
            continue
        if not this.isalpha() and (before.isalpha() or after.isalpha()):
            return True
        if this.isupper() and (before.islower() or (before.isupper() and after.islower())):
            return True
    return re.search(r"[^\x00-\x7f]{4}", word) is not None
