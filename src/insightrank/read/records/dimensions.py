"""The dimensions of a table of records, without those that say nothing new."""

import math
from collections import defaultdict
from dataclasses import replace

import numpy as np

from insightrank.parse.currencies import code_of
from insightrank.parse.words import singular
from insightrank.read.records import column_names as names
from insightrank.read.records.categories import figure_labels
from insightrank.read.records.columns import Column
from insightrank.read.records.table import (
    PROBE_ROWS,
    Dimension,
    Timeline,
    are_same_groups,
    combined,
    count_distinct,
    implies,
)

MIN_FILLED = 0.5  # of all combinations, for rows that never repeat one to be a summary and not sparse records
MIN_PANEL_FILLED = 0.1
MAX_KINDS = 50
MIN_RUN = 5  # periods, on average, of a panel's members when they come and go
SIDES = [
    {*pair.split("/")}
    for pair in ("debit/credit", "dr/cr", "d/c", "income/expense", "deposit/withdrawal", "inflow/outflow")
]


def distinct_dimensions(columns: list[Column], skipped: dict[str, str]) -> list[Dimension]:
    """Of two columns that name the same groups, such as a country and its code, the wordier is kept."""
    kept: dict[str, Dimension] = {}
    alike: dict[tuple[int, bytes], list[str]] = defaultdict(list)
    for dimension in sorted(map(as_dimension, columns), key=_letters, reverse=True):
        _, first, groups = np.unique(dimension.codes[:PROBE_ROWS], return_index=True, return_inverse=True)
        rivals = alike[len(dimension.labels), first[groups].tobytes()]
        twin = next((kept[name] for name in rivals if are_same_groups(kept[name], dimension)), None)
        if not twin and names.names_a_code(dimension.name):  # of which some may be blank
            twin = next((other for other in kept.values() if are_same_groups(other, dimension)), None)
        if twin:
            skipped[dimension.name] = f"the same groups as {twin.name}"
            kept[twin.name] = replace(twin, apart=twin.apart or dimension.apart)
        else:
            kept[dimension.name] = dimension
            rivals.append(dimension.name)
    return [kept[column.name] for column in columns if column.name in kept]


def numbers_groups(column: Column, dimensions: list[Dimension], skipped: dict[str, str]) -> bool:
    """Whether whole numbers under an unknown name rise with the rows, one for each label of a dimension."""
    steps = np.diff(column.values[:PROBE_ROWS])
    if names.names_a_measure(column.name) or not ((steps >= 0) & (steps % 1 == 0)).all() or steps.all():
        return False
    own = as_dimension(column)
    twin = next((other for other in dimensions if are_same_groups(own, other)), None)
    if twin:
        skipped[column.name] = f"the same groups as {twin.name}"
    return twin is not None


def _letters(dimension: Dimension) -> int:
    return sum(map(str.isalpha, "".join(dimension.labels[:20])))


def as_dimension(column: Column) -> Dimension:
    labels, codes = (column.labels, column.codes) if column.kind == "labels" else figure_labels(column.values)
    if column.grain == "period":
        labels = [column.period_names[int(number)] for number in labels]
    elif column.kind == "dates":
        labels = [str(np.datetime64(int(day), "D"))[: 4 if column.grain == "year" else 10] for day in labels]
    plain = Dimension(column.name, labels, codes, column=column.place)
    is_few = len(labels) <= MAX_KINDS
    apart = is_few and (names_kinds(plain) or holds_currencies(column.name, labels) or _are_sides(labels))
    return replace(plain, apart=apart)


def names_kinds(dimension: Dimension) -> bool:
    """Whether its name says that its labels are different measures or scenarios."""
    name, kinds = dimension.name, names.KINDS - {"currency"}
    return names.is_only(name, kinds | {"name"}) and names.mentions(name, kinds)


def holds_currencies(name: str, labels: list[str]) -> bool:
    known = sum(code_of(label) is not None for label in labels[:MAX_KINDS])
    return 2 * known > len(labels) or names.name_words(name)[-1:] in (("currency",), ("ccy",))


def _are_sides(labels: list[str]) -> bool:
    """Whether the labels say which way money went."""
    return len(labels) <= 3 and any(pair <= {singular(label.lower()) for label in labels} for pair in SIDES)


def beside_time(
    dimensions: list[Dimension], time: Timeline, rows: int, skipped: dict[str, str]
) -> list[Dimension]:
    """Without the dimensions that only name the row or its period."""
    periods = time.as_dimension()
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
    """Whether each row has its own combination of dimensions and period, and most combinations occur.

    In a panel, whose members each have a run of periods, fewer may.
    """
    periods = [time.as_dimension()] if time else []
    dated = time.codes >= 0 if time else np.ones(rows, dtype=bool)
    axes: list[Dimension] = []
    for dimension in [None, *sorted(dimensions, key=lambda dimension: -len(dimension.labels))]:
        if dimension and any(implies(axis, dimension) for axis in axes):
            continue
        axes += [dimension] if dimension else []
        combinations = math.prod(len(axis.labels) for axis in (*periods, *axes))
        if combinations < rows / 1.1 or not (periods or axes):
            continue
        if combinations > rows / MIN_PANEL_FILLED:
            return False
        key = combined([*axes, *periods], rows)[dated]
        if any(count_distinct(part) < len(part) for part in (key[:PROBE_ROWS], key)):
            continue
        members = count_distinct(combined(axes, rows))
        return combinations <= rows / MIN_FILLED or (bool(time) and rows >= MIN_RUN * members)
    return False
