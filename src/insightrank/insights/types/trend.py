"""`trend`: a series rises or falls over its whole span. Null hypothesis: its slope is zero."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial

import numpy as np

from insightrank.insights import figure_words, wording
from insightrank.insights.cell_columns import Cells
from insightrank.insights.search.finding import Finding, footprint
from insightrank.insights.search.panel import (
    CLEAR_P,
    Flags,
    OverTime,
    Scope,
    exact_significance,
    mean_where,
    relative,
    strongest,
)
from insightrank.insights.timelines import Timelines
from insightrank.insights.types.insight_type import SUMMARIES, Candidate, InsightType
from insightrank.stats.contrast import Floats, contrast
from insightrank.stats.shape import line_fit, shape_significance

MIN_PERIODS = 3
LONG, LONG_EXACT = 7, 60  # periods, beyond which a series is told by its first and last fifths
MIN_EXPLAINED = 0.6  # for exact figures
MIN_JUDGED, BEYOND_SCATTER = 7, 0.003  # from so many periods, an exact series must beat its scatter at this p


def in_cells(timelines: Timelines) -> Iterator[Candidate]:
    """A trend for each timeline of three or more periods, however weak."""
    cells, by_length = timelines.cells, defaultdict(list)
    for timeline in timelines.listed:
        if (
            len(timeline) >= MIN_PERIODS
            and cells.document.kind == "filing"
            and not timelines.evenly_spaced(timeline)
        ):
            timeline = timelines.like_periods(timeline)
        if len(timeline) >= MIN_PERIODS:
            by_length[len(timeline)].append(timeline)
    all_values = cells.array("value")
    for group in by_length.values():
        values = all_values[np.array(group)]
        slopes, explained = line_fit(values)
        scores = shape_significance(slopes, explained)
        clear = (explained >= MIN_EXPLAINED) & (slopes * (values[:, -1] - values[:, 0]) > 0)
        significance = clear * exact_significance(1 - scores, relative(values[:, 0], values[:, -1]))
        tested = zip(group, slopes.tolist(), scores.tolist(), significance.tolist(), strict=True)
        for timeline, slope, score, own in tested:
            labels = [cells.period[cell].noun for cell in timeline]
            describe = partial(_describe, cells, timeline, own > 0)
            yield Candidate(timeline[-1], False, timeline, labels, slope, describe, score, own)


def _describe(cells: Cells, timeline: list[int], is_clear: bool) -> str:
    focus, values = timeline[-1], [cells.value[cell] for cell in timeline]
    first, last = cells.period[timeline[0]], cells.period[focus]
    return wording.trend_sentence(cells.name(focus), values, cells.unit[focus], first, last, is_clear)


def in_panel(panel: OverTime) -> Iterator[Finding]:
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
        fits &= (periods < MIN_JUDGED) | (p < BEYOND_SCATTER)
        p = 1 - shape_significance(slope, explained)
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


def is_steady(values: Floats) -> bool:
    """Whether a series has no gap and never turns, so that its sentence gives its first and last values."""
    places = np.flatnonzero(~np.isnan(values))
    moves = np.diff(values[places])
    return bool(((moves >= 0).all() or (moves <= 0).all()) and np.ptp(places) < len(places))


def span(panel: OverTime, row: int, unit: str | None, early: Flags, late: Flags) -> tuple[float, float, str]:
    """(the first figure, the last, "from 120 a month in 2021 to 200 in 2023")."""
    first, last = (float(panel.mean(end)[row]) for end in (early, late))
    last_text, first_text = figure_words.figures(last, first, unit)
    if early.sum() > 1 and (panel.exact or panel.behind is None):  # else it is an average by its name
        first_text = f"an average of {first_text}{panel.per}"
    words = f"from {first_text}{_during(panel, early)} to {last_text}{_during(panel, late)}"
    return first, last, words + (panel.proviso(early) or panel.proviso(late))


def _during(panel: OverTime, periods: Flags) -> str:
    places = np.flatnonzero(periods)
    if len(places) == 1:
        return panel.periods[places[0]].phrase
    end = panel.ends[places[-1]]
    is_whole_cycle = len(places) == panel.cycle == np.ptp(panel.steps[places]) + 1
    if is_whole_cycle and panel.months and end and end.month == 12:
        return f" in {end.year}"
    return f" over {panel.labels[places[0]]} – {panel.labels[places[-1]]}"


def _sentence(panel: OverTime, row: int, scope: Scope, early: Flags, late: Flags) -> str:
    places = np.flatnonzero(~np.isnan(panel.values[row]))
    if is_steady(panel.values[row]):
        first, last = panel.periods[places[0]], panel.periods[places[-1]]
        return wording.trend_sentence(scope.name, panel.values[row, places].tolist(), scope.unit, first, last)
    old, new, words = span(panel, row, scope.unit, early, late)
    return wording.sentence(f"{scope.name} {wording.trended(old, new, scope.unit)}, {words}")


TYPE = InsightType(
    "trend", ("filing", *SUMMARIES), over_time=True, chart="line", in_cells=in_cells, in_panel=in_panel
)
