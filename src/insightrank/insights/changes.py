"""`change` and `trend` candidates: what a timeline says."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from insightrank.insights import wording
from insightrank.insights.cell_columns import ACTUAL, Candidate, Cells
from insightrank.insights.names import is_consolidated
from insightrank.insights.timelines import Timelines
from insightrank.stats.shape import line_fit

MAX_HISTORY = 40  # periods kept behind a change, so that a long table costs no more than its cells


def change_ratio(old: float, new: float) -> float:
    """(new - old) / |old|; from a base of zero, 1 or -1 for the direction."""
    ratio = (new - old) / abs(old) if old else float((new > 0) - (new < 0))
    return max(-1e300, min(1e300, ratio))


def latest_changes(cells: Cells, timelines: Timelines, found: list[list[int]]) -> Iterator[Candidate]:
    """The latest change of each timeline. Of a row's several, the one to lead with is primary."""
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
    for timeline in found:
        rows[cells.table[timeline[-1]], row[timeline[-1]]].append(timeline)
    for rivals in rows.values():
        best = min(rivals, key=preference) if len(rivals) > 1 else rivals[0]
        for timeline in rivals:
            yield _change(cells, timelines.like_periods(timeline), timeline is best)


def every_change(cells: Cells, found: list[list[int]]) -> Iterator[Candidate]:
    """A primary change for each cell that has a like period before it."""
    for timeline in found:
        for stop in range(2, len(timeline) + 1):
            yield _change(cells, timeline[max(0, stop - MAX_HISTORY) : stop], True)


def trends(cells: Cells, timelines: Timelines, found: list[list[int]]) -> Iterator[Candidate]:
    """A trend for each timeline of three or more periods."""
    by_length = defaultdict(list)
    for timeline in found:
        if len(timeline) > 2:
            if cells.document.kind == "filing" and not timelines.evenly_spaced(timeline):
                timeline = timelines.like_periods(timeline)
            by_length[len(timeline)].append(timeline)
    by_length.pop(2, None)
    all_values = cells.array("value")
    for group in by_length.values():
        values = all_values[np.array(group)]
        slopes, _ = line_fit(values)
        for timeline, series, slope in zip(group, values.tolist(), slopes.tolist(), strict=True):
            focus, periods = timeline[-1], [cells.period[cell] for cell in timeline]
            text = wording.trend_sentence(
                cells.name(focus), series, cells.unit[focus], periods[0], periods[-1]
            )
            yield Candidate(focus, "trend", False, timeline, periods, slope, text)


def _change(cells: Cells, timeline: list[int], primary: bool) -> Candidate:
    focus, periods = timeline[-1], [cells.period[cell] for cell in timeline]
    old, new = cells.value[timeline[-2]], cells.value[focus]
    text = wording.change_sentence(cells.name(focus), old, new, cells.unit[focus], periods[-2], periods[-1])
    return Candidate(focus, "change", primary, timeline, periods, change_ratio(old, new), text)
