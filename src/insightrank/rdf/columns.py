"""What each column of a table is like: its header's words, what its cells hold, and how they repeat."""

import re
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from insightrank.parse.periods import MONTH
from insightrank.parse.words import singular
from insightrank.rdf.lexicon import ROLES, THINGS
from insightrank.rdf.table import Table

Floats = NDArray[np.float64]

MAX_COLUMNS = 64  # that the model looks at, since pairs grow as the square
KEY_ROWS = 1_000  # from each end of a long table, to find keys and dependencies
TEXT_ROWS = 24  # to tell what a column holds

WORD = re.compile(r"[^\W\d_]+|[#%]")
CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
CONTENT = re.compile(
    r"(?P<year>(?:1[5-9]|20)\d\d(?: ?[-–/] ?\d{2,4})?$)"
    rf"|(?P<date>(?:\d\d? ?{MONTH}(?![a-z])|{MONTH}\.? \d|\d{{1,4}}[-/.]\d\d?[-/.]\d\d))"
    r"|(?P<integer>#?\d{1,3}(?:\.|st|nd|rd|th)?$)"
    r"|(?P<number>[\W\d]*\d[\W\d]*(?:[a-z]{1,3}\W*)?$)"
    r"|(?P<address>https?:|www\.)"
    r"|(?P<code>(?-i:[A-Z\d]{2,6}|[A-Z]{1,4}[- ]?[\d.-]+)$)"
    r"|(?P<words>.*?[^\W\d_]{2})"
    r"|(?P<other>)",
    re.IGNORECASE | re.DOTALL,
)
KINDS = list(CONTENT.groupindex)


class Header(NamedTuple):
    words: tuple[str, ...]
    whole: str
    flags: tuple[bool, ...]  # for each thing whether it names one, then whether it describes one; then roles


class Columns(NamedTuple):
    """Arrays whose first axis is the column."""

    headers: list[Header]
    names: Floats  # [column, thing]
    describes: Floats  # [column, thing]
    roles: Floats  # [column, role]
    kinds: Floats  # [column, kind]: shares of its filled cells
    distinct: Floats  # different values for each row
    filled: Floats  # the share of cells
    length: Floats  # of a cell, on average
    in_order: Floats
    combinations: NDArray[np.int64]  # [column, column]: how many different pairs of values they hold
    height: int

    @property
    def wordy(self) -> NDArray[np.bool_]:
        return self.kinds[:, KINDS.index("words")] > 0.5

    @property
    def numeric(self) -> NDArray[np.bool_]:
        return self.kinds[:, KINDS.index("number")] > 0.5


def profile(table: Table) -> Columns:
    rows = table.rows if len(table.rows) <= 2 * KEY_ROWS else table.rows[:KEY_ROWS] + table.rows[-KEY_ROWS:]
    headers = [read_header(text) for text in table.header[:MAX_COLUMNS]]
    texts = list(zip(*(rows or [[""] * len(headers)]), strict=True))[:MAX_COLUMNS]
    flags = np.array([header.flags for header in headers], dtype=float)
    names, describes, roles = (
        flags[:, : len(THINGS)],
        flags[:, len(THINGS) : -len(ROLES)],
        flags[:, -len(ROLES) :],
    )
    content = np.array([_content(column) for column in texts])
    distinct, filled, length, in_order = content[:, : -len(KINDS)].T
    kinds, together = content[:, -len(KINDS) :], _combinations(texts)
    return Columns(
        headers, names, describes, roles, kinds, distinct, filled, length, in_order, together, len(texts[0])
    )


@lru_cache(maxsize=1 << 15)
def read_header(text: str) -> Header:
    text = CAMEL_HUMP.sub(" ", text[:200])
    words = set(WORD.findall(text.lower()))
    describes = [not words.isdisjoint(attributes) for _, attributes in THINGS.values()]
    last = (WORD.findall(text.lower().partition("(")[0].partition(" of ")[0]) or [""])[-1]
    head = (words - {last} or words) if last == "name" else {last}  # "Airport name" names an airport
    names = [last in nouns or not head.isdisjoint(nouns) for nouns, _ in THINGS.values()]
    roles = [not words.isdisjoint(cues) for cues in ROLES.values()]
    plain = nouns_of(text)
    return Header(tuple(dict.fromkeys(plain)), " ".join(plain), (*names, *describes, *roles))


def nouns_of(text: str) -> list[str]:
    return [singular(word) for word in WORD.findall(text.lower())]


@lru_cache(maxsize=1 << 16)
def _kind(text: str) -> int:
    match = CONTENT.match(text[:40])
    assert match and match.lastindex
    return match.lastindex - 1


def _content(column: tuple[str, ...]) -> list[float]:
    """Shares of distinct and of filled cells, mean length, whether it is sorted, and each kind's share."""
    filled = [text for text in column if text]
    sample = filled[:TEXT_ROWS]
    kinds = [0.0] * len(KINDS)
    for text in sample:
        kinds[_kind(text)] += 1 / len(sample)
    length = sum(map(len, sample)) / max(len(sample), 1)
    order = [text.zfill(4) for text in sample]
    in_order = len(set(sample)) > 3 and order == sorted(order)
    return [len(set(filled)) / len(column), len(filled) / len(column), length, in_order, *kinds]


def _combinations(texts: list[tuple[str, ...]]) -> NDArray[np.int64]:
    numbered = [{text: code for code, text in enumerate(column)} for column in texts]
    codes = np.array(
        [[numbers[text] for text in column] for numbers, column in zip(numbered, texts, strict=True)]
    )
    joint = np.sort(codes[:, None] * codes.shape[1] + codes, axis=2)
    return 1 + (joint[..., 1:] != joint[..., :-1]).sum(axis=2)
