"""A column of texts as tokens. Each distinct text is split once, and all of them together."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

MAX_TOKENS = {
    "header": 16,
    "row_label": 16,
    "parents": 6,
    "column_words": 4,
    "title": 8,
    "section": 6,
    "copy_titles": 12,
    "copy_labels": 10,
}
LABEL_WORDS = 8


class Tokens:
    """A header's tokens are its words, and another text's its distinct words.

    A row label's are its first words and their pairs, since "net income" is more than its parts.
    """

    def __init__(self, name: str, column: pa.Array) -> None:
        distinct = column.dictionary_encode()
        self.text = distinct.indices.to_numpy()  # each row's
        self._shape = len(distinct.dictionary), MAX_TOKENS.get(name, 1)
        owners, tokens = (_with_pairs if name == "row_label" else _words)(distinct.dictionary)
        coded = tokens.dictionary_encode()
        self._names, self._owners, self._codes = coded.dictionary, owners, coded.indices.to_numpy()
        if name not in ("header", "row_label"):
            self._owners, self._codes = self._once(self._owners, self._codes)

    def _once(self, owners: np.ndarray, codes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each text's tokens without their repeats, in order."""
        base = max(len(self._names), 1)
        return np.divmod(pc.unique(owners * base + codes).to_numpy(), base)

    def counts(self, rows: np.ndarray) -> dict[str, int]:
        """How many of the distinct texts of `rows` hold each token, in the order that they meet them."""
        texts, turns = pc.unique(self.text[rows]).to_numpy(), np.full(self._shape[0], -1)
        turns[texts] = np.arange(len(texts))
        order = np.flatnonzero(turns[self._owners] >= 0)
        order = order[turns[self._owners[order]].argsort(kind="stable")]
        codes, counts = pc.value_counts(self._once(self._owners[order], self._codes[order])[1]).flatten()
        return dict(zip(self._names.take(codes).to_pylist(), counts.to_pylist(), strict=True))

    def numbered(self, vocabulary: pa.Array, first: int) -> np.ndarray:
        """[distinct texts, most tokens]: those in `vocabulary`, numbered from `first`, and then zeros."""
        numbers = (pc.index_in(self._names, vocabulary).fill_null(-first).to_numpy() + first)[self._codes]
        owners, numbers = self._owners[numbers > 0], numbers[numbers > 0]
        lengths = np.bincount(owners)
        places = np.arange(len(owners)) - (lengths.cumsum() - lengths)[owners]
        padded, fits = np.zeros(self._shape, np.int64), places < self._shape[1]
        padded[owners[fits], places[fits]] = numbers[fits]
        return padded


def _words(texts: pa.Array) -> tuple[np.ndarray, pa.Array]:
    """Every word, with the place of its text."""
    lists = pc.split_pattern(texts, " ")
    is_word = pc.not_equal(lists.values, "")
    return pc.list_parent_indices(lists).filter(is_word).to_numpy(), lists.values.filter(is_word)


def _with_pairs(labels: pa.Array) -> tuple[np.ndarray, pa.Array]:
    """The same for each label's first words, followed by their pairs; ^ and $ stand for its ends."""
    labels = pc.binary_join(pc.list_slice(pc.split_pattern(labels, " "), 0, LABEL_WORDS), " ")
    owners, words = _words(labels)
    links, chain = _words(pc.binary_join_element_wise("^", labels, "$", " "))
    within = links[:-1] == links[1:]
    pairs = pc.binary_join_element_wise(chain[:-1], chain[1:], " ").filter(within)
    owners = np.concatenate([owners, links[1:][within]])
    order = owners.argsort(kind="stable")
    return owners[order], pa.concat_arrays([words, pairs]).take(order)
