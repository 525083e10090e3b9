"""Features to tensors, built once for a whole data set and kept on the device."""

from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple, Protocol, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import torch
from torch import Tensor

from insightrank.ranking.features.extract import NOT_NUMBERS, RELATIONS, TEXTS
from insightrank.ranking.settings import ModelSettings

LEVELS = 128  # a number is stored as its quantile among the training values, in one byte
QUANTILE_SAMPLE = 200_000
# Token 0 pads, and each type is a token of its own. Model files rest on these places, so a type that the
# search gains must not move them.
MODELLED_TYPES = ("change", "trend", "outstanding")
FIRST_WORD = 10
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

    mask: Tensor  # False on padding
    type: Tensor
    significance: Tensor
    series: Tensor  # [..., values]
    levels: Tensor  # [..., numbers]
    relations: Tensor  # [..., RELATIONS]: keys that related insights share
    tokens: dict[str, Tensor]  # [..., tokens] for each text


@dataclass(frozen=True)
class Encoded:
    """A row for each insight. Each distinct text is tokenised once, and insights point at it."""

    type: Tensor
    significance: Tensor
    series: Tensor
    levels: Tensor
    relations: Tensor
    texts: dict[str, tuple[Tensor, Tensor]]  # (each insight's text, each text's tokens)

    def batch(self, rows: Tensor) -> Batch:
        """The insights at `rows`, where -1 is padding."""
        tokens = {name: tokens[text[rows]] for name, (text, tokens) in self.texts.items()}
        own = (self.type, self.significance, self.series, self.levels, self.relations)
        kind, significance, series, levels, relations = (values[rows] for values in own)
        return Batch(rows >= 0, kind, significance, series, levels, relations, tokens)


@dataclass(frozen=True)
class Encoder:
    """The vocabulary and quantiles of the training part."""

    texts: list[str]
    vocabulary: list[str]
    numbers: list[str]
    quantiles: np.ndarray  # [numbers, LEVELS - 1]

    @classmethod
    def fit(cls, features: Columns, rows: np.ndarray, settings: ModelSettings) -> Self:
        """Fit to `rows` of `features`."""
        is_tar = settings.name == "tar"
        texts = [name for name in TEXTS if settings.semantics and (name == "header" or not is_tar)]
        counts = Counter(
            token
            for name in texts
            for text in features[name].take(rows).unique().to_pylist()
            for token in dict.fromkeys(_tokens(name, text))
        )
        enough = min(MIN_DISTINCT_TEXTS, 1 + len(counts) // 1000)
        vocabulary = [token for token, count in counts.most_common(settings.vocabulary) if count >= enough]
        numbers = [] if is_tar else [name for name in features.column_names if name not in NOT_NUMBERS]
        sample = rows[:: 1 + len(rows) // QUANTILE_SAMPLE]
        places = (np.arange(1, LEVELS) * len(sample)) // LEVELS
        quantiles = [np.sort(features[name].to_numpy()[sample])[places] for name in numbers]
        return cls(texts, vocabulary, numbers, np.array(quantiles, dtype=np.float32).reshape(-1, LEVELS - 1))

    def encode(self, features: Columns, units: np.ndarray, device: torch.device) -> Encoded:
        """Only insights with the same code in `units` are related."""

        def tensor(values: np.ndarray, dtype: torch.dtype) -> Tensor:
            return torch.tensor(values, dtype=dtype, device=device)

        levels = np.empty((len(self.numbers), len(features)), dtype=np.uint8)
        for place, (name, quantiles) in enumerate(zip(self.numbers, self.quantiles, strict=True)):
            levels[place] = _levels(features[name].to_numpy(), quantiles)
        known = {token: FIRST_WORD + place for place, token in enumerate(self.vocabulary)}
        texts = {}
        for name in self.texts:
            encoded = features[name].combine_chunks().dictionary_encode()
            tokens = np.zeros((len(encoded.dictionary), MAX_TOKENS[name]), dtype=np.int32)
            for row, text in zip(tokens, encoded.dictionary.to_pylist(), strict=True):
                own = [known[token] for token in _tokens(name, text) if token in known][: len(row)]
                row[: len(own)] = own
            texts[name] = tensor(encoded.indices.to_numpy(), torch.int32), tensor(tokens, torch.int64)
        kinds = pc.index_in(features["type"].cast(pa.string()), pa.array(MODELLED_TYPES)).to_numpy()
        series = pc.list_flatten(features["series"]).to_numpy().reshape(len(features), -1)
        relations = np.stack([_keys(features, units, names) for names in RELATIONS.values()], 1)
        return Encoded(
            type=tensor(1 + kinds, torch.int32),
            significance=tensor(features["significance"].to_numpy(), torch.float32),
            series=tensor(series, torch.float32),
            levels=torch.from_numpy(levels).T.contiguous().to(device),
            relations=tensor(relations, torch.int64),
            texts=texts,
        )


def _keys(features: Columns, units: np.ndarray, names: tuple[str, ...]) -> np.ndarray:
    """A key shared by the insights of a unit that agree on the columns `names`."""
    codes = [units, *(features[name].to_numpy() for name in names)]
    return np.ravel_multi_index(codes, [int(own.max()) + 1 for own in codes])


def _levels(values: np.ndarray, quantiles: np.ndarray) -> np.ndarray:
    """How many of `quantiles` lie below each value. A value that equals several takes the middle one."""
    distinct, first, counts = np.unique(
        np.append(quantiles, np.float32("inf")), return_index=True, return_counts=True
    )
    place = distinct[:-1].searchsorted(values)
    return first[place] + (counts // 2)[place] * (distinct[place] == values)


def _tokens(name: str, text: str) -> list[str]:
    """A text's words; a row label adds its pairs of words, since "net income" is more than its parts."""
    own = text.split()
    if name == "row_label":
        return own[:8] + [f"{first} {second}" for first, second in pairwise(["^", *own[:8], "$"])]
    return own if name == "header" else list(dict.fromkeys(own))
