"""A measure's figure for each group or period, straight from the records."""

import numpy as np

from insightrank.insights.period_words import When
from insightrank.insights.search.panel import Flags
from insightrank.read.records.table import Measure, Records, RowCodes, Timeline
from insightrank.stats.contrast import Floats

MIN_AVERAGED = 8  # members; the plain average of fewer series is no one's figure
MOST_MEMBERS = 0.9


def figures_by(measure: Measure, codes: RowCodes | Flags, size: int) -> tuple[Floats, Floats]:
    """(the sum or average, the number of values behind it) for each code below `size`. NaN where none."""
    values, weights = measure.values, measure.weights.values if measure.weights else None
    kept = (codes >= 0) & ~np.isnan(values)
    if not kept.all():
        codes, values, weights = codes[kept], values[kept], None if weights is None else weights[kept]
    counts = np.bincount(codes, minlength=size).astype(float)
    sums = np.bincount(codes, values if weights is None else values * weights, size)
    if measure.summed:
        return np.where(counts > 0, sums, np.nan), counts
    weight = counts if weights is None else np.bincount(codes, weights, size)
    return sums / np.where(weight > 0, weight, np.nan), counts


def like_members(members: Floats, measure: Measure) -> Flags:
    """Which periods of a panel can be compared: a sum or mean over other members is another figure."""
    most = members.max(axis=-1, keepdims=True)
    if measure.summed:
        return (members == most) & (members > 0)
    is_fair = (most == 1) | (most >= MIN_AVERAGED) | (measure.weights is not None)
    return (members >= MOST_MEMBERS * most) & is_fair


def has_members(records: Records, measure: Measure) -> bool:
    """Whether each period's figure is over a panel's members, and not over a sample of records."""
    return records.exact or measure.closing is not None or (records.sparse_panel and not measure.summed)


def latest_period(time: Timeline, filled: Floats) -> int:
    """The last period that has most of its figures and, unless nearly all have one, no footnote."""
    full = np.flatnonzero(filled >= 0.5 * filled.max()).tolist()
    first_noted = min((period for period in time.footnoted if period > full[0]), default=len(filled))
    is_tail = len(time.footnoted) > 1 or first_noted == full[-1]
    plain = [period for period in full if period < first_noted]
    return plain[-1] if is_tail and len(plain) > 1 else full[-1]


def when(time: Timeline, period: int) -> When:
    if time.grain == "day":
        return When(time.labels[period], "on")
    is_moment = time.name.lower() == "time" and time.grain == "period"
    return When(time.labels[period], "at" if is_moment else "in")
