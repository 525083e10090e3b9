"""`seasonality`: a series repeats with the month, quarter or weekday.

Null hypothesis: once its line is taken out, all seasons have the same mean.
The F test needs two whole cycles.
"""

import calendar
from collections.abc import Iterator

import numpy as np

from insightrank.insights import wording
from insightrank.insights.search.finding import Finding, footprint
from insightrank.insights.search.panel import CLEAR_P, OverTime, mean_where, strongest
from insightrank.insights.types.insight_type import SUMMARIES, InsightType
from insightrank.parse.periods import MONTH_NAMES
from insightrank.stats.contrast import less_local_mean, seasons

INTEREST = 0.95
MIN_EXPLAINED, MIN_EXPLAINED_BY_DAY = 0.6, 0.25
THURSDAY = 3  # 1 January 1970, from which days are numbered


def find(panel: OverTime) -> Iterator[Finding]:
    if not panel.cycle or len(panel.steps) < 2 * panel.cycle:
        return
    # A week's pattern is slight beside the year's, so each day is held against the week around it.
    series = less_local_mean(panel.series, panel.cycle) if panel.cycle == 7 else panel.series
    effects, test = seasons(series, panel.steps, panel.cycle)
    best = strongest(test.p, test.z)
    pattern, season = effects[best[:2]], panel.steps % panel.cycle
    # The latest period of the highest and of the lowest season, by the averages that the sentence gives.
    means = np.full(panel.values.shape, np.nan)
    for own in np.unique(season):
        means[:, season == own] = panel.mean(season == own)[:, None]
    top, bottom = (
        len(season) - 1 - np.nan_to_num(sign * means[:, ::-1], nan=-np.inf).argmax(axis=1) for sign in (1, -1)
    )
    in_top, in_bottom = season == season[top, None], season == season[bottom, None]
    high, low = means[best[1], top], means[best[1], bottom]
    effect = panel.effect(mean_where(panel.pace, in_top), mean_where(panel.pace, in_bottom))
    explained = MIN_EXPLAINED_BY_DAY if panel.cycle == 7 else MIN_EXPLAINED
    fits = (high > low) & (test.explained[best] >= explained) & (test.p[best] < CLEAR_P)
    fits &= (
        (pattern[best[1], top] > 0) & (pattern[best[1], bottom] < 0) & ~np.isnan(panel.values[best[1], top])
    )
    for row, significance in panel.passing(test.p[best], len(test.p), effect, fits):
        scope = panel.scope(row)
        first, last = np.flatnonzero(~np.isnan(panel.values[row]))[[0, -1]]
        high_text, low_text = scope.figures(high[row], low[row])
        per = panel.per if panel.tallied else ""
        text = wording.sentence(
            f"{scope.name} followed a {'weekly' if panel.cycle == 7 else 'yearly'} cycle "
            f"from {panel.labels[first]} to "
            f"{panel.labels[last]}, peaking {_season(panel, top[row])} at an average of {high_text}{per}, "
            f"against {low_text} {_season(panel, bottom[row])}{panel.proviso()}"
        )
        marks = footprint(scope, pattern[row], 0, test.evidence[best][row], effect[row])
        point = high[row] - low[row]
        yield Finding(
            "seasonality", panel, row, int(top[row]), scope, point, INTEREST * significance, text, marks
        )


def _season(panel: OverTime, period: int) -> str:
    step = int(panel.steps[period])
    if panel.cycle == 7:
        return f"on {calendar.day_name[(step + THURSDAY) % 7]}s"
    if panel.cycle == 12:
        return f"in {MONTH_NAMES[step % 12]}"
    return (
        f"in Q{step % 4 + 1}"
        if panel.numbers_quarters
        else f"in the quarter to {MONTH_NAMES[step % 4 * 3 + 2]}"
    )


TYPE = InsightType("seasonality", SUMMARIES, over_time=True, chart="line", in_panel=find, by_day=True)
