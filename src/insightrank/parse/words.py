"""The words of a header or sentence."""

import re
from functools import lru_cache

WORD = re.compile(r"[^\W\d_]+(?:&[^\W\d_]+)*|\d+(?:[.,]\d+)*")
LONG_WORD = re.compile(r"[a-z]{3,}")
POSSESSIVE = re.compile(r"['’]s\b")


def lower_in_place(text: str) -> str:
    """Lower case with every character where it was: "İ" is the one letter whose lower case is longer."""
    return text.replace("İ", "I").lower()


def words(text: str) -> list[str]:
    """Lower-case words and numbers, in order, without punctuation: "R&D costs (net)" is r&d, costs, net."""
    return WORD.findall(POSSESSIVE.sub("", text.lower()))


@lru_cache(maxsize=1 << 14)
def stems(text: str, without: frozenset[str]) -> frozenset[str]:
    """The words of three letters or more, less a final "s": enough to tell whether two names overlap."""
    return frozenset(word.removesuffix("s") for word in LONG_WORD.findall(text.lower())) - without
