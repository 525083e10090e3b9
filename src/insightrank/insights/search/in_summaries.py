"""The search of summary tables, whose cells are exact and may be totals of one another."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial

import numpy as np

from insightrank.document import Document
from insightrank.insights.search.finding import Finding
from insightrank.insights.search.panel import OverTime, Siblings, exact_series
from insightrank.insights.search.printed import Outline
from insightrank.insights.search.types import correlation
from insightrank.insights.search.types.every import find_all
from insightrank.insights.subspaces import Codes, subspaces
from insightrank.insights.timelines import Timelines
from insightrank.read.records.column_names import MEASURES, name_words

MAX_CORRELATED = 40  # rows
EARLIER = 0.1  # of the impact, for a comparison in a period before the table's latest
ALIKE_SIZES = 20  # columns whose typical figures differ by more are different measures
DAYS_A_MONTH = 30.44


def search_summaries(document: Document, limit: int | None) -> Iterator[tuple[list[Finding], int]]:
    """For each table with findings: (all of them, its number of rows)."""
    if not len(document.cells):
        return
    outline = Outline(document)
    found: dict[int, list[Finding]] = defaultdict(list)
    for panel in _over_time(outline, limit):
        found[panel.table] += find_all(panel)
        if len(panel.values) <= MAX_CORRELATED:
            totals = panel.families < 0
            found[panel.table] += correlation.find_over_time(panel, totals[:, None] | totals)
    for siblings in (*_down_columns(outline, limit), *_across_rows(outline, limit)):
        found[siblings.table] += find_all(siblings)
    for siblings in _any_lines(outline, {table for table, findings in found.items() if findings}, limit):
        found[siblings.table] += find_all(siblings)
    for table, findings in found.items():
        yield findings, outline.height(table)


def _over_time(outline: Outline, limit: int | None) -> Iterator[OverTime]:
    """Timelines of one table, series and unit that end in the same period share a panel."""
    cells, timelines = outline.cells, Timelines(outline.cells)
    groups: dict[tuple, list[list[int]]] = defaultdict(list)
    for line in timelines:
        end = line[-1]
        if outline.searched[end]:
            key = cells.table[end], cells.series[end], cells.unit[end], cells.day[end], timelines.months[end]
            groups[key].append(line)
    for (table, *_, months), lines in groups.items():
        days, first = np.unique(cells.days[np.concatenate(lines)], return_index=True)
        examples = np.concatenate(lines)[first].tolist()
        members = np.full((len(lines), len(days)), -1)
        for row, line in enumerate(lines):
            members[row, days.searchsorted(cells.days[line])] = line
        values, last = outline.values(members), members[:, -1]
        cycle = {1: 12, 3: 4}.get(months, 0)
        month_numbers = np.round(days / DAYS_A_MONTH) - 1  # of each period's last month, from January 1970
        parents: dict[tuple, int] = {}
        families = [
            -1 if outline.is_total(c) else parents.setdefault(cells.path[c][:-1], len(parents)) for c in last
        ]
        yield OverTime(
            table=table,
            values=values,
            labels=[cells.period[cell] for cell in examples],
            impact=outline.impact[last],
            scope=partial(outline.cell_scope, last.tolist()),
            allowance=None,
            cells=members,
            limit=limit,
            spread=None,
            steps=month_numbers // months if cycle else days / 365.25,
            ends=[outline.ends[cell] for cell in examples],
            months=months or None,
            cycle=cycle,
            per="",
            pace=values,
            series=exact_series(values),
            dimension="",
            families=np.array(families),
        )


def _down_columns(outline: Outline, limit: int | None) -> Iterator[Siblings]:
    """The rows under one heading, within a column."""
    cells = outline.cells
    kept = np.flatnonzero(outline.searched & ~outline.total_row)
    fixed = [cells.array("table"), cells.array("column"), outline.parents, cells.codes("unit"), cells.days]
    for group in subspaces([codes[kept] for codes in fixed], cells.array("row")[kept]):
        members = kept[group]
        labels = [cells.label[cell] for cell in members]
        if len(set(labels)) == len(labels) > 1:
            yield _siblings(outline, members, labels, down=True, limit=limit)


def _across_rows(outline: Outline, limit: int | None) -> Iterator[Siblings]:
    """The columns of a row that are groups of one measure: regions, say, but not sales and costs."""
    cells = outline.cells
    kept = np.flatnonzero(outline.searched & ~outline.total_column)
    kinds: dict[frozenset[str], int] = {}
    vocabulary = MEASURES - {"budget"}
    words = {
        series: frozenset(w for w in name_words(series) if {w, w[:-1]} & vocabulary)
        for series in set(cells.series)
    }
    measures = np.array([kinds.setdefault(words[series], len(kinds)) for series in cells.series])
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
        members = kept[group]
        labels = [cells.series[cell] for cell in members]
        if not (len(set(labels)) == len(labels) > 1 and all(labels)):
            continue
        key = (cells.table[members[0]], *labels)
        if key not in alike:
            sizes = outline.column_size[members]
            alike[key] = bool(sizes.max() <= ALIKE_SIZES * sizes.min())
        if alike[key] or outline.whole(members, down=False) is not None:
            yield _siblings(outline, members, labels, down=False, limit=limit)


def _any_lines(outline: Outline, ranked: set[int], limit: int | None) -> Iterator[Siblings]:
    """For tables that have no true siblings: whole columns or, failing those, whole rows."""
    cells = outline.cells
    for down in (True, False):
        is_total = outline.total_row if down else outline.total_column
        kept = np.flatnonzero(outline.searched & ~is_total & ~np.isin(outline.table, list(ranked)))
        fixed, along = (outline.column, outline.row) if down else (outline.row, outline.column)
        for group in subspaces([outline.table[kept], fixed[kept], cells.codes("unit")[kept]], along[kept]):
            members = kept[group]
            if len(members) > 1:
                ranked.add(cells.table[members[0]])
                paths = [cells.path[cell] if down else outline.column_path(cell) for cell in members]
                yield _siblings(
                    outline, members, [": ".join(filter(None, path)) for path in paths], down, limit
                )


def _siblings(outline: Outline, members: Codes, labels: list[str], down: bool, limit: int | None) -> Siblings:
    cells, first = outline.cells, int(members[0])
    whole = outline.whole(members, down)
    impact = outline.impact[members].max() if whole is None else outline.impact[whole]
    return Siblings(
        table=cells.table[first],
        values=outline.values(members[None]),
        labels=labels,
        impact=np.array([impact * (1 if outline.is_latest(first) else EARLIER)]),
        scope=lambda _: outline.siblings_scope(first, down),
        allowance=None,
        cells=members[None],
        limit=limit,
        spread=None,
        dimension="",
        during=cells.period[first],
        end=outline.ends[first],
        months=int(outline.months[first]) or None,
        variance=None,
        whole=np.array([np.nan if whole is None or cells.unit[first] == "percent" else cells.value[whole]]),
        complete=True,
        across=not down,
        covers=lambda sibling: outline.covers(int(members[sibling])),
    )
