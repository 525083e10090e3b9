"""The linker's weights and their file: word vectors, and a small network over the features of a pair."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import safe_open
from safetensors.numpy import save_file

from insightrank.labels.linker.pairs import Floats, Vectors

SHIPPED = Path(__file__).parents[2] / "models" / "linker.safetensors"
LAYERS = 3
ABOUT, OF_ITS_CHANGE = range(2)  # the network's outputs


@dataclass(frozen=True)
class Linker:
    vectors: Vectors
    layers: list[tuple[Floats, Floats]]  # weights and biases
    verdicts: list[tuple[Floats, Floats]]  # the same, of the last step, which `labels.links` describes

    def odds(self, features: Floats) -> Floats:
        """[pair, output]: log odds that with its figures a sentence would quote the row; and its change."""
        return forward(self.layers, features)

    def save(self, path: Path) -> None:
        tensors = {"rows": self.vectors.of_rows, "sentences": self.vectors.of_sentences}
        for number, (weight, bias) in enumerate([*self.layers, *self.verdicts]):
            tensors |= {f"weight.{number}": weight, f"bias.{number}": bias}
        halves = {name: np.ascontiguousarray(own, np.float16) for name, own in tensors.items()}
        save_file(halves, path, {"terms": " ".join(self.vectors.places)})


def forward(layers: list[Any], hidden: Any) -> Any:
    """In NumPy or in torch."""
    for weight, bias in layers[:-1]:
        hidden = (hidden @ weight + bias).clip(min=0)
    return hidden @ layers[-1][0] + layers[-1][1]


@cache
def load_linker(path: Path = SHIPPED) -> Linker:
    with safe_open(path, "numpy") as file:
        terms = (file.metadata() or {})["terms"].split()
        own = {name: file.get_tensor(name).astype(np.float32) for name in file.keys()}  # noqa: SIM118
    vectors = Vectors({term: place for place, term in enumerate(terms, 1)}, own["rows"], own["sentences"])
    layers = [(own[f"weight.{number}"], own[f"bias.{number}"]) for number in range(len(own) // 2 - 1)]
    return Linker(vectors, layers[:LAYERS], layers[LAYERS:])
