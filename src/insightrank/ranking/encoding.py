"""Features to arrays, built once for a whole data set and kept on the device."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, pairwise
from typing import NamedTuple, Protocol, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from insightrank.ranking.arrays import Array, Ops
from insightrank.ranking.features.extract import NOT_NUMBERS, RELATIONS

LEVELS = 128  # a number is stored as its quantile among the training values, in one byte
ABSENT = LEVELS  # the level of a number that a model knows and this version does not make
QUANTILE_SAMPLE = 200_000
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
MIN_DISTINCT_TEXTS = 3  # a token seen in fewer is one filer's own word


class Columns(Protocol):
    """The features and their `significance`: an Arrow table, or a file read a column at a time."""

    @property
    def column_names(self) -> list[str]: ...

    def __len__(self) -> int: ...

    def __getitem__(self, name: str) -> pa.ChunkedArray: ...


class Batch(NamedTuple):
    """Shapes start with [lists, insights] for TAR, and with [insights] for the context ranker."""

    mask: Array  # False on padding
    type: Array
    significance: Array
    series: Array  # [..., values]
    levels: Array  # [..., numbers]
    relations: Array  # [..., RELATIONS]: keys that related insights share
    tokens: dict[str, Array]  # [..., tokens] for each text


@dataclass(frozen=True)
class Encoded:
    """A row for each insight. Each distinct text is tokenised once, and insights point at it."""

    type: Array
    significance: Array
    series: Array
    levels: Array
    relations: Array
    texts: dict[str, tuple[Array, Array]]  # (each insight's text, each text's tokens)

    def batch(self, rows: Array) -> Batch:
        """The insights at `rows`, where -1 is padding."""
        tokens = {name: tokens[text[rows]] for name, (text, tokens) in self.texts.items()}
        own = (self.type, self.significance, self.series, self.levels, self.relations)
        kind, significance, series, levels, relations = (values[rows] for values in own)
        return Batch(rows >= 0, kind, significance, series, levels, relations, tokens)


@dataclass(frozen=True)
class Encoder:
    """The vocabulary and quantiles of the training part. Token 0 pads; the types and the words follow."""

    types: list[str]
    texts: list[str]
    vocabulary: list[str]
    numbers: list[str]
    quantiles: np.ndarray  # [numbers, LEVELS - 1]

    @property
    def tokens(self) -> int:
        return 1 + len(self.types) + len(self.vocabulary)

    @cached_property
    def _word_tokens(self) -> dict[str, int]:
        return {word: token for token, word in enumerate(self.vocabulary, 1 + len(self.types))}

    @classmethod
    def fit(
        cls, features: Columns, rows: np.ndarray, texts: Sequence[str], numbers: bool, words: int
    ) -> Self:
        """Fit to `rows` of `features`: at most so many `words` of `texts`, and all the `numbers` or none."""
        counts = Counter(
            token
            for name in texts
            for text in features[name].take(rows).unique().to_pylist()
            for token in dict.fromkeys(_tokens(name, text))
        )
        enough = min(MIN_DISTINCT_TEXTS, 1 + len(counts) // 1000)
        vocabulary = [token for token, count in counts.most_common(words) if count >= enough]
        names = [name for name in features.column_names if numbers and name not in NOT_NUMBERS]
        sample = rows[:: 1 + len(rows) // QUANTILE_SAMPLE]
        places = (np.arange(1, LEVELS) * len(sample)) // LEVELS
        quantiles = np.array(
            [np.sort(features[name].to_numpy()[sample])[places] for name in names], np.float32
        )
        types = sorted(features["type"].take(rows).unique().to_pylist())
        return cls(types, list(texts), vocabulary, names, quantiles.reshape(-1, LEVELS - 1))

    def encode(self, features: Columns, units: np.ndarray, ops: Ops) -> Encoded:
        """Only insights with the same code in `units` are related.

        An input that `features` lacks is hidden, as training hides inputs at random: a number is ABSENT and
        a text is empty. So is a type that training never saw.
        """
        made = set(features.column_names)
        levels = np.full((len(self.numbers), len(features)), ABSENT, dtype=np.uint8)
        for place, (name, quantiles) in enumerate(zip(self.numbers, self.quantiles, strict=True)):
            if name in made:
                levels[place] = _levels(features[name].to_numpy(), quantiles)
        texts = {}
        for name in self.texts:
            column = features[name].combine_chunks() if name in made else pa.repeat("", len(features))
            encoded = column.dictionary_encode()
            tokens = self._tokenise(name, encoded.dictionary.to_pylist())
            texts[name] = ops.asarray(encoded.indices.to_numpy()), ops.asarray(tokens)
        types = pc.index_in(features["type"].cast(pa.string()), pa.array(self.types)).fill_null(-1)
        series = pc.list_flatten(features["series"]).to_numpy().reshape(len(features), -1)
        return Encoded(
            type=ops.asarray(1 + types.to_numpy()),
            significance=ops.asarray(features["significance"].to_numpy().astype(np.float32)),
            series=ops.asarray(series.astype(np.float32)),
            levels=ops.asarray(np.ascontiguousarray(levels.T)),
            relations=ops.asarray(np.stack([_keys(features, units, own) for own in RELATIONS.values()], 1)),
            texts=texts,
        )

    def _tokenise(self, name: str, texts: list[str]) -> np.ndarray:
        known, most = self._word_tokens, MAX_TOKENS.get(name, 1)
        own = [[known[token] for token in _tokens(name, text) if token in known][:most] for text in texts]
        tokens = np.zeros((len(texts), most), dtype=np.int64)
        tokens[np.arange(most) < np.array([*map(len, own)])[:, None]] = [*chain.from_iterable(own)]
        return tokens


def _keys(features: Columns, units: np.ndarray, names: tuple[str, ...]) -> np.ndarray:
    """A key shared by the insights of a unit that agree on the columns `names`."""
    codes = [units, *(features[name].to_numpy() for name in names)]
    return np.ravel_multi_index(codes, [int(own.max()) + 1 for own in codes])


def _levels(values: np.ndarray, quantiles: np.ndarray) -> np.ndarray:
    """How many of `quantiles` lie below each value. A value that equals several takes the middle one."""
    below, steps = quantiles.searchsorted(values), np.append(quantiles, np.float32("inf"))
    middle = (np.arange(LEVELS) + steps.searchsorted(steps, "right")) // 2
    return np.where(steps[below] == values, middle[below], below)


def _tokens(name: str, text: str) -> list[str]:
    """A text's words; a row label adds its pairs of words, since "net income" is more than its parts."""
    own = text.split()
    if name == "row_label":
        return own[:8] + [f"{first} {second}" for first, second in pairwise(["^", *own[:8], "$"])]
    return own if name == "header" else list(dict.fromkeys(own))
