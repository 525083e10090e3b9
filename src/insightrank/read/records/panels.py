"""What the shape of a dated table makes true of its figures, whatever happened."""

import numpy as np

from insightrank.read.records import column_names as names
from insightrank.read.records.columns import Column
from insightrank.read.records.table import PROBE_ROWS, Dimension, Measure, Timeline, combined, count_distinct

MIN_STEPS = 8
NEARLY_ALL = 0.95
MIN_VISITS = 1.5  # rows for each member of a panel
WHOLES = (1, 100)


def counts_the_periods(column: Column, dimensions: list[Dimension], time: Timeline) -> bool:
    """Whether it rises by one each period, overall or for each member, as age and experience do."""
    if names.mentions(column.name, names.AMOUNTS | names.LEVELS | names.RATES) or column.units:
        return False
    periods, values = time.codes[:PROBE_ROWS], column.values[:PROBE_ROWS]
    rows = np.flatnonzero((periods >= 0) & ~np.isnan(values))
    if (values[rows] % 1).any():
        return False
    for members in (np.zeros(len(values), np.int32), *(own.codes for own in dimensions)):
        order = rows[np.lexsort((periods[rows], members[rows]))]
        steps = np.diff(time.steps[periods[order]])
        goes_on = (np.diff(members[order]) == 0) & (steps > 0)
        if goes_on.sum() >= MIN_STEPS and np.mean((np.diff(values[order]) == steps)[goes_on]) >= NEARLY_ALL:
            return True
    return False


def is_sparse_panel(dimensions: list[Dimension], time: Timeline) -> bool:
    """Whether the members of some dimension recur, and never within a period."""
    periods, dated = time.as_dimension(), time.codes >= 0
    for own in dimensions:
        if MIN_VISITS * len(own.labels) <= dated.sum() <= len(own.labels) * len(time.labels):
            key = combined([own, periods], len(dated))[dated]
            if all(count_distinct(part) == len(part) for part in (key[:PROBE_ROWS], key)):
                return True
    return False


def are_complements(sides: Dimension, measure: Measure, dates: Column) -> bool:
    """Whether two labels' figures make one whole on every date, as two parties' chances do."""
    if len(sides.labels) != 2 or measure.summed or 2 * np.sum(sides.codes == 0) != len(sides.codes):
        return False
    days = np.unique(dates.values, return_inverse=True)[1]
    sums = 2 * np.bincount(days, measure.values) / np.bincount(days)
    return len(sums) >= MIN_STEPS and any(np.allclose(sums, whole, rtol=0.002) for whole in WHOLES)
