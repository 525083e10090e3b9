"""The words of a header or sentence, and their stems."""

import re

from Stemmer import Stemmer

from insightrank.parse.caches import cached_by_label, cached_by_word

WORD = re.compile(r"[^\W\d_]+(?:&[^\W\d_]+)*|\d+(?:[.,]\d+)*")
FILLER = frozenset(["a", "and", "by", "for", "from", "in", "net", "of", "on", "the", "to", "total"])
POSSESSIVE = re.compile(r"['’]s\b")


def lower_in_place(text: str) -> str:
    """Lower case with every character where it was: "İ" is the one letter whose lower case is longer."""
    return text.replace("İ", "I").lower()


def words(text: str) -> list[str]:
    """Lower-case words and numbers, in order, without punctuation: "R&D costs (net)" is r&d, costs, net."""
    return WORD.findall(POSSESSIVE.sub("", text.lower()))


@cached_by_word
def stem(word: str) -> str:
    """The Snowball stem of a lower-case word: "operating" and "operations" are both "oper"."""
    return Stemmer("english", 0).stemWord(word)  # one stemmer cannot be shared by threads


@cached_by_label
def stems(text: str, without: frozenset[str] = frozenset()) -> frozenset[str]:
    """The stems of the words of letters that are not in `without`: what two names are compared by."""
    return frozenset(stem(word) for word in words(text) if word[0].isalpha() and word not in without)


def singular(word: str) -> str:
    """For looking a noun up in a list, where its stem would take "product" for "production"."""
    return word.removesuffix("s") or word
