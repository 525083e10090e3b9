"""What the ontology model sees of a table: each column, and each pair of a child and a parent."""

import re
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from insightrank.rdf.lexicon import ROLES, THINGS
from insightrank.rdf.table import Table

Floats = NDArray[np.float64]

MAX_COLUMNS = 64  # that the model looks at, since pairs grow as the square
KEY_ROWS = 1_000  # from each end of a long table, to find keys and dependencies
CONFIRMATIONS = 12  # rows that repeat a value and what depends on it, from which that is no accident
TEXT_ROWS = 24  # to tell what a column holds

WORD = re.compile(r"[^\W\d_]+|[#%]")
CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
MONTH = r"(?:jan|feb|mar|apr|may|ju[nl]|aug|sept?|oct|nov|dec)(?:r?uary|ch|il|[ey]|ust|[eo]m?ber)?(?![a-z])"
CONTENT = re.compile(
    r"(?P<year>(?:1[5-9]|20)\d\d(?: ?[-–/] ?\d{2,4})?$)"
    rf"|(?P<date>(?:\d\d? ?{MONTH}|{MONTH}\.? \d|\d{{1,4}}[-/.]\d\d?[-/.]\d\d))"
    r"|(?P<integer>#?\d{1,3}(?:\.|st|nd|rd|th)?$)"
    r"|(?P<number>[\W\d]*\d[\W\d]*(?:[a-z]{1,3}\W*)?$)"
    r"|(?P<address>https?:|www\.)"
    r"|(?P<code>(?-i:[A-Z\d]{2,6}|[A-Z]{1,4}[- ]?[\d.-]+)$)"
    r"|(?P<words>.*?[^\W\d_]{2})"
    r"|(?P<other>)",
    re.IGNORECASE | re.DOTALL,
)
KINDS = list(CONTENT.groupindex)


class Features(NamedTuple):
    columns: Floats  # [column, feature]
    pairs: Floats  # [child, parent, feature]
    words: list[tuple[str, ...]]  # each column's header words, its whole header and its neighbours'
    headers: list[str]  # reduced to their words, so that they can be looked up in pairs
    combinations: NDArray[np.int64]  # [column, column]: how many different pairs of values they hold
    belongs: NDArray[np.bool_]  # [child, parent]: a dependency that the headers or many rows bear out


class Header(NamedTuple):
    words: tuple[str, ...]
    whole: str
    flags: tuple[bool, ...]  # for each thing whether it names one, then whether it describes one; then roles


def describe(table: Table) -> Features:
    rows = table.rows if len(table.rows) <= 2 * KEY_ROWS else table.rows[:KEY_ROWS] + table.rows[-KEY_ROWS:]
    headers = [read_header(text) for text in table.header[:MAX_COLUMNS]]
    texts = list(zip(*(rows or [[""] * len(headers)]), strict=True))[:MAX_COLUMNS]
    combinations = _combinations(texts)
    content = np.array([_content(column) for column in texts])
    flags = np.array([header.flags for header in headers], dtype=float)
    title = set(_stems(table.title))
    in_title = np.array([not title.isdisjoint(header.words) for header in headers])
    columns = _column_features(content, flags, in_title)
    pairs, belongs = _pair_features(headers, content, flags, combinations, len(texts[0]))
    wholes = ["", *(header.whole for header in headers), ""]
    words = [
        (
            *header.words,
            f"={header.whole}",
            f"{min(n, 2)}={header.whole}",
            f"<{wholes[n]}",
            f">{wholes[n + 2]}",
        )
        for n, header in enumerate(headers)
    ]
    return Features(columns, pairs, words, wholes[1:-1], combinations, belongs)


def poster_subject(table: Table) -> int:
    """The baseline: the leftmost column that holds mostly distinct words, or else the first."""
    for place, column in enumerate(zip(*table.rows, strict=True)):
        distinct, _, _, _, *kinds = _content(column)
        if distinct > 0.5 and kinds[KINDS.index("words")] > 0.5:
            return place
    return 0


@lru_cache(maxsize=1 << 15)
def read_header(text: str) -> Header:
    text = CAMEL_HUMP.sub(" ", text[:200])
    words = set(WORD.findall(text.lower()))
    describes = [not words.isdisjoint(attributes) for _, attributes in THINGS.values()]
    last = (WORD.findall(text.lower().partition("(")[0].partition(" of ")[0]) or [""])[-1]
    head = (words - {last} or words) if last == "name" else {last}  # "Airport name" names an airport
    names = [last in nouns or not head.isdisjoint(nouns) for nouns, _ in THINGS.values()]
    roles = [not words.isdisjoint(cues) for cues in ROLES.values()]
    stems = _stems(text)
    return Header(tuple(dict.fromkeys(stems)), " ".join(stems), (*names, *describes, *roles))


def _stems(text: str) -> list[str]:
    return [word.removesuffix("s") or word for word in WORD.findall(text.lower())]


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


def _column_features(content: Floats, flags: Floats, in_title: NDArray[np.bool_]) -> Floats:
    distinct, filled, length, in_order = content[:, :4].T
    kinds = content[:, 4:]
    place = np.arange(len(content))
    wordy = kinds[:, KINDS.index("words")] > 0.5
    label = wordy & (distinct > 0.8)
    loose_label = wordy & (distinct > 0.5)
    names = flags[:, : len(THINGS)].any(axis=1)
    single = [
        np.ones(len(content)),
        distinct,
        distinct == 1,
        distinct < 0.3,
        filled,
        filled == 1,
        np.log1p(length) / 3,
        length > 45,
        length < 4,
        in_order,
        in_order * wordy,
        in_title,
        place == 0,
        place == 1,
        np.log1p(place),
        names,
        flags[:, len(THINGS) : 2 * len(THINGS)].any(axis=1),
        wordy * distinct,
        label,
        *(
            found & (found.cumsum() == 1)
            for found in (wordy, label, loose_label, names, names & label, distinct == 1)
        ),
        np.log1p(label.cumsum() - label),
    ]
    return np.hstack([np.array(single).T, kinds, flags])


def _pair_features(
    headers: list[Header], content: Floats, flags: Floats, combinations: NDArray[np.int64], height: int
) -> tuple[Floats, NDArray[np.bool_]]:
    place = np.arange(len(headers))
    offset = place[:, None] - place  # how far the child is to the right of the parent
    values = combinations.diagonal()
    kinds = content[:, 4:]
    wordy = kinds[:, KINDS.index("words")] > 0.5
    wordy_so_far = wordy.cumsum() - wordy
    nearest_words = (offset > 0) & wordy & (wordy_so_far[:, None] == wordy_so_far + 1)
    names, describes = flags[:, : len(THINGS)], flags[:, len(THINGS) : 2 * len(THINGS)]
    attribute = describes @ names.T > 0
    determines = combinations == values
    words = [set(header.words) for header in headers]
    shared = np.array([[len(child & parent) / (len(parent) or 1) for parent in words] for child in words])
    pairs = [
        offset == 1,
        offset == 2,
        offset == -1,
        offset > 0,
        np.log1p(abs(offset)),
        nearest_words,
        nearest_words & ~wordy[:, None],
        attribute,
        attribute & (offset > 0) & (offset < 3),
        attribute & nearest_words,
        determines,
        values / combinations,
        determines * (values[:, None] > 1) * np.minimum(1, (height - values) / 3),  # seen to hold on repeats
        shared > 0,
        shared == 1,
        (shared > 0) & (offset == 1),
        (offset == 1) * flags[:, -1:],
        kinds @ kinds.T,
        np.maximum(0, content[:, 1:2] - content[:, 1]),  # the child is filled where the parent is not
    ]
    by_headers = (attribute & ~names.any(axis=1, keepdims=True)) | ((shared == 1) & (offset > 0))
    varied = (values >= 3) & (content[:, 1] == 1)
    by_rows = (
        (height - values >= CONFIRMATIONS) & varied[:, None] & ((values > values[:, None]) | (offset > 0))
    )
    return np.stack(pairs, axis=2, dtype=float), determines & wordy & (by_headers | by_rows)
