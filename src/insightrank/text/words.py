"""The words of a header or sentence."""

import re

WORD = re.compile(r"[^\W\d_]+(?:&[^\W\d_]+)*|\d+(?:[.,]\d+)*")
POSSESSIVE = re.compile(r"['’]s\b")


def lower_in_place(text: str) -> str:
    """Lower case with every character where it was: "İ" is the one letter whose lower case is longer."""
    return text.replace("İ", "I").lower()


def words(text: str) -> list[str]:
    """Lower-case words and numbers, in order, without punctuation: "R&D costs (net)" is r&d, costs, net."""
    return WORD.findall(POSSESSIVE.sub("", text.lower()))
