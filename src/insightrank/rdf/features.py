"""What the ontology model sees of a table: each column, and each pair of a child and a parent.

The shipped weights follow the order of these features: after a change, refit them with benchmarks.ontology.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from insightrank.rdf.columns import Columns, Floats, nouns_of, profile
from insightrank.rdf.lexicon import ROLES
from insightrank.rdf.table import Table

CONFIRMATIONS = 12  # rows that repeat a value and what depends on it, from which that is no accident


class Features(NamedTuple):
    columns: Floats  # [column, feature]
    pairs: Floats  # [child, parent, feature]
    words: list[tuple[str, ...]]  # each column's header words, its whole header and its neighbours'
    headers: list[str]  # reduced to their words, so that they can be looked up in pairs
    combinations: NDArray[np.int64]  # [column, column]: how many different pairs of values they hold
    belongs: NDArray[np.bool_]  # [child, parent]: a dependency that the headers or many rows bear out
    wordy: NDArray[np.bool_]  # whether most of a column's cells are words
    numeric: NDArray[np.bool_]  # or figures, other than years and small whole numbers


def describe(table: Table) -> Features:
    columns = profile(table)
    pairs, belongs = _pair_features(columns)
    wholes = [header.whole for header in columns.headers]
    lefts, rights = ["", *wholes], [*wholes[1:], ""]
    words = [
        (*own, f"={whole}", f"{min(n, 2)}={whole}", f"<{lefts[n]}", f">{rights[n]}")
        for n, (own, whole, _) in enumerate(columns.headers)
    ]
    return Features(
        _column_features(columns, table.title),
        pairs,
        words,
        wholes,
        columns.combinations,
        belongs,
        columns.wordy,
        columns.numeric,
    )


def _column_features(columns: Columns, title: str) -> Floats:
    distinct, wordy, place = columns.distinct, columns.wordy, np.arange(len(columns.headers))
    title_words = set(nouns_of(title))
    label, names = wordy & (distinct > 0.8), columns.names.any(axis=1)
    sought = (wordy, label, wordy & (distinct > 0.5), names, names & label, distinct == 1)
    single = [
        np.ones(len(place)),
        distinct,
        distinct == 1,
        distinct < 0.3,
        columns.filled,
        columns.filled == 1,
        np.log1p(columns.length) / 3,
        columns.length > 45,
        columns.length < 4,
        columns.in_order,
        columns.in_order * wordy,
        [not title_words.isdisjoint(header.words) for header in columns.headers],
        place == 0,
        place == 1,
        np.log1p(place),
        names,
        columns.describes.any(axis=1),
        wordy * distinct,
        label,
        *(found & (found.cumsum() == 1) for found in sought),  # the leftmost of its kind
        np.log1p(label.cumsum() - label),
    ]
    return np.hstack([np.array(single).T, columns.kinds, columns.names, columns.describes, columns.roles])


def _pair_features(columns: Columns) -> tuple[Floats, NDArray[np.bool_]]:
    """Every array here is [child, parent]; one with a single axis is about the parent."""
    wordy, place = columns.wordy, np.arange(len(columns.headers))
    offset = place[:, None] - place  # how far the child is to the right of the parent
    values = columns.combinations.diagonal()
    repeats = columns.height - values
    wordy_so_far = wordy.cumsum() - wordy
    nearest_words = (offset > 0) & wordy & (wordy_so_far[:, None] == wordy_so_far + 1)
    attribute = columns.describes @ columns.names.T > 0
    determines = columns.combinations == values
    words = [set(header.words) for header in columns.headers]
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
        values / columns.combinations,
        determines * (values[:, None] > 1) * np.minimum(1, repeats / 3),  # seen to hold on repeats
        shared > 0,
        shared == 1,
        (shared > 0) & (offset == 1),
        (offset == 1) * columns.roles[:, [list(ROLES).index("share")]],
        columns.kinds @ columns.kinds.T,
        np.maximum(
            0, columns.filled[:, None] - columns.filled
        ),  # the child is filled where the parent is not
    ]
    by_headers = (attribute & ~columns.names.any(axis=1, keepdims=True)) | ((shared == 1) & (offset > 0))
    varied = (values >= 3) & (columns.filled == 1)
    by_rows = (repeats >= CONFIRMATIONS) & varied[:, None] & ((values > values[:, None]) | (offset > 0))
    return np.stack(pairs, axis=2, dtype=float), determines & wordy & (by_headers | by_rows)
