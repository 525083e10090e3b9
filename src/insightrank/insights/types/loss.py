"""`loss`: a group loses money. Null hypothesis: its records earn as much as the rest do."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from insightrank.insights import figure_words, wording
from insightrank.insights.search.finding import Finding, sibling_footprint, sibling_story
from insightrank.insights.search.panel import Siblings
from insightrank.insights.search.sibling_words import ranked
from insightrank.insights.types.insight_type import InsightType
from insightrank.read.records.column_names import PROFITS, mentions
from insightrank.stats.contrast import MAX_Z, two_sided

MIN_RECORDS = 5
OWN_ALLOWANCE = 0.005
MAX_LOSING = 0.5  # of the groups


def find(panel: Siblings) -> Iterator[Finding]:
    if not (panel.complete and (panel.values < 0).any() and mentions(panel.scope(0).measure, PROFITS)):
        return
    values = np.nan_to_num(panel.values)
    rows, worst = np.arange(len(values)), values.argmin(axis=1)
    losing, groups = (values < 0).sum(axis=1), (~np.isnan(panel.values)).sum(axis=1)
    z = np.full(len(rows), MAX_Z)
    if panel.variance is not None and panel.records is not None:
        own, every = panel.records[rows, worst], np.maximum(panel.records.sum(axis=1), 1)
        noise = np.sqrt(np.maximum(own * panel.variance.sum(axis=1) / every, 1e-300))
        z = (own * panel.whole / every - values[rows, worst]) / noise * (own >= MIN_RECORDS)
    fits = (losing > 0) & (losing <= MAX_LOSING * groups) & (panel.whole > 0)
    if panel.allowance is not None and not panel.scope(0).filters:  # a loss matters even if less than sure
        panel = replace(panel, allowance=OWN_ALLOWANCE)
    for row, significance in panel.passing(two_sided(z) * groups, 1, np.ones(len(rows)), fits):
        scope, focus, names = panel.scope(row), int(worst[row]), panel.groups
        who = names.called(panel.labels[focus]) or f"rows{names.where(panel.labels[focus])}"
        text = f"{who} lost money: {scope.name} came to {scope.figure(values[row, focus])}{panel.during}"
        among = names.among(int(groups[row]))
        if losing[row] == 1:
            text += f", the only loss among {among}"
        else:
            second = ranked(panel.values[row], -1)[1]
            text += (
                f", the largest of {figure_words.count(int(losing[row]))} losses among {among}; "
                f"the next was {scope.figure(values[row, second])}{names.where(panel.labels[second])}"
            )
        marks, story = sibling_footprint(panel, scope, focus, -z[row], 1), sibling_story(panel, scope)
        point, text = values[row, focus], wording.sentence(text)
        yield Finding("loss", panel, row, focus, scope, point, significance, text, marks, story=story)


TYPE = InsightType("loss", (), over_time=False, chart="bars", in_panel=find)
