"""The totals of a table that is not a filer's accounts: what its labels say, checked and widened by its sums.

In accounts a total sums only some of the rows above it, with signs, so there the labels alone decide.
"""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from insightrank.read.arrow import with_columns
from insightrank.stats.groups import Groups
from insightrank.stats.subspaces import subspaces

Flags = NDArray[np.bool_]

ROUNDING = 0.005
LEAST_LONE_SUM = 100  # one small figure equals the sum of the others by chance
LEAST_SUBTOTAL = 30  # the same, for a row of several figures
EXACTLY = 1e-6
MAX_ROWS, MAX_RUN = 1_000, 50

EVERYTHING = re.compile(r"(?i)(?:the )?world(?:wide)?|global|all(?: (?!other)\w+s)?|national|overall")
# Among hundreds of members no arithmetic can tell which are groups, so there the name decides.
GROUP = re.compile(
    r"(?i)\b(?:income|countries|regions?|world|area|union|members|total|states\b(?<!united states)"
    r"|dividend|ida|ibrd|oecd|eu|excluding|situations|baltics)\b"
    r"|^(?:(?:north|south|east|west|central|middle|latin|sub-saharan)(?:ern)?[ -]){0,2}"
    r"(?:(?<!^south )africa|americas?|asia|europe|oceania|east)(?:$|,| (?:and|&|eastern|western))"
)


def with_summed_totals(cells: pa.Table) -> pa.Table:
    """CELLS, with the rows and columns that add up the others marked as totals under any name."""
    if not len(cells):
        return cells
    table, row, column, value = (cells[name].to_numpy() for name in ("table", "row", "column", "value"))
    depth = pc.list_value_length(cells["row_path"]).to_numpy()
    value = np.where(cells["derived"], 0, value)  # a figure is the sum of another and their difference
    tables, rows, columns = Groups(table), Groups(table, row), Groups(table, column)
    flags = {}
    for name, lines, crossing, along in (
        ("total_row", rows, columns, row),
        ("total_column", columns, rows, column),
    ):
        named = cells[name].to_numpy()
        named = named & (tables.min(named) == 0)  # where every line is a total, none is the others'
        flags[name] = named | _summing_lines(value, lines, _is_sum(value, crossing, along, depth))
    flags["total_row"] |= _subtotals(table, row, column, value, depth)
    labels = cells["row_label"].unique().to_pylist()
    if "World" in labels:
        groups = pa.array([labels[place] for place in named_groups(labels)], pa.string())
        flags["total_row"] |= pc.is_in(cells["row_label"], groups).to_numpy()
    flags["total"] = flags["total_row"] | flags["total_column"]
    return with_columns(cells, **{name: pa.array(own) for name, own in flags.items()})


def _subtotals(
    table: np.ndarray, row: np.ndarray, column: np.ndarray, value: np.ndarray, depth: np.ndarray
) -> Flags:
    """The cells of the rows that add up their neighbours, in the tables that are flat lists."""
    found = np.zeros(len(table), dtype=bool)
    for cells in subspaces([table], row):
        rows, columns = (np.unique(codes[cells], return_inverse=True)[1] for codes in (row, column))
        if depth[cells].max() > 1 or not 2 < rows.max() < MAX_ROWS:
            continue
        figures = np.zeros((rows.max() + 1, columns.max() + 1))
        figures[rows, columns] = value[cells]
        found[cells] = summing_rows(figures)[rows]
    return found


def named_groups(labels: list[str]) -> list[int]:
    """The place of a label such as "World", and then of those that name groups of countries."""
    whole = next((place for place, label in enumerate(labels) if EVERYTHING.fullmatch(label)), None)
    if whole is None:
        return []
    groups = [place for place, label in enumerate(labels) if place != whole and GROUP.search(label)]
    return [whole, *groups] if len(groups) < len(labels) / 2 else [whole]


def summing_rows(figures: np.ndarray) -> Flags:
    """The rows that equal a run of two or more just above them, or else just below, in every column."""
    above, below = _closing_runs(figures), _closing_runs(figures[::-1])[::-1]
    found = above if above.sum() >= below.sum() else below
    return found & (found.sum() > 1 or figures.shape[1] > 2)  # one sum in two columns may be chance


def _closing_runs(figures: np.ndarray) -> Flags:
    is_sum, uncovered = np.zeros(len(figures), dtype=bool), list[int]()
    for place, own in enumerate(figures):
        is_telling = np.count_nonzero(own) > 1 and np.abs(own).max() >= LEAST_SUBTOTAL
        runs = figures[uncovered[: -MAX_RUN - 1 : -1]].cumsum(axis=0)
        closes = np.flatnonzero((np.abs(runs - own) <= EXACTLY * np.abs(own)).all(axis=1))
        if is_telling and len(closes) and closes[0]:
            is_sum[place] = True
            del uncovered[-closes[0] - 1 :]
        uncovered.append(place)
    return is_sum


def _is_sum(value: np.ndarray, crossing: Groups, along: np.ndarray, depth: np.ndarray) -> Flags:
    """Whether each cell, first or last in its crossing line, sums two or more others of its depth."""
    outermost = depth == crossing.sum(depth * (along == crossing.min(along)))
    peers = Groups(crossing.codes, outermost)
    at_an_end = (along == peers.min(along)) | (along == peers.max(along))
    adds_up = np.abs(2 * value - peers.sum(value)) <= ROUNDING * value
    return (
        outermost & at_an_end & adds_up & (value > 0) & (peers.sum(value != 0) > 2) & (peers.min(value) >= 0)
    )


def _summing_lines(value: np.ndarray, lines: Groups, is_sum: Flags) -> Flags:
    """Rates beside the counts do not add up, so a quarter of a line's cells is enough."""
    sums = lines.sum(is_sum)
    return (sums > np.maximum(1, lines.size / 4)) | (
        (sums == lines.size) & (lines.min(value) > LEAST_LONE_SUM)
    )
