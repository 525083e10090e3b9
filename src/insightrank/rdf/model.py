"""The ontology model: linear scores of columns and of pairs of them, and its file.

A table's subject r is drawn with P(r) ∝ exp(subject[r]). Given r, every other column c draws a parent p with
P(p) ∝ exp(pair[c, p] + parent[p] + direct[c] · [p = r]), or the title or the context with exp(title[c]) and
exp(context[c]). The subject chooses between those last two.
"""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from insightrank.errors import InputError
from insightrank.rdf.columns import Floats
from insightrank.rdf.features import Features

FORMAT_VERSION = 1
SHIPPED = Path(__file__).with_name("ontology.safetensors")
SUBJECT, PARENT, DIRECT, UNDER_TITLE, UNDER_CONTEXT = ROLES = range(5)


@dataclass(frozen=True)
class Model:
    column_weights: Floats  # [feature, role]
    word_weights: Floats  # [word, role]
    pair_weights: Floats  # [feature]
    words: dict[str, int]
    header_pairs: dict[str, dict[str, float]]  # by child, then parent

    def scores(self, features: Features) -> tuple[Floats, Floats]:
        """Each column's score in each role [column, role], and each pair's [child, parent]."""
        roles = features.columns @ self.column_weights
        pairs = features.pairs @ self.pair_weights
        for column, (words, header) in enumerate(zip(features.words, features.headers, strict=True)):
            known = [self.words[word] for word in words if word in self.words]
            roles[column] += self.word_weights[known].sum(axis=0) * word_value(words)
            if parents := self.header_pairs.get(header):
                pairs[column] += [parents.get(parent, 0.0) for parent in features.headers]
        return roles, pairs

    def to_bytes(self) -> bytes:
        weights = {"columns": self.column_weights, "words": self.word_weights, "pairs": self.pair_weights}
        about = {"version": FORMAT_VERSION, "words": list(self.words), "header_pairs": self.header_pairs}
        tensors = {name: np.ascontiguousarray(array, np.float32) for name, array in weights.items()}
        return save(tensors, {"ontology": json.dumps(about)})


def word_value(words: tuple[str, ...]) -> float:
    """What each word of a header counts for, so that a long header does not outvote the content."""
    return float(len(words) ** -0.25)


@cache
def load_model(path: Path = SHIPPED) -> Model:
    try:
        with safe_open(path, "numpy") as file:
            about = json.loads((file.metadata() or {})["ontology"])
            columns, words, pairs = (
                file.get_tensor(name).astype(float) for name in ("columns", "words", "pairs")
            )
    except (SafetensorError, KeyError) as error:
        raise InputError(f"{path} is not an ontology model; reinstall insightrank") from error
    if about["version"] != FORMAT_VERSION:
        raise InputError(f"{path} has format {about['version']}, and this release reads {FORMAT_VERSION}")
    return Model(
        columns, words, pairs, {word: n for n, word in enumerate(about["words"])}, about["header_pairs"]
    )
