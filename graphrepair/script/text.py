"""How step texts are compared and quoted."""

import json
import re
import unicodedata

# Controls, line separators, direction overrides and non-characters: unsafe on a terminal or in XML.
UNPRINTABLE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufeff\ufffe\uffff\ud800-\udfff]"
)
_STRAIGHT = str.maketrans("‘’“”", "''\"\"")


def composed(text: str) -> str:
    """One encoding for each accented letter, however the keyboard or the file system wrote it."""
    return unicodedata.normalize("NFC", text)


def plain_spaces(text: str) -> str:
    """No-break spaces come with text copied from a page, and nobody can see them."""
    return text.replace("\xa0", " ").replace("\u202f", " ")


def straight_quotes(text: str) -> str:
    return text if text.isascii() else text.translate(_STRAIGHT)


def fold(text: str) -> str:
    """Drop the differences that do not make another step.

    >>> fold("  Boil the  WATER.")
    'boil the water'
    """
    return " ".join(unicodedata.normalize("NFC", text).casefold().split()).removesuffix(".")


def escape_unprintable(text: str) -> str:
    return UNPRINTABLE.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def quote(text: str) -> str:
    """Write `text` as a one-line JSON string that is safe on a terminal."""
    return escape_unprintable(json.dumps(text, ensure_ascii=False))
