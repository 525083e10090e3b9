"""`correlation`: two measures go together. Null hypothesis: their ranks are independent.

Over time it is their moves from one period to the next that are compared, since any two trends correlate.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from insightrank.insights import wording
from insightrank.insights.search.finding import Finding
from insightrank.insights.search.panel import Flags, OverTime, Panel, Scope
from insightrank.insights.types.insight_type import SUMMARIES, InsightType
from insightrank.stats.association import correlation_p, correlations, midranks
from insightrank.stats.contrast import Floats

INTEREST = 0.55
MIN_POINTS = 8
MIN_R, MIN_R_WITHIN, MIN_R_OVER_TIME = 0.3, 0.25, 0.7
SAME_THING = 0.98  # one is the other in another unit, or is worked out from it
EXACT_P = 0.01
SAMPLE_ROWS = 20_000
MAX_ROWS = 40  # of a printed table
FIFTHS = ["lowest fifth", "second fifth", "middle fifth", "fourth fifth", "highest fifth"]


@dataclass(frozen=True)
class Paired:
    """Measures of the same records."""

    panel: Panel  # with a row, and no values, for each measure
    columns: list[Floats]
    groups: list[np.ndarray]  # each record's code in the dimensions that could be behind a correlation
    expected: Flags  # pairs that arithmetic ties together, and whose positive correlation is no news
    across: str  # "344 records", "142 rows in 2007"


def find(paired: Paired) -> Iterator[Finding]:
    stride = max(1, len(paired.columns[0]) // SAMPLE_ROWS)
    ranks = np.array([midranks(column[::stride]) for column in paired.columns])
    r, n = correlations(ranks)
    fits = (np.abs(r) >= MIN_R) & (np.abs(r) < SAME_THING) & ~(paired.expected & (r > 0))
    for codes in paired.groups if fits.any() else []:  # Simpson's paradox: it must hold within groups too
        group = codes[::stride] + 1
        sizes = np.maximum(np.bincount(group), 1)
        within = ranks - np.array([(np.bincount(group, np.nan_to_num(row)) / sizes)[group] for row in ranks])
        fits &= correlations(within)[0] * np.sign(r) > MIN_R_WITHIN
    for x, y, significance in _pairs(paired.panel, r, n, fits):
        first, second = paired.panel.scope(x), paired.panel.scope(y)
        means, (low, high) = _by_fifths(paired.columns[x], paired.columns[y])
        present = means[~np.isnan(means)]
        if len(present) < 2 or np.sign(present[-1] - present[0]) != np.sign(r[x, y]):
            continue
        top, bottom = second.figures(present[-1], present[0])
        text = wording.sentence(
            f"{second.name} {'rises' if r[x, y] > 0 else 'falls'} with {first.name} across {paired.across} "
            f"(rank correlation {r[x, y]:.2f}): it averages {bottom} where {first.name} is "
            f"{first.figure(low)} or less, and {top} where it is {first.figure(high)} or more"
        )
        panel = replace(
            paired.panel, values=means[None], labels=[f"{fifth} of {first.name}" for fifth in FIFTHS]
        )
        focus = int(np.flatnonzero(~np.isnan(means))[-1])
        yield Finding("correlation", panel, 0, focus, _joint(first, second), r[x, y], significance, text, ())


def find_over_time(panel: OverTime, expected: Flags) -> Iterator[Finding]:
    """Between the rows of `panel`, which are exact."""
    series = panel.adjusted
    moves = np.diff(np.where(series.weight > 0, series.level, np.nan)[0]).round(9)
    r, n = correlations(np.array([midranks(row) for row in moves]))
    fits = (np.abs(r) >= MIN_R_OVER_TIME) & (np.abs(r) < SAME_THING) & ~(expected & (r > 0))
    for x, y, significance in _pairs(panel, r, n, fits):
        first, second = panel.scope(x), panel.scope(y)
        both = np.flatnonzero(~np.isnan(panel.values[[x, y]]).any(axis=0))
        text = wording.sentence(
            f"{second.name} moved {'with' if r[x, y] > 0 else 'against'} {first.name} "
            f"from {panel.labels[both[0]]} "
            f"to {panel.labels[both[-1]]} (rank correlation of their changes {r[x, y]:.2f}), ending at "
            f"{second.figure(panel.values[y, both[-1]])} and {first.figure(panel.values[x, both[-1]])}"
        )
        yield Finding(
            "correlation", panel, y, int(both[-1]), _joint(first, second), r[x, y], significance, text, ()
        )


def _pairs(panel: Panel, r: Floats, n: Floats, fits: Flags) -> Iterator[tuple[int, int, float]]:
    x, y = np.triu_indices(len(r), 1)
    p = correlation_p(r[x, y], n[x, y])
    fits = fits[x, y] & (n[x, y] >= MIN_POINTS) & (p * len(p) < EXACT_P)
    pairs = replace(panel, impact=panel.impact[y])
    for pair, significance in pairs.passing(p, 1, r[x, y] ** 2, fits):
        yield int(x[pair]), int(y[pair]), INTEREST * significance


def _by_fifths(x: Floats, y: Floats) -> tuple[Floats, tuple[float, float]]:
    """(the mean of y in each fifth of x, the limits of the lowest and highest fifths)."""
    both = ~np.isnan(x + y)
    x, y = x[both], y[both]
    edges = np.quantile(x, [0.2, 0.4, 0.6, 0.8], method="nearest")
    fifth = np.where(x <= edges[0], 0, np.where(x >= edges[3], 4, edges.searchsorted(x)))
    counts = np.bincount(fifth, minlength=5)
    high = x[fifth == 4].min(initial=np.inf) if counts[4] else edges[3]
    return np.bincount(fifth, y, 5) / np.where(counts, counts, np.nan), (edges[0], high)


def _joint(first: Scope, second: Scope) -> Scope:
    return second._replace(
        subject=f"{second.subject} and {first.subject}", measures=first.measures | second.measures
    )


def _between_rows(panel: OverTime) -> Iterator[Finding]:
    """Of a printed table. A total moves with its parts, which is no news."""
    if len(panel.values) <= MAX_ROWS:
        totals = panel.families < 0
        yield from find_over_time(panel, totals[:, None] | totals)


TYPE = InsightType(
    "correlation", SUMMARIES, over_time=True, chart="line", in_panel=_between_rows, in_records=False
)
