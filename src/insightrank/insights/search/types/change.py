"""`change`: the latest period against the like period before, a year earlier where there is one.

Null hypothesis: the two differ by no more than the records' noise and the series' earlier changes allow.
"""

from collections.abc import Iterator

import numpy as np

from insightrank.insights import wording
from insightrank.insights.search.finding import Finding, footprint
from insightrank.insights.search.panel import OverTime, mean_where, strongest
from insightrank.stats.contrast import contrast, two_sided

INTEREST = 0.8
MIN_HISTORY = 5  # periods
MAX_SKEWNESS = 0.5  # of a period's figure
UNUSUAL_P = 0.01  # beside the earlier changes


def compared(panel: OverTime) -> int:
    """The period that the last is compared with."""
    cycle_ago = np.flatnonzero(panel.steps == panel.steps[-1] - panel.cycle)
    return int(cycle_ago[0]) if panel.cycle and len(cycle_ago) else len(panel.steps) - 2


def find(panel: OverTime) -> Iterator[Finding]:
    before, last = compared(panel), len(panel.steps) - 1
    series, pair, lag = panel.series, [before, last], last - before
    test = contrast(
        series._replace(level=series.level[..., pair], weight=series.weight[..., pair]), np.eye(2)[1:]
    )
    moves = series.level[..., lag:] - series.level[..., :-lag]
    known = (series.weight[..., lag:] > 0) & (series.weight[..., :-lag] > 0)
    usual = np.sqrt(mean_where(moves[..., :-1] ** 2, known[..., :-1]))
    against_past = np.nan_to_num(two_sided(moves[..., -1] / np.maximum(usual, 1e-12)), nan=0.5 * panel.exact)
    best = strongest(test.p, test.z)
    old, new = panel.values[:, before], panel.values[:, last]
    effect = np.minimum(panel.effect(old, new), panel.effect(panel.pace[:, before], panel.pace[:, last]))
    if panel.exact:
        p, fits = against_past[0], ~np.isnan(effect)
    else:
        p, fits = (
            test.p[best],
            (np.sign(new - old) == np.sign(test.z[best])) & (against_past[best[:2]] < UNUSUAL_P),
        )
        # Two periods' skews cancel in their difference, yet a rare event still gives it long tails.
        fits &= (series.tilt[..., 0] ** 2 <= MAX_SKEWNESS**2 * series.weight[..., pair].min(axis=-1))[
            best[:2]
        ]
        if lag == 1 and last >= MIN_HISTORY:  # a swing within the usual range is no news
            earlier = panel.pace[:, :last] * np.sign(new - old)[:, None]
            fits &= panel.pace[:, last] * np.sign(new - old) > np.fmax.reduce(earlier, axis=1)
    shape = np.zeros(last + 1)
    shape[pair] = -1, 1
    for row, significance in panel.passing(p, len(test.p), effect, fits):
        scope, move = panel.scope(row), new[row] - old[row]
        was, now = panel.values[row, pair].tolist()
        text = wording.change_sentence(scope.name, was, now, scope.unit, panel.noun(before), panel.noun(last))
        point = move / abs(was) if was else np.sign(move)
        marks = footprint(scope, shape * move, move, test.evidence[best][row], effect[row])
        yield Finding("change", panel, row, last, scope, point, INTEREST * significance, text, marks)
