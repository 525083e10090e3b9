"""Printed tables as panels. Their cells are exact, and may be totals of one another."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial

import numpy as np

from insightrank.insights.cell_columns import DAYS_A_YEAR
from insightrank.insights.search.hierarchy import Hierarchy
from insightrank.insights.search.panel import PANEL_LIMIT, OverTime, Siblings, exact_series
from insightrank.insights.timelines import Timelines
from insightrank.parse.words import singular
from insightrank.read.records.column_names import MEASURES, name_words
from insightrank.stats.subspaces import Codes, subspaces

EARLIER = 0.1  # of the impact, for a comparison in a period before the table's latest
ALIKE_SIZES = 20  # columns whose typical figures differ by more are different measures
DAYS_A_MONTH = 30.44


def printed_panels(hierarchy: Hierarchy, timelines: Timelines) -> Iterator[OverTime | Siblings]:
    yield from over_time(hierarchy, timelines)
    yield from down_columns(hierarchy)
    yield from across_rows(hierarchy)


def over_time(hierarchy: Hierarchy, timelines: Timelines) -> Iterator[OverTime]:
    """Timelines of one table, series and unit that end in the same period share a panel."""
    cells, forms = hierarchy.cells, hierarchy.cells.text("period_form")
    groups: dict[tuple, list[list[int]]] = defaultdict(list)
    for line in timelines.found:
        end = line[-1]
        if hierarchy.searched[end]:
            key = (
                cells.table[end],
                hierarchy.series[end],
                cells.unit[end],
                cells.day[end],
                timelines.months[end],
            )
            groups[key].append(line)
    for (table, *_, months), lines in groups.items():
        days, first = np.unique(cells.days[np.concatenate(lines)], return_index=True)
        examples = np.concatenate(lines)[first].tolist()
        members = np.full((len(lines), len(days)), -1)
        for row, line in enumerate(lines):
            members[row, days.searchsorted(cells.days[line])] = line
        values, last = hierarchy.values(members), members[:, -1]
        cycle = {1: 12, 3: 4}.get(months, 0)
        month_numbers = np.round(days / DAYS_A_MONTH) - 1  # of each period's last month, from January 1970
        parents: dict[tuple, int] = {}
        families = [
            -1 if hierarchy.is_total(c) else parents.setdefault(cells.path[c][:-1], len(parents))
            for c in last
        ]
        yield OverTime(
            table=table,
            values=values,
            labels=[cells.period[cell].noun for cell in examples],
            periods=[cells.period[cell] for cell in examples],
            numbers_quarters=forms[examples[-1]] == "quarter",
            impact=hierarchy.impact[last],
            scope=partial(hierarchy.cell_scope, last.tolist()),
            allowance=None,
            cells=members,
            limit=PANEL_LIMIT,
            spread=None,
            steps=month_numbers // months if cycle else days / DAYS_A_YEAR,
            ends=[hierarchy.ends[cell] for cell in examples],
            months=months or None,
            cycle=cycle,
            per="",
            pace=values,
            series=exact_series(values),
            dimension="",
            families=np.array(families),
        )


def down_columns(hierarchy: Hierarchy) -> Iterator[Siblings]:
    """The rows under one heading, within a column."""
    cells = hierarchy.cells
    kept = np.flatnonzero(hierarchy.searched & ~hierarchy.total_row)
    fixed = [cells.array("table"), cells.array("column"), cells.parents, cells.codes("unit"), cells.days]
    for group in subspaces([codes[kept] for codes in fixed], cells.array("row")[kept]):
        members = kept[group]
        labels = [cells.label[cell] for cell in members]
        if len(set(labels)) == len(labels) > 1 and hierarchy.is_news(int(members[0])):
            yield _siblings(hierarchy, members, labels, down=True)


def across_rows(hierarchy: Hierarchy) -> Iterator[Siblings]:
    """The columns of a row that are groups of one measure: regions, say, but not sales and costs."""
    cells = hierarchy.cells
    kept = np.flatnonzero(hierarchy.searched & ~hierarchy.total_column)
    kinds: dict[frozenset[str], int] = {}
    vocabulary = MEASURES - {"budget"}
    words = {
        series: frozenset(w for w in name_words(series) if {w, singular(w)} & vocabulary)
        for series in set(hierarchy.series)
    }
    measures = np.array([kinds.setdefault(words[series], len(kinds)) for series in hierarchy.series])
    fixed = [
        cells.array("table"),
        cells.array("row"),
        cells.codes("unit"),
        cells.days,
        measures,
        cells.array("derived", False),
    ]
    alike: dict[tuple, bool] = {}
    for group in subspaces([codes[kept] for codes in fixed], cells.array("column")[kept]):
        if len(group) < 2 or not hierarchy.is_news(int(kept[group[0]])):
            continue
        members = kept[group]
        labels = [hierarchy.series[cell] for cell in members]
        if not (len(set(labels)) == len(labels) > 1 and all(labels)):
            continue
        key = (cells.table[members[0]], *labels)
        if key not in alike:
            sizes = hierarchy.column_size[members]
            alike[key] = bool(sizes.max() <= ALIKE_SIZES * sizes.min())
        if alike[key] or hierarchy.whole(members, down=False) is not None:
            yield _siblings(hierarchy, members, labels, down=False)


def _siblings(hierarchy: Hierarchy, members: Codes, labels: list[str], down: bool) -> Siblings:
    cells, first = hierarchy.cells, int(members[0])
    whole = hierarchy.whole(members, down)
    impact = hierarchy.impact[members].max() if whole is None else hierarchy.impact[whole]
    return Siblings(
        table=cells.table[first],
        values=hierarchy.values(members[None]),
        labels=labels,
        impact=np.array([impact * (1 if hierarchy.is_latest(first) else EARLIER)]),
        scope=lambda _: hierarchy.siblings_scope(first, down),
        allowance=None,
        cells=members[None],
        limit=PANEL_LIMIT,
        spread=None,
        dimension="",
        during=cells.period[first].phrase,
        end=hierarchy.ends[first],
        months=int(hierarchy.months[first]) or None,
        variance=None,
        whole=np.array([np.nan if whole is None or cells.unit[first] == "percent" else cells.value[whole]]),
        complete=True,
        covers=lambda sibling: hierarchy.covers(int(members[sibling])),
    )
