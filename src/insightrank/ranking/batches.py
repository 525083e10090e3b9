"""What a model reads at a time: padded lists for TAR, and runs of whole documents for the context ranker."""

import numpy as np
import torch
from torch import Tensor

from insightrank.ranking.settings import ModelSettings

MAX_LIST = 160  # TAR's memory is quadratic, so a longer table is read in pieces
SCORING_BATCH = 2048


def unit_codes(
    documents: np.ndarray, tables: np.ndarray, primary: np.ndarray, model: ModelSettings
) -> np.ndarray:
    """A code for the unit that the model reads each insight in.

    TAR reads a table at a time with its memory, and an insight at a time without. The context ranker reads
    a document's primary insights apart from its others, most of which restate them.
    """
    if model.name == "context":
        return 2 * documents.astype(np.int64) + primary
    return tables if model.memory else np.arange(len(tables))


def scoring_batches(
    rows: np.ndarray, units: np.ndarray, model: ModelSettings, device: torch.device
) -> list[Tensor]:
    """Batches that hold each of `rows` once. `units` is indexed by row."""
    if model.name == "tar":
        return padded_lists(rows, units, SCORING_BATCH, device)
    rows = rows[np.argsort(units[rows], kind="stable")]
    starts = np.flatnonzero(np.diff(units[rows], prepend=-1))
    cuts = starts[np.flatnonzero(np.diff(starts // SCORING_BATCH)) + 1]
    return list(torch.from_numpy(rows).to(device).tensor_split(cuts.tolist()))


def equal_runs(
    rows: np.ndarray, units: np.ndarray, batch_size: int, device: torch.device, shuffle: np.random.Generator
) -> list[Tensor]:
    """`rows`, unit by unit in a random order, cut into vectors of exactly `batch_size`.

    One shape lets a GPU replay one graph. The last is filled from the first, and a unit at a cut is split.
    """
    rows = rows[np.argsort(shuffle.permutation(units.max() + 1)[units[rows]], kind="stable")]
    runs = np.resize(rows, (-(-len(rows) // batch_size), batch_size))
    return list(torch.from_numpy(shuffle.permutation(runs)).to(device))


def padded_lists(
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
