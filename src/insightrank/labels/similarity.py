"""The paper's labels: word overlap between an insight's description and a sentence (equations 12-14).

Count(a, b) is the number of distinct words that both have, and |a| the number of distinct words of a.
"""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from scipy import sparse

Scores = NDArray[np.float64]

BLOCK_SCORES = 250_000  # insights x sentences scored at a time, to bound memory


def word_sets(*groups: pa.Array) -> list[sparse.csr_array]:
    """For each group of normalised texts, a 0/1 matrix of texts by words, over one vocabulary."""
    tokens = pc.ascii_split_whitespace(pa.concat_arrays(groups))
    coded = tokens.flatten().dictionary_encode()
    filled = pc.not_equal(tokens.flatten(), "").to_numpy(zero_copy_only=False).astype(np.float32)
    matrix = sparse.csr_array(
        (filled, coded.indices.to_numpy().copy(), tokens.offsets.to_numpy().copy()),
        shape=(len(tokens), len(coded.dictionary)),
    )
    matrix.sum_duplicates()
    matrix.data = np.minimum(matrix.data, 1)
    bounds = np.cumsum([0, *map(len, groups)])
    return [matrix[start:stop] for start, stop in pairwise(bounds)]


def sim_s(descriptions: sparse.csr_array, sentences: sparse.csr_array) -> Scores:
    """Equation 12: Count(d, s)^2 / (|d| |s|), for each description d and sentence s."""
    count = (descriptions @ sentences.T).toarray()
    return count**2 / np.outer(_lengths(descriptions), _lengths(sentences))


def sim_h(headers: sparse.csr_array, sentences: sparse.csr_array, tables: NDArray[np.int32]) -> Scores:
    """Equation 13: Count(h, s) / |h| x Count(h, s) / max_k Count(h_k, s), with k over h's own table.

    `tables` gives each header's table, in ascending order.
    """
    count = (headers @ sentences.T).toarray()
    _, starts, table = np.unique(tables, return_index=True, return_inverse=True)
    most = np.maximum(np.maximum.reduceat(count, starts), 1)
    return count**2 / most[table] / _lengths(headers)[:, None]


def most_similar(
    descriptions: pa.Array, headers: pa.Array, tables: NDArray[np.int32], sentences: pa.Array, alpha: float
) -> tuple[Scores, NDArray[np.intp]]:
    """Each insight's highest (1 - alpha) Sim_s + alpha Sim_h (equation 14), and the sentence that has it."""
    description_words, header_words, sentence_words = word_sets(descriptions, headers, sentences)
    scores, best = np.zeros(len(tables)), np.zeros(len(tables), np.intp)
    order = np.argsort(tables, kind="stable")
    for block in _whole_tables(tables[order], BLOCK_SCORES // len(sentences)):
        rows = order[block]
        similarity = (1 - alpha) * sim_s(description_words[rows], sentence_words)
        similarity += alpha * sim_h(header_words[rows], sentence_words, tables[rows])
        scores[rows], best[rows] = similarity.max(axis=1), similarity.argmax(axis=1)
    return scores, best


def _lengths(texts: sparse.csr_array) -> Scores:
    return np.maximum(texts.sum(axis=1), 1).astype(np.float64)


def _whole_tables(tables: NDArray[np.int32], rows: int) -> Iterator[slice]:
    start = 0
    while start < len(tables):
        stop = int(np.searchsorted(tables, tables[min(start + rows, len(tables) - 1)], side="right"))
        yield slice(start, stop)
        start = stop
