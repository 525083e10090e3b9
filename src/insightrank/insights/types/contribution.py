"""`contribution`: one part accounts for most of the latest change in a total.

Null hypothesis, in records: the part changed in step with the total.
"""

from collections.abc import Iterator

import numpy as np

from insightrank.insights import figure_words, wording
from insightrank.insights.search.finding import Finding, footprint
from insightrank.insights.search.panel import MIN_EFFECT, OverTime, relative
from insightrank.insights.types.change import compared
from insightrank.insights.types.insight_type import InsightType
from insightrank.stats.contrast import MAX_Z, two_sided

INTEREST = 0.9
MOST = 0.5  # of the change
OUTSIZED = 1.5  # times the part's share of the total
MIN_MOVE = 2  # times the typical change of an exact total before


def find(panel: OverTime) -> Iterator[Finding]:
    before, last, total = compared(panel), len(panel.steps) - 1, panel.total
    if (
        total is None
        or len(panel.values) < 2
        or last in panel.footnoted
        or not min(total[[before, last]]) > 0
    ):
        return
    move, lag = total[last] - total[before], last - before
    old, new = panel.values[:, before], panel.values[:, last]
    earlier = np.abs(total[lag:last] - total[: last - lag])
    earlier = earlier[~np.isnan(earlier)]
    is_usual = panel.exact and len(earlier) > 3 and abs(move) < MIN_MOVE * np.median(earlier)
    if is_usual or relative(total[before], total[last]) < MIN_EFFECT:
        return
    part = (new - old) / move
    fits = (
        (part >= MOST)
        & (part < 1 / MOST)
        & (part >= OUTSIZED * old / total[before])
        & (np.fmin(old, new) >= 0)
    )
    z = np.full(len(part), MAX_Z)
    if panel.variance is not None:
        noise = np.sqrt(np.maximum(panel.variance[:, before] + panel.variance[:, last], 1e-300))
        z = np.nan_to_num((new - old * total[last] / total[before]) / noise)
    effect = np.full(len(part), relative(total[before], total[last]))
    shape = np.zeros(last + 1)
    shape[[before, last]] = -move, move
    for row, significance in panel.passing(two_sided(z), 1, effect, fits):
        scope, words = panel.scope(row), panel.scope(row).words
        of_it = f"{figure_words.percent(part[row])} of" if part[row] <= 1 else "more than all of"
        after_text, before_text = scope.figures(new[row], old[row])
        text = wording.sentence(
            f"{scope.name} went from {before_text}{panel.periods[before].phrase} to {after_text}"
            f"{panel.periods[last].phrase}, which is {of_it} the {'rise' if move > 0 else 'fall'} of "
            f"{scope.figure(abs(move))} in {f'total {words.what}' if words.verb else 'all'}"
        )
        marks = footprint(scope, shape, move, 1, effect[row])  # the weakest evidence: a trend tells it better
        significance *= INTEREST
        yield Finding("contribution", panel, row, last, scope, part[row], significance, text, marks, share=1)


TYPE = InsightType("contribution", (), over_time=True, chart="columns", in_panel=find)
