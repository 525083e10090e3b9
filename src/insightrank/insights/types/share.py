"""`share`: one sibling makes up most of a total. Null hypothesis: it is no more than the others together."""

from collections.abc import Iterator

import numpy as np

from insightrank.insights.search.finding import Finding, sibling_footprint, sibling_story
from insightrank.insights.search.panel import Siblings, relative
from insightrank.insights.search.sibling_words import share_sentence
from insightrank.insights.types.insight_type import SUMMARIES, InsightType
from insightrank.insights.types.outstanding import lead
from insightrank.stats.contrast import two_sided

INTEREST = 0.85
NEARLY_ALL = 0.95  # of records, which then hardly vary
OF_TWO = 0.7  # one of two always has half


def find(panel: Siblings) -> Iterator[Finding]:
    first, second, lead_z = lead(panel, 1)
    rows, whole = np.arange(len(first)), np.where(panel.whole > 0, panel.whole, np.nan)
    value, siblings = panel.values[rows, first], (~np.isnan(panel.values)).sum(axis=1)
    share = value / whole
    fits = (
        (share > np.where(siblings > 2, 0.5, OF_TWO))
        & (share < (1 if panel.exact else NEARLY_ALL))
        & ~(panel.values < 0).any(axis=1)
    )
    p = np.zeros(len(rows))
    if panel.variance is not None:
        p = two_sided((2 * value - whole) / np.sqrt(np.maximum(np.nansum(panel.variance, axis=1), 1e-300)))
    effect = (
        relative(value, panel.values[rows, second])
        + relative(share, (1 - share) / np.maximum(siblings - 1, 1))
    ) / 2
    for row, significance in panel.passing(p, 1, effect, fits & (siblings > 1)):
        scope, focus = panel.scope(row), int(first[row])
        text = share_sentence(scope, panel.groups, panel.labels, panel.values[row], whole[row], panel.during)
        # It says that the sibling is the highest too, so it must come before that insight.
        marks = sibling_footprint(panel, scope, focus, lead_z[row] + 1, effect[row])
        significance, story = INTEREST * significance, sibling_story(panel, scope)
        yield Finding("share", panel, row, focus, scope, share[row], significance, text, marks, story=story)


TYPE = InsightType("share", SUMMARIES, over_time=False, chart="bars", in_panel=find)
