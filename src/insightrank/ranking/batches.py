"""Ways to cut a corpus into batches of rows: runs of whole documents, and padded lists."""

import numpy as np

MAX_LIST = 160  # TAR's memory is quadratic, so a longer table is read in pieces
SCORING_BATCH = 2048


def whole_units(rows: np.ndarray, units: np.ndarray) -> list[np.ndarray]:
    """Vectors of about `SCORING_BATCH` rows that split no unit. `units` is indexed by row."""
    rows = rows[np.argsort(units[rows], kind="stable")]
    starts = np.flatnonzero(np.diff(units[rows], prepend=-1))
    return np.split(rows, starts[np.flatnonzero(np.diff(starts // SCORING_BATCH)) + 1])


def equal_runs(
    rows: np.ndarray, units: np.ndarray, batch_size: int, shuffle: np.random.Generator
) -> list[np.ndarray]:
    """`rows`, unit by unit in a random order, cut into vectors of exactly `batch_size`.

    One shape lets a GPU replay one graph. The last is filled from the first, and a unit at a cut is split.
    """
    rows = rows[np.argsort(shuffle.permutation(units.max() + 1)[units[rows]], kind="stable")]
    runs = np.resize(rows, (-(-len(rows) // batch_size), batch_size))
    return list(shuffle.permutation(runs))


def padded_lists(
    rows: np.ndarray,
    lists: np.ndarray,
    batch_size: int,
    shuffle: np.random.Generator | None = None,
) -> list[np.ndarray]:
    """[lists, insights] matrices of `rows`, padded with -1: about `batch_size` places, at least one list.

    `lists` is indexed by row. Lists are sorted by length, so little is padding.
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
    return [matrices[place] for place in shuffle.permutation(len(matrices))] if shuffle else matrices


def list_starts(codes: np.ndarray, longest: int = MAX_LIST) -> np.ndarray:
    """Where each list begins in a run of sorted codes, and where the last one ends."""
    edges = np.flatnonzero(np.diff(codes, prepend=-1, append=-1))
    lengths = np.diff(edges)
    pieces = -(-lengths // longest)
    owner = np.repeat(np.arange(len(lengths)), pieces)
    piece = np.arange(len(owner)) - np.repeat(np.cumsum(pieces) - pieces, pieces)
    return np.append(edges[owner] + piece * lengths[owner] // pieces[owner], len(codes))
