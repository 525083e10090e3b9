"""`change_point`: a series moves to a new level and stays there.

Null hypothesis: its mean is the same before and after each period. A step must also fit better than a line.
"""

from collections.abc import Iterator

import numpy as np

from insightrank.insights import figure_words, wording
from insightrank.insights.search.finding import Finding, footprint
from insightrank.insights.search.panel import CLEAR_P, Flags, OverTime, mean_where, relative, strongest
from insightrank.insights.types.insight_type import SUMMARIES, InsightType
from insightrank.stats.contrast import Series, contrast

MIN_RUN = 3  # periods on each side
MIN_EXPLAINED, MIN_STEP = 0.75, 0.1  # for exact figures


def find(panel: OverTime) -> Iterator[Finding]:
    count = len(panel.steps)
    starts = np.arange(MIN_RUN, count - MIN_RUN + 1)
    if not len(starts):
        return
    shapes = np.arange(count) >= starts[:, None]
    test, line = contrast(panel.adjusted, shapes.astype(float)), contrast(panel.adjusted, panel.steps[None])
    best = strongest(test.p, test.z)
    after, z, p = shapes[best[2]], test.z[best], test.p[best]
    old, new = mean_where(panel.pace, ~after), mean_where(panel.pace, after)
    present = ~np.isnan(panel.values)
    fits = (np.sign(new - old) == np.sign(z)) & ((present & after).sum(axis=1) >= MIN_RUN)
    fits &= ((present & ~after).sum(axis=1) >= MIN_RUN) & present[best[1], starts[best[2]]]
    # A step has its choice of places, and pays for it.
    fits &= z**2 - np.log(len(starts)) > line.z[best[0], best[1], 0] ** 2
    # The tail of a curve also fits a step; a true one makes much of its move at once.
    near = np.abs(np.arange(count) + 0.5 - starts[best[2], None]) < max(1, count // 12)
    jump = mean_where(panel.pace, near & after) - mean_where(panel.pace, near & ~after)
    fits &= _holds(panel.adjusted, best[0], after, max(1, count // 12))
    if panel.exact:
        p = p * len(starts)
        fits &= (test.explained[best] >= MIN_EXPLAINED) | ((p < CLEAR_P) & (test.explained[best] >= 0.5))
        fits &= (p * len(p) < 10 * CLEAR_P) & (relative(old, new) >= MIN_STEP)
        fits &= jump * np.sign(z) >= 0.5 * np.abs(new - old)
    at_once = np.diff(panel.pace)[best[1], starts[best[2]] - 1] * np.sign(z)
    is_noisy = (test.evidence[best] < 2 * np.abs(z)) & (not panel.exact)  # then one period's move says little
    fits &= is_noisy | (at_once >= 0.4 * np.abs(new - old))
    fits &= ~np.isin(starts[best[2]], [*panel.footnoted])
    effect = panel.effect(old, new)
    for row, significance in panel.passing(p, len(starts) * len(test.p), effect, fits):
        scope, place = panel.scope(row), int(starts[best[2][row]])
        before, since = (float(panel.mean(side)[row]) for side in (~after[row], after[row]))
        since_text, before_text = scope.figures(since, before)
        first = int(present[row].argmax())
        last = int(np.flatnonzero(present[row])[-1])
        earlier = f"since {panel.labels[first]}" if first else "before"
        later = "from then on" if last == count - 1 else f"from then to {panel.labels[last]}"
        has_ratio = min(before, since) > 0 and scope.unit != "percent"
        text = wording.sentence(
            f"{scope.name} stepped {'up' if since > before else 'down'}"
            f"{f' {figure_words.percent(since / before - 1)}' if has_ratio else ''}"
            f"{panel.periods[place].phrase}, "
            f"from an average of {before_text}{panel.per} {earlier} to {since_text} {later}{panel.proviso()}"
        )
        marks = footprint(scope, after[row] * z[row], z[row], test.evidence[best][row], effect[row])
        yield Finding("change_point", panel, row, place, scope, since - before, significance, text, marks)


def _holds(series: Series, channel: np.ndarray, after: Flags, width: int) -> Flags:
    """Whether each series ends nearer its new level than its old one: a summer is no step."""
    rows = np.arange(len(after))
    level = np.where(series.weight > 0, series.level, np.nan)[channel, rows]
    old, new, end = (
        mean_where(level, ~after),
        mean_where(level, after),
        mean_where(level[:, -width:]),
    )
    return ~(np.abs(end - old) < np.abs(end - new))


TYPE = InsightType("change_point", SUMMARIES, over_time=True, chart="line", in_panel=find)
