"""`share`: one sibling makes up most of a total. Null hypothesis: it is no more than the others together."""

from collections.abc import Iterator

import numpy as np

from insightrank.insights import figure_words, wording
from insightrank.insights.search.finding import Finding, sibling_footprint
from insightrank.insights.search.panel import Siblings, relative
from insightrank.insights.types.insight_type import SUMMARIES, InsightType
from insightrank.insights.types.outstanding import lead
from insightrank.stats.contrast import two_sided

INTEREST = 0.85
OF_TWO = 0.7  # one of two always has half


def find(panel: Siblings) -> Iterator[Finding]:
    first, second, lead_z = lead(panel, 1)
    rows, whole = np.arange(len(first)), np.where(panel.whole > 0, panel.whole, np.nan)
    value, siblings = panel.values[rows, first], (~np.isnan(panel.values)).sum(axis=1)
    share = value / whole
    fits = (share > np.where(siblings > 2, 0.5, OF_TWO)) & (share < 1) & ~(panel.values < 0).any(axis=1)
    p = np.zeros(len(rows))
    if panel.variance is not None:
        p = two_sided((2 * value - whole) / np.sqrt(np.maximum(np.nansum(panel.variance, axis=1), 1e-300)))
    effect = (
        relative(value, panel.values[rows, second])
        + relative(share, (1 - share) / np.maximum(siblings - 1, 1))
    ) / 2
    for row, significance in panel.passing(p, 1, effect, fits & (siblings > 1)):
        scope, focus = panel.scope(row), int(first[row])
        text = wording.sentence(
            f"{panel.opening(focus)} made up {figure_words.percent(share[row])} "
            f"of {scope.name}"
            f"{panel.during.phrase}: {scope.figure(value[row])} "
            f"of {scope.figure(whole[row])}"
        )
        # It says that the sibling is the highest too, so it must come before that insight.
        marks = sibling_footprint(panel, scope, focus, lead_z[row] + 1, effect[row])
        yield Finding("share", panel, row, focus, scope, share[row], INTEREST * significance, text, marks)


TYPE = InsightType("share", SUMMARIES, over_time=False, chart="bars", in_panel=find)
