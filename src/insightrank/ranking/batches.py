"""Lists of insights, and batches of lists of like length."""

import numpy as np
import torch
from torch import Tensor

from insightrank.ranking.settings import ModelSettings

MAX_LIST = 160  # attention is quadratic, so a longer list is read in pieces


def list_codes(tables: np.ndarray, primary: np.ndarray, settings: ModelSettings) -> np.ndarray:
    """A code for the list that the model reads each insight in.

    TAR reads a table at a time with its memory, and an insight at a time without. The context ranker reads
    a table's primary insights apart from its others, most of which restate them.
    """
    if settings.name == "context":
        return 2 * tables.astype(np.int64) + primary
    return tables if settings.memory else np.arange(len(tables))


def make_batches(
    rows: np.ndarray,
    lists: np.ndarray,
    batch_size: int,
    device: torch.device,
    shuffle: np.random.Generator | None = None,
) -> list[Tensor]:
    """[lists, insights] matrices of `rows`, padded with -1: about `batch_size` places, at least one list.

    `lists` is indexed by row. Lists are sorted by length, so little is padding, and all the batches go to
    the device in one copy.
    """
    rows = rows[np.argsort(lists[rows], kind="stable")]
    starts = list_starts(lists[rows])
    lengths = np.diff(starts)
    order = shuffle.permutation(len(lengths)) if shuffle else np.arange(len(lengths))
    order = order[np.argsort(-lengths[order], kind="stable")]
    matrices = []
    done = 0
    while done < len(order):
        steps = np.arange(lengths[order[done]])
        chosen = order[done : done + max(1, batch_size // len(steps)), None]
        places = starts[chosen] + steps
        matrices.append(np.where(steps < lengths[chosen], rows.take(places, mode="clip"), -1))
        done += len(chosen)
    if shuffle:
        matrices = [matrices[place] for place in shuffle.permutation(len(matrices))]
    flat = torch.from_numpy(np.concatenate([matrix.ravel() for matrix in matrices])).to(device)
    pieces = flat.split([matrix.size for matrix in matrices])
    return [piece.view(matrix.shape) for piece, matrix in zip(pieces, matrices, strict=True)]


def list_starts(codes: np.ndarray, longest: int = MAX_LIST) -> np.ndarray:
    """Where each list begins in a run of sorted codes, and where the last one ends."""
    edges = np.flatnonzero(np.diff(codes, prepend=-1, append=-1))
    lengths = np.diff(edges)
    pieces = -(-lengths // longest)
    owner = np.repeat(np.arange(len(lengths)), pieces)
    piece = np.arange(len(owner)) - np.repeat(np.cumsum(pieces) - pieces, pieces)
    return np.append(edges[owner] + piece * lengths[owner] // pieces[owner], len(codes))
