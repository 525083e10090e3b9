"""`outlier`: one period lies far from the rest of its series.

Null hypothesis: every period scatters alike about the series' line, after any seasonal pattern.
"""

from collections.abc import Iterator

import numpy as np

from insightrank.insights import figure_words, wording
from insightrank.insights.search.finding import Finding, footprint
from insightrank.insights.search.panel import Flags, OverTime, Scope, mean_where, strongest
from insightrank.insights.types.insight_type import SUMMARIES, InsightType
from insightrank.stats.contrast import peak

MIN_PERIODS = 6
MIN_LEAD = 1.3  # times as far from the line as the next period
EXACT_P = 0.01


def find(panel: OverTime) -> Iterator[Finding]:
    count = len(panel.steps)
    if count < MIN_PERIODS:
        return
    places, test, lead = peak(panel.adjusted, panel.steps)
    best = strongest(test.p, test.z)
    focus, z, p = places[best], test.z[best], test.p[best]
    rows, distance = np.arange(len(focus)), np.arange(count) - focus[:, None]
    around = are_neighbours(distance, count)
    value, usual = panel.pace[rows, focus], mean_where(panel.pace, around)
    # The bend of a curve, or the edge of a step, is also far from the line; a peak has a slope on both sides.
    sides = [mean_where(panel.pace, around & side) for side in (distance < 0, distance > 0)]
    drop = np.fmin(*((value - side) * np.sign(z) for side in sides))
    fits = (drop > 0.4 * np.abs(value - usual)) & (lead[best] >= MIN_LEAD)
    fits &= ((~np.isnan(panel.values)).sum(axis=1) >= MIN_PERIODS) & ~(around | (distance == 0))[
        :, [*panel.footnoted]
    ].any(axis=1)
    fits &= ~(around & np.isnan(panel.values)).any(axis=1) & (around.sum(axis=1) > 1) & (usual != 0)
    if panel.exact:
        p, moves, beside = p * count, np.abs(np.diff(panel.pace)), np.abs(distance[:, 1:] - 0.5) < 1
        sharpest_move, typical_move = np.fmax.reduce(moves * beside, axis=1), mean_where(moves, ~beside)
        fits &= (p < EXACT_P) & (sharpest_move > 3 * typical_move) & (focus > 0)
    effect = panel.effect(value, usual)
    for row, significance in panel.passing(p, count * len(test.p), effect, fits):
        scope, place = panel.scope(row), int(focus[row])
        text = _sentence(panel, row, place, scope, around[row])
        marks = footprint(scope, (distance[row] == 0) * z[row], 0, test.evidence[best][row], effect[row])
        yield Finding(
            "outlier", panel, row, place, scope, panel.values[row, place], significance, text, marks
        )


def are_neighbours(distance: np.ndarray, periods: int) -> Flags:
    """Which periods, by their `distance` from an outlier, make the average that it is set against."""
    return (distance != 0) & (np.abs(distance) <= max(1, min(6, periods // 6)))


def _sentence(panel: OverTime, row: int, place: int, scope: Scope, around: Flags) -> str:
    value, usual = panel.values[row, place], float(panel.mean(around)[row])
    figure, usual_figure = scope.figures(value, usual)
    if min(value, usual) <= 0 or scope.unit == "percent":
        gap = "against"
    elif value >= 2 * usual:
        gap = f"{value / usual:,.1f} times"
    else:
        gap = f"{figure_words.percent(value / usual - 1)} {'above' if value > usual else 'below'}"
    count = figure_words.count(int((around & ~np.isnan(panel.values[row])).sum()))
    periods = {7: "days", 12: "months", 4: "quarters"}.get(
        panel.cycle, "years" if panel.months == 12 else "periods"
    )
    window = around | (np.arange(len(around)) == place)
    verb = "spiked" if value > usual else "dipped"
    return wording.sentence(
        f"{scope.name} {verb} to {figure}{panel.periods[place].phrase}, "
        f"{gap} the average of {usual_figure} for the {count} nearest {periods}{panel.proviso(window)}"
    )


TYPE = InsightType("outlier", SUMMARIES, over_time=True, chart="line", in_panel=find, by_day=True)
