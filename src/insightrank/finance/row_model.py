"""What a figure is, from its labels and its place: a small network that learned it from filers' XBRL tags.

A text is the sum of vectors for its words, its pairs of words, and its first and last word. Each of a cell's
texts is projected by its role, each of its traits has a vector, and one hidden layer reads their sum.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import repeat
from pathlib import Path
from string import ascii_lowercase, ascii_uppercase, digits
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

from insightrank.finance.lines import LINES

Codes = NDArray[np.intp]
Floats = NDArray[np.float32]

SHIPPED = Path(__file__).parents[1] / "models" / "rows.safetensors"
KINDS = ("amount", "per share", "shares", "percent", "other")
TIMES = ("flow", "balance", "neither")  # the last: its date is that of a payment or a grant, and no period
OUTPUTS = {"time": len(TIMES), "kind": len(KINDS), "line": len(LINES) + 1, "unscaled": 2}
BUCKETS = 1 << 13  # shared by pairs of words, and by words at either end
MOST_CHARACTERS = 240  # of one text
UNKNOWN, BREAK = 0, 1

_KEPT = bytes.maketrans((ascii_uppercase + digits).encode(), (ascii_lowercase + "0" * 10).encode())
_PLAIN = bytes(code if chr(code) in f"{ascii_lowercase}0%$\n" else ord(" ") for code in _KEPT)


class Inputs(NamedTuple):
    """A document's cells. A role is a text's place: the row's label (the first), its heading, a header ..."""

    texts: Sequence[str]
    roles: tuple[Codes, ...]  # [row, role], [column, role] and [table, role]: places in `texts`
    places: tuple[Codes, ...]  # [cell]: its row, its column and its table
    traits: Codes  # [cell, trait], each trait in a range of its own


def split_words(texts: Sequence[str]) -> list[bytes]:
    """Lower-case words with digits as zeros, and a line break before each text's and after the last."""
    joined = "\n".join(["", *(text[:MOST_CHARACTERS].replace("\n", " ") for text in texts), ""])
    return joined.encode().translate(_PLAIN).replace(b"\n", b" | ").split()


def bags(texts: Sequence[str], vocabulary: dict[bytes, int]) -> tuple[Codes, Codes]:
    """[word, 2]: the row of each word, and of its pair with the next; and where each text's rows start.

    A text starts with the break before it, so that its first and last pairs mark its first and last words.
    """
    words = np.fromiter(map(vocabulary.get, split_words(texts), repeat(UNKNOWN)), np.intp)
    pairs = len(vocabulary) + (words[:-1] * 7919 + words[1:]) * 2654435761 % 1000003 % BUCKETS
    return np.stack([words[:-1], pairs], 1), np.flatnonzero(words[:-1] == BREAK)


@dataclass(frozen=True)
class RowModel:
    vocabulary: dict[bytes, int]
    weights: dict[str, Floats]

    def predict(self, inputs: Inputs) -> dict[str, Floats]:
        """For each of OUTPUTS, [cell, class] probabilities."""
        weights = self.weights
        rows, starts = bags(inputs.texts, self.vocabulary)
        vectors = weights["words"][rows[:, 0]] + weights["words"][rows[:, 1]]
        texts = (
            np.add.reduceat(vectors, starts) / np.sqrt(np.diff(starts, append=len(rows)), dtype="f")[:, None]
        )
        row, _, table = inputs.places
        _, firsts, table, sizes = np.unique(table, return_index=True, return_inverse=True, return_counts=True)
        labels = np.add.reduceat(texts[inputs.roles[0][row, 0]], firsts) / sizes[:, None].astype("f")
        hidden = (labels @ weights["table"])[table]
        by_role = np.split(
            weights["roles"], texts.shape[1] * np.cumsum([own.shape[1] for own in inputs.roles])
        )
        for roles, places, own in zip(inputs.roles, inputs.places, by_role, strict=False):
            hidden += (texts[roles].reshape(len(roles), -1) @ own)[places]
        for trait in inputs.traits.T:
            hidden += weights["traits"][trait]
        scores = weights["output"].T @ np.maximum(hidden, 0).T  # [class, cell]
        found = {}
        for name, own in zip(OUTPUTS, np.split(scores, np.cumsum([*OUTPUTS.values()])[:-1]), strict=True):
            odds = np.exp(own - own.max(axis=0))
            found[name] = (odds / odds.sum(axis=0)).T
        return found


@cache
def load_row_model(path: Path = SHIPPED) -> RowModel:
    with safe_open(path, "numpy") as file:
        words = (file.metadata() or {})["vocabulary"].encode().split()
        weights = {name: file.get_tensor(name).astype("f") for name in file.keys()}  # noqa: SIM118
    return RowModel({word: number for number, word in enumerate(words)}, weights)
