"""The dimensions of a table of records, without those that say nothing new."""

import math
from collections import defaultdict
from dataclasses import replace

import numpy as np

from insightrank.read.records import column_names as names
from insightrank.read.records.categories import figure_labels
from insightrank.read.records.columns import Column
from insightrank.read.records.table import PROBE_ROWS, Dimension, Timeline, implies

MIN_FILLED = 0.5  # of all combinations, for rows that never repeat one to be a summary and not sparse records
MAX_KINDS = 50


def distinct_dimensions(columns: list[Column], skipped: dict[str, str]) -> list[Dimension]:
    """Of two columns that name the same groups, such as a country and its code, the wordier is kept."""
    kept: dict[str, Dimension] = {}
    alike: dict[tuple[int, bytes], list[str]] = defaultdict(list)
    for dimension in sorted(map(as_dimension, columns), key=_letters, reverse=True):
        _, first, groups = np.unique(dimension.codes[:PROBE_ROWS], return_index=True, return_inverse=True)
        rivals = alike[len(dimension.labels), first[groups].tobytes()]
        twin = next(
            (o for o in map(kept.__getitem__, rivals) if implies(o, dimension) and implies(dimension, o)),
            None,
        )
        if twin:
            skipped[dimension.name] = f"the same groups as {twin.name}"
            kept[twin.name] = replace(twin, apart=twin.apart or dimension.apart)
        else:
            kept[dimension.name] = dimension
            rivals.append(dimension.name)
    return [kept[column.name] for column in columns if column.name in kept]


def _letters(dimension: Dimension) -> int:
    return sum(map(str.isalpha, "".join(dimension.labels[:20])))


def as_dimension(column: Column) -> Dimension:
    labels, codes = (column.labels, column.codes) if column.kind == "labels" else figure_labels(column.values)
    if column.kind == "dates":
        labels = [str(np.datetime64(int(day), "D"))[: 4 if column.grain == "year" else 10] for day in labels]
    apart = names.is_only(column.name, names.KINDS | {"name"}) and names.mentions(column.name, names.KINDS)
    return Dimension(column.name, labels, codes, apart and len(labels) <= MAX_KINDS)


def beside_time(
    dimensions: list[Dimension], time: Timeline, rows: int, skipped: dict[str, str]
) -> list[Dimension]:
    """Without the dimensions that only name the row or its period."""
    periods = Dimension(time.name, time.labels, time.codes)
    kept = []
    for dimension in dimensions:
        if len(dimension.labels) > 0.9 * rows and rows > len(time.labels):
            skipped[dimension.name] = "an id"
        elif implies(periods, dimension) and len(time.labels) > 2:
            skipped[dimension.name] = f"follows from {time.name}"
        else:
            kept.append(dimension)
    return kept


def is_exact(dimensions: list[Dimension], time: Timeline | None, rows: int) -> bool:
    """Whether each row has its own combination of dimensions and period, and most combinations occur."""
    axes = [Dimension(time.name, time.labels, time.codes)] if time else []
    for dimension in sorted(dimensions, key=lambda dimension: -len(dimension.labels)):
        if math.prod(len(axis.labels) for axis in axes) > rows / MIN_FILLED:
            return False
        if not any(implies(axis, dimension) for axis in axes):
            axes.append(dimension)
    combinations = math.prod(len(axis.labels) for axis in axes)
    if not axes or not rows / 1.1 <= combinations <= rows / MIN_FILLED:
        return False
    key = np.zeros(rows, dtype=np.int64)
    for axis in axes:
        key = key * (len(axis.labels) + 1) + axis.codes + 1
    key = key[time.codes >= 0] if time else key
    return len(np.unique(key)) == len(key)
