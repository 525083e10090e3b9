"""`correlation`: two measures go together. Null hypothesis: their ranks are independent.

Over time it is their moves from one period to the next that are compared, since any two trends correlate.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from insightrank.insights import figure_words, wording
from insightrank.insights.search.finding import Finding, pair_story
from insightrank.insights.search.panel import Flags, OverTime, Panel, Scope
from insightrank.insights.types.insight_type import SUMMARIES, InsightType
from insightrank.stats.association import correlation_p, correlations, drift, midranks
from insightrank.stats.contrast import Floats

INTEREST = 0.55
MIN_POINTS = 8
MIN_R, MIN_R_WITHIN, MIN_R_OVER_TIME = 0.3, 0.25, 0.7
SAME_THING = 0.96  # one is the other in another unit, or is worked out from it
EXACT_P = 0.01
SAMPLE_ROWS = 20_000
MAX_ROWS = 40  # of a printed table
DRIFTING = 0.8  # a column's correlation with its own previous row


@dataclass(frozen=True)
class Paired:
    """Measures of the same records. Of two, the earlier is told by the later."""

    panel: Panel  # with a row, and no values, for each measure
    columns: list[Floats]
    groups: list[np.ndarray]  # each record's code in the dimensions that could be behind a correlation
    expected: Flags  # pairs that arithmetic ties together, and whose positive correlation is no news
    across: str  # "records", "rows of 2007"
    tied: Flags  # pairs in one equation, whose correlation is no news either way


def find(paired: Paired) -> Iterator[Finding]:
    stride = max(1, len(paired.columns[0]) // SAMPLE_ROWS)
    ranks = np.array([midranks(column[::stride]) for column in paired.columns])
    r, n = correlations(ranks)
    most = SAME_THING if len(ranks) > 3 else 0.994  # of so few, how they go together is the point
    fits = (np.abs(r) >= MIN_R) & (np.abs(r) < most) & ~(paired.expected & (r > 0)) & ~paired.tied
    for codes in paired.groups if fits.any() else []:  # Simpson's paradox: it must hold within groups too
        group = codes[::stride] + 1
        sizes = np.maximum(np.bincount(group), 1)
        within = ranks - np.array([(np.bincount(group, np.nan_to_num(row)) / sizes)[group] for row in ranks])
        fits &= correlations(within)[0] * np.sign(r) > MIN_R_WITHIN
    if fits.any():  # any two series that drift correlate, so their moves must too
        steps = np.diff(ranks)
        is_sort_key = (steps >= 0).all(axis=1) & (steps == 0).any(axis=1)
        lagged = np.array([drift(row) for row in ranks]) * ~is_sort_key
        moves = correlations(steps)[0] * np.sign(r)
        fits &= (np.minimum.outer(lagged, lagged) < DRIFTING) | (moves > MIN_R)
    for y, x, significance in _pairs(paired.panel, r, n, fits):
        first, second = paired.panel.scope(x), paired.panel.scope(y)
        both = ~np.isnan(paired.columns[x] + paired.columns[y])
        xs, ys = paired.columns[x][both], paired.columns[y][both]
        limits = outer_fifths(xs)
        if limits is None:
            continue
        means = np.array([ys[xs <= limits[0]].mean(), ys[xs >= limits[1]].mean()])
        is_fixed = limits[0] == 0 and not ys[xs <= 0].any()  # no hours, no pay
        if is_fixed or np.sign(means[1] - means[0]) != np.sign(r[x, y]):
            continue
        (top, bottom), (low, high) = second.figures(means[1], means[0]), fifth_words(xs, limits, first.unit)
        own_r = correlations(np.array([midranks(xs), midranks(ys)]))[0][0, 1] if stride == 1 else r[x, y]
        across = f"rank correlation {own_r:.2f} across {len(xs):,} {paired.across}" if stride == 1 else ""
        text = wording.sentence(
            f"{second.name} averaged {top} where {first.name} is {high}, "
            f"against {bottom} where it is {low}"
            f"{f' ({across})' if across else ''}"
        )
        panel = replace(paired.panel, values=means[None], labels=[low, high])
        scope, story = _joint(first, second), pair_story(first.measure, second.measure)
        yield Finding("correlation", panel, 0, 1, scope, own_r, significance, text, (), story=story)


def find_over_time(panel: OverTime, expected: Flags, tied: Flags | np.bool_ = np.False_) -> Iterator[Finding]:
    """Between the rows of `panel`, which are exact."""
    series = panel.adjusted
    moves = np.diff(np.where(series.weight > 0, series.level, np.nan)[0]).round(9)
    r, n = correlations(np.array([midranks(row) for row in moves]))
    fits = (np.abs(r) >= MIN_R_OVER_TIME) & (np.abs(r) < SAME_THING) & ~(expected & (r > 0)) & ~tied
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


def outer_fifths(values: Floats) -> tuple[float, float] | None:
    """Limits, exact as a sentence prints them, of about the lowest and the highest fifth of `values`."""
    sample = values[:: max(1, len(values) // SAMPLE_ROWS)]
    low, high = map(as_printed, np.quantile(sample, [0.2, 0.8], method="nearest").tolist())
    if low == high and (sample > low).any():  # most are alike, as where most are zero
        high = as_printed(float(np.quantile(sample[sample > low], 0.5, method="nearest")))
    return (low, high) if low < high and min(np.sum(values <= low), np.sum(values >= high)) > 1 else None


def fifth_words(values: Floats, limits: tuple[float, float], unit: str | None) -> list[str]:
    low, high = (figure_words.figure(limit, unit) for limit in limits)
    return [
        low + " or less" * bool(values.min() < limits[0]),
        high + " or more" * bool(values.max() > limits[1]),
    ]


def as_printed(value: float) -> float:
    if value % 1 == 0 and abs(value) < 1e6:
        return value
    return float(f"{value:.3g}") if abs(value) >= 1 else round(value, 2) or float(f"{value:.1g}")


def _joint(first: Scope, second: Scope) -> Scope:
    return second._replace(
        subject=f"{second.subject} and {first.subject}",
        measures=first.measures | second.measures,
        words=second.words._replace(columns=second.words.columns + first.words.columns, adds=False),
    )


def _between_rows(panel: OverTime) -> Iterator[Finding]:
    """Of a printed table. A total moves with its parts, and other headings are other things."""
    if len(panel.values) <= MAX_ROWS:
        totals = panel.families < 0
        yield from find_over_time(panel, totals[:, None] | totals, panel.families[:, None] != panel.families)


TYPE = InsightType(
    "correlation", SUMMARIES, over_time=True, chart="line", in_panel=_between_rows, in_records=False
)
