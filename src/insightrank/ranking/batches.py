"""Lists of insights, and batches of lists of like length."""

import numpy as np
import torch
from torch import Tensor

MAX_LIST = 160  # attention is quadratic, so a longer table is read in pieces


def list_starts(tables: np.ndarray, longest: int = MAX_LIST) -> np.ndarray:
    """Where each list begins in a run of insights with these table codes, and where the last one ends."""
    edges = np.flatnonzero(np.diff(tables, prepend=-1, append=-1))
    lengths = np.diff(edges)
    pieces = -(-lengths // longest)
    owner = np.repeat(np.arange(len(lengths)), pieces)
    piece = np.arange(len(owner)) - np.repeat(np.cumsum(pieces) - pieces, pieces)
    return np.append(edges[owner] + piece * lengths[owner] // pieces[owner], len(tables))


def make_batches(
    rows: np.ndarray,
    starts: np.ndarray,
    batch_size: int,
    device: torch.device,
    shuffle: np.random.Generator | None = None,
) -> list[Tensor]:
    """[lists, insights] matrices of `rows`, padded with -1, of about `batch_size` places and at least one list.

    Lists are sorted by length, so little is padding. All go to the device in one copy.
    """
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
