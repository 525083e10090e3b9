"""Features to arrays, built once for a whole data set and kept on the device."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Protocol, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from insightrank.history.features import PREFIX
from insightrank.ranking.arrays import Array, Ops
from insightrank.ranking.features.extract import NOT_NUMBERS, RELATIONS
from insightrank.ranking.levels import ABSENT, LEVELS, fit_quantiles, to_levels
from insightrank.ranking.tokens import Tokens

QUANTILE_SAMPLE = 200_000
MIN_DISTINCT_TEXTS = 3  # a token seen in fewer is one filer's own word
BLOCK = 2048  # insights whose levels fit in the processor's cache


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
    of_history: Array  # [numbers]: ABSENT for those that come from earlier documents, else 0
    forgotten: Array  # [insights]: True where these are hidden

    def batch(self, rows: Array) -> Batch:
        """The insights at `rows`, where -1 is padding."""
        tokens = {name: tokens[text[rows]] for name, (text, tokens) in self.texts.items()}
        own = (self.type, self.significance, self.series, self.levels, self.relations)
        kind, significance, series, levels, relations = (values[rows] for values in own)
        levels = levels.clip(min=self.forgotten[rows][..., None] * self.of_history)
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
    def _words(self) -> pa.Array:
        return pa.array(self.vocabulary, pa.string())

    @classmethod
    def fit(
        cls,
        features: Columns,
        rows: np.ndarray,
        units: np.ndarray,
        ops: Ops,
        *,
        texts: Sequence[str],
        numbers: bool,
        history: bool,
        words: int,
    ) -> tuple[Self, Encoded]:
        """An encoder fitted to `rows` of `features`, and all of `features` encoded, in one pass.

        It reads at most so many `words` of `texts`, and all the `numbers` or none, with or without those of
        the `history`.
        """
        tokens, counts = _tokens(features, texts), Counter[str]()
        for own in tokens.values():
            counts.update(own.counts(rows))
        enough = min(MIN_DISTINCT_TEXTS, 1 + len(counts) // 1000)
        vocabulary = [token for token, count in counts.most_common(words) if count >= enough]
        names = [name for name in features.column_names if numbers and name not in NOT_NUMBERS]
        sample = rows[:: 1 + len(rows) // QUANTILE_SAMPLE]
        names = [  # nothing can be learned of a number that is never known
            name
            for name in names
            if not name.startswith(PREFIX)
            or (history and np.isfinite(features[name].to_numpy()[sample]).any())
        ]
        quantiles = np.empty((len(names), LEVELS - 1), np.float32)
        levels = np.empty((len(names), len(features)), np.uint8)
        for place, name in enumerate(names):
            values = features[name].to_numpy()
            quantiles[place] = fit_quantiles(values[sample])
            levels[place] = to_levels(values, quantiles[place])
        types = sorted(features["type"].take(rows).unique().to_pylist())
        encoder = cls(types, list(texts), vocabulary, names, quantiles)
        return encoder, encoder._encoded(features, levels, tokens, units, ops)

    def encode(self, features: Columns, units: np.ndarray, ops: Ops) -> Encoded:
        """Only insights with the same code in `units` are related.

        An input that `features` lacks is hidden, as training hides inputs at random: a number is ABSENT and
        a text is empty. So is a type that training never saw.
        """
        made = set(features.column_names)
        levels = np.full((len(self.numbers), len(features)), ABSENT, dtype=np.uint8)
        for place, (name, quantiles) in enumerate(zip(self.numbers, self.quantiles, strict=True)):
            if name in made:
                levels[place] = to_levels(features[name].to_numpy(), quantiles)
        return self._encoded(features, levels, _tokens(features, self.texts), units, ops)

    def _encoded(
        self, features: Columns, levels: np.ndarray, texts: dict[str, Tokens], units: np.ndarray, ops: Ops
    ) -> Encoded:
        by_insight = np.empty(levels.shape[::-1], np.uint8)
        for start in range(0, len(by_insight), BLOCK):
            by_insight[start : start + BLOCK] = levels[:, start : start + BLOCK].T
        types = pc.index_in(features["type"].cast(pa.string()), pa.array(self.types)).fill_null(-1)
        series = pc.list_flatten(features["series"]).to_numpy().reshape(len(features), -1)
        return Encoded(
            type=ops.asarray(1 + types.to_numpy()),
            significance=ops.asarray(features["significance"].to_numpy().astype(np.float32)),
            series=ops.asarray(series.astype(np.float32)),
            levels=ops.asarray(by_insight),
            relations=ops.asarray(np.stack([_keys(features, units, own) for own in RELATIONS.values()], 1)),
            texts={
                name: (ops.asarray(own.text), ops.asarray(own.numbered(self._words, 1 + len(self.types))))
                for name, own in texts.items()
            },
            of_history=ops.asarray(np.array([ABSENT * own.startswith(PREFIX) for own in self.numbers], "u1")),
            forgotten=ops.asarray(np.zeros(len(features), bool)),
        )


def _tokens(features: Columns, names: Sequence[str]) -> dict[str, Tokens]:
    made = features.column_names
    return {
        name: Tokens(name, features[name].combine_chunks() if name in made else pa.repeat("", len(features)))
        for name in names
    }


def _keys(features: Columns, units: np.ndarray, names: tuple[str, ...]) -> np.ndarray:
    """A key shared by the insights of a unit that agree on the columns `names`."""
    codes = [units, *(features[name].to_numpy() for name in names)]
    return np.ravel_multi_index(codes, [int(own.max()) + 1 for own in codes])
