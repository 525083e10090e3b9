"""`trend`: a series rises or falls over its whole span. Null hypothesis: its slope is zero."""

from collections.abc import Iterator

import numpy as np

from insightrank.insights import wording
from insightrank.insights.search.finding import Finding, footprint
from insightrank.insights.search.panel import CLEAR_P, Flags, OverTime, Scope, mean_where, strongest
from insightrank.stats.contrast import contrast
from insightrank.stats.shape import Logistic, shape_significance

MIN_PERIODS = 3
LONG, LONG_EXACT = 7, 60  # periods, beyond which a series is told by its first and last fifths
MIN_EXPLAINED = 0.6  # for exact figures


def find(panel: OverTime) -> Iterator[Finding]:
    test = contrast(panel.adjusted, panel.steps[None])
    best = strongest(test.p, test.z)
    z, p, explained = test.z[best], test.p[best], test.explained[best]
    early, late = ends(panel)
    first, last = mean_where(panel.pace, early), mean_where(panel.pace, late)
    periods = (~np.isnan(panel.values)).sum(axis=1)
    slope = 100 * (last - first) / np.maximum(mean_where(np.abs(panel.pace)) * (periods - 1), 1e-300)
    fits = (periods >= MIN_PERIODS) & (np.sign(last - first) == np.sign(z)) & (z != 0)
    if panel.exact:
        fits &= (explained >= MIN_EXPLAINED) | ((p < CLEAR_P) & (explained >= MIN_EXPLAINED / 2))
        p = 1 - shape_significance(slope, explained, Logistic())
    effect = panel.effect(first, last)
    for row, significance in panel.passing(p, len(test.p), effect, fits):
        scope = panel.scope(row)
        text = _sentence(panel, row, scope, early[row], late[row])
        marks = footprint(scope, panel.steps * z[row], z[row], test.evidence[best][row], effect[row])
        focus = int(np.flatnonzero(late[row])[-1])
        yield Finding("trend", panel, row, focus, scope, slope[row], significance, text, marks)


def ends(panel: OverTime) -> tuple[Flags, Flags]:
    """Each subspace's first and last periods: several of each, where one would be noise or a season."""
    present = ~np.isnan(panel.values)
    periods = present.sum(axis=1, keepdims=True)
    width = np.where(periods > (LONG_EXACT if panel.exact and panel.cycle != 7 else LONG), periods // 5, 1)
    width = np.where((periods >= 2 * panel.cycle) & (panel.cycle > 0), panel.cycle, width)
    return present & (present.cumsum(axis=1) <= width), present & (present.cumsum(axis=1) > periods - width)


def span(panel: OverTime, row: int, unit: str | None, early: Flags, late: Flags) -> tuple[float, float, str]:
    """(the first figure, the last, "from 120 a month in 2021 to 200 in 2023")."""
    first, last = (float(panel.values[row, end].mean()) for end in (early, late))
    last_text, first_text = wording.figures(last, first, unit)
    if early.sum() > 1:
        first_text = f"an average of {first_text}{panel.per}" if panel.per else first_text
    return first, last, f"from {first_text}{_during(panel, early)} to {last_text}{_during(panel, late)}"


def _during(panel: OverTime, periods: Flags) -> str:
    places = np.flatnonzero(periods)
    first, last = panel.labels[places[0]], panel.labels[places[-1]]
    if len(places) == 1:
        return panel.when(places[0])
    is_year = len(places) == panel.cycle and first.startswith(("January ", "Q1 ")) and first[-4:] == last[-4:]
    return (
        f" in {first[-4:]}"
        if is_year and first[-4:].isdigit() and panel.cycle != 7
        else f" over {first} – {last}"
    )


def _sentence(panel: OverTime, row: int, scope: Scope, early: Flags, late: Flags) -> str:
    places = np.flatnonzero(~np.isnan(panel.values[row]))
    values = panel.values[row, places]
    moves = np.diff(values)
    if (moves >= 0).all() or (moves <= 0).all():
        first, last = panel.noun(places[0]), panel.noun(places[-1])
        return wording.trend_sentence(scope.name, values.tolist(), scope.unit, first, last)
    old, new, words = span(panel, row, scope.unit, early, late)
    has_ratio = old > 0 and 0 < new <= old * (1 + wording.MAX_GROWTH) and scope.unit != "percent"
    amount = f" {wording.percent(new / old - 1)}" if has_ratio else ""
    return wording.sentence(f"{scope.name} trended {'up' if new > old else 'down'}{amount}, {words}")
