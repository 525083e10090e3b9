"""`change`: a figure against that of the like period before.

A printed table's changes are all candidates. Among records, the latest period is set against a year earlier
where there is one, under the null hypothesis that noise and the earlier changes allow the difference.
"""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from insightrank.insights import wording
from insightrank.insights.cell_columns import ACTUAL, Cells
from insightrank.insights.names import is_consolidated
from insightrank.insights.search.finding import Finding, footprint
from insightrank.insights.search.panel import MIN_EFFECT, OverTime, mean_where, strongest
from insightrank.insights.timelines import Timelines
from insightrank.insights.types.insight_type import SUMMARIES, Candidate, InsightType
from insightrank.stats.contrast import contrast, two_sided

MAX_HISTORY = 40  # periods kept behind a change, so that a long table costs no more than its cells
INTEREST = 0.8
MIN_HISTORY = 5  # periods
MAX_SKEWNESS = 0.5  # of a period's figure
UNUSUAL_P = 0.01  # beside the earlier changes


def change_ratio(old: float, new: float) -> float:
    """(new - old) / |old|; from a base of zero, 1 or -1 for the direction."""
    ratio = (new - old) / abs(old) if old else float((new > 0) - (new < 0))
    return max(-1e300, min(1e300, ratio))


def in_cells(timelines: Timelines) -> Iterator[Candidate]:
    """In a filing, each timeline's latest change. Elsewhere, one for each cell after a timeline's first."""
    cells = timelines.cells
    if cells.document.kind == "filing":
        yield from _latest_changes(timelines)
        return
    for timeline in timelines.listed:
        for stop in range(len(timeline) if cells.is_large else 2, len(timeline) + 1):
            yield _change(cells, timeline[max(0, stop - MAX_HISTORY) : stop], True)


def _latest_changes(timelines: Timelines) -> Iterator[Candidate]:
    """The latest change of each timeline. Of a row's several, the one to lead with is primary."""
    cells = timelines.cells
    row = cells.column("row")

    def preference(timeline: list[int]) -> tuple[object, ...]:
        cell = timeline[-1]
        return (
            cells.basis[cell] not in ACTUAL,
            -cells.day[cell],
            cells.unit[cell] == "percent",
            not is_consolidated(cells.series[cell]),
            not cells.total[cell],
            timelines.months[cell],
            cell,
        )

    rows = defaultdict(list)
    for timeline in timelines.found:
        rows[cells.table[timeline[-1]], row[timeline[-1]]].append(timeline)
    for rivals in rows.values():
        best = min(rivals, key=preference) if len(rivals) > 1 else rivals[0]
        for timeline in rivals:
            yield _change(cells, timelines.like_periods(timeline), timeline is best)


def _change(cells: Cells, timeline: list[int], primary: bool) -> Candidate:
    before, focus = timeline[-2:]
    old, new, period = cells.value[before], cells.value[focus], cells.period

    def describe() -> str:
        return wording.change_sentence(
            cells.name(focus), old, new, cells.unit[focus], period[before], period[focus]
        )

    labels = [period[cell].noun for cell in timeline]
    return Candidate(focus, primary, timeline, labels, change_ratio(old, new), describe)


def compared(panel: OverTime) -> int:
    """The period that the last is compared with."""
    return like_period(panel.steps, panel.cycle)


def like_period(steps: np.ndarray, cycle: int) -> int:
    """The period a cycle before the last, or else the one just before it."""
    cycle_ago = np.flatnonzero(steps == steps[-1] - cycle)
    return int(cycle_ago[0]) if cycle and len(cycle_ago) else len(steps) - 2


def in_panel(panel: OverTime) -> Iterator[Finding]:
    before, last = compared(panel), len(panel.steps) - 1
    if last in panel.footnoted:
        return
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
        p, fits = against_past[0], ~np.isnan(effect) & (effect >= MIN_EFFECT)
        fits &= (known[0].sum(axis=-1) < MIN_HISTORY) | (p * len(p) < UNUSUAL_P)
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
        text = wording.change_sentence(
            scope.name, was, now, scope.unit, panel.periods[before], panel.periods[last]
        )
        point = change_ratio(was, now)
        marks = footprint(scope, shape * move, move, test.evidence[best][row], effect[row])
        yield Finding("change", panel, row, last, scope, point, INTEREST * significance, text, marks)


TYPE = InsightType(
    "change", ("filing", *SUMMARIES), over_time=True, chart="columns", in_cells=in_cells, in_panel=in_panel
)
