"""Many texts as one array of terms, with what each word says of time and direction."""

import re
from collections.abc import Sequence
from itertools import chain

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from insightrank.labels.naming import terms, token_terms
from insightrank.labels.sentence import DOWN, MOVE, UP
from insightrank.parse.caches import cached_by_word

Codes = NDArray[np.intp]

RISE, FALL, VERB, COMPARES = 1, 2, 4, 8
_KINDS = {
    RISE: re.compile(UP),
    FALL: re.compile(DOWN),
    VERB: re.compile(
        r"was|were|is|are|ha[sd]|have|rose|fell|grew|totall?ed|(?:in|de)creased|declined|improved"
        r"|remained|amounted"
        r"|consist\w+|include[sd]|represent\w*|came|recorded|recognized|incurred|booked|spent|generated"
    ),
    COMPARES: re.compile(r"compar\w+|from|over|than|versus|vs|since"),
}
MOVES = re.compile(MOVE)
YEAR = re.compile(r"(?:fy)?((?:19|20)\d\d)")
# Words that name no item. Those of figures go too, so that a text reads the same with them and without.
NO_ITEM = terms(
    "million billion thousand percent percentage point approximately quarter first second third "
    "fourth three six "
    "nine twelve week compared prior same last respectively this these that which was were is are we had have"
)


@cached_by_word
def _read(token: str) -> tuple[tuple[str, ...], int, int]:
    """A lower-case token's terms, kinds and year."""
    word = token.strip(".,;:()“”\"'’")
    if not word[:1].isalpha():
        year = YEAR.match(word) if len(word) < 7 else None
        return (
            () if word[:1] in "$0123456789" else item_terms(token_terms(token)),
            0,
            int(year[1]) if year else 0,
        )
    kinds = sum(kind for kind, pattern in _KINDS.items() if pattern.fullmatch(word))
    return () if MOVES.fullmatch(word) else item_terms(token_terms(token)), kinds, 0


def item_terms(found: Sequence[str]) -> tuple[str, ...]:
    return tuple(term for term in found if term not in NO_ITEM and term[0].isalpha() and len(term) > 1)


class Tokens:
    """`text`, `kinds` and `year` have an entry for each token; `term` and `token`, for each term."""

    def __init__(self, lower: Sequence[str], vocabulary: dict[str, int]) -> None:
        """A term that is new to `vocabulary` is added to it."""
        split = pc.utf8_split_whitespace(pa.array(lower, pa.string()))
        encoded = split.flatten().dictionary_encode()
        found, kinds, years = zip(*map(_read, ["", *encoded.dictionary.to_pylist()]), strict=True)
        distinct = encoded.indices.to_numpy() + 1
        self.count = len(lower)
        self.starts: Codes = split.offsets.to_numpy().astype(np.intp)
        self.text: Codes = np.repeat(np.arange(self.count), np.diff(self.starts))
        self.kinds: Codes = np.array(kinds)[distinct]
        self.year: Codes = np.array(years)[distinct]
        sizes = np.fromiter(map(len, found), np.intp)
        flat = np.array([vocabulary.setdefault(term, len(vocabulary)) for term in chain(*found)], np.intp)
        self.token: Codes = np.repeat(np.arange(len(distinct)), sizes[distinct])
        within = np.arange(len(self.token)) - np.searchsorted(self.token, self.token)
        self.term: Codes = flat[(np.cumsum(sizes) - sizes)[distinct[self.token]] + within]

    def first(self, where: NDArray[np.bool_]) -> Codes:
        """For each text, the position of its first token `where`; or of its end."""
        places = np.append(np.flatnonzero(where), len(self.text))
        return np.minimum(places[np.searchsorted(places, self.starts[:-1])], self.starts[1:])

    def direction(self) -> Codes:
        """For each text, 1 if its first word of change is of a rise, -1 if of a fall, and 0 without one."""
        return np.sign(self.first(self.kinds & FALL > 0) - self.first(self.kinds & RISE > 0))

    def latest_year(self, most: int) -> Codes:
        """For each text, the latest year that it is about, or 0. "Up from 2022" is about 2023."""
        dated = (self.year > 0) & (self.year <= most)
        latest = np.zeros(self.count, np.intp)
        np.maximum.at(latest, self.text[dated], self.year[dated])
        is_compared = (self.first(self.kinds & COMPARES > 0) < self.first(dated)) & (latest > 0)
        return np.minimum(latest + is_compared, most)
