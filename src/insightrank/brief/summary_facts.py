"""The plain facts of a summary spreadsheet: each line's latest change, each column's leader, the totals."""

import re
from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from insightrank.brief.items import Insight
from insightrank.insights import figure_words, wording
from insightrank.insights.cell_columns import Cells
from insightrank.insights.search.hierarchy import Hierarchy
from insightrank.insights.search.panel import Siblings
from insightrank.insights.search.printed_panels import across_rows, down_columns
from insightrank.insights.search.results import MAX_SIBLINGS_SHOWN
from insightrank.insights.search.sibling_words import REMAINDER, leader_sentence, ranked, share_sentence
from insightrank.parse.currencies import is_money
from insightrank.parse.totals import is_total
from insightrank.read.records.column_names import names_a_measure

MAX_PANELS = 500
FEW_TOTALS = 10

STATED_SCALE = re.compile(r"(?i),? in (?:thousand|million|billion|trillion)s? [\w. ]+$")


def plain_facts(cells: Cells, insights: list[Insight]) -> list[Insight]:
    """Each is the primary insight of its cell, with other words where it tells of a leader."""
    primary = {own.focus: own for own in insights if own.primary}
    if not primary:
        return []
    hierarchy, tables = Hierarchy(cells), {own.table for own in insights}
    changes = [own for own in primary.values() if own.type == "change"]
    earlier = {cell for own in changes for cell in own.members[:-1]}
    facts = [own for own in changes if own.focus not in earlier]
    if sum(cells.total[own.focus] for own in facts) > FEW_TOTALS:  # of many, only the grand ones are news
        facts = [own for own in facts if not cells.total[own.focus] or is_total(own.subject)]

    def as_fact(panel: Siblings, text: str = "") -> Insight:
        assert panel.cells is not None
        order = ranked(panel.values[0])[:MAX_SIBLINGS_SHOWN]
        if len(order) > 2 and not panel.whole[0] > 0 and REMAINDER.match(panel.labels[order[0]]):
            del order[0]
        members = panel.cells[0, order].tolist()
        own = primary.get(members[0]) or next(iter(primary.values()))._replace(probability=None)
        return own._replace(
            table=panel.table,
            id=f"leader-{panel.table}-{members[0]}-{members[1]}",
            type="outstanding",
            subject=panel.labels[order[0]],
            filters=list(panel.scope(0).filters.items()),
            period_end=panel.end,
            period_months=panel.months,
            values=panel.values[0, order].tolist(),
            value_labels=[panel.labels[place] for place in order],
            members=members,
            focus=members[0],
            description=text or _leader(panel),
        )

    def latest(panels: Iterator[Siblings]) -> list[Siblings]:
        first = (
            (own, int(own.cells[0, 0])) for own in panels if own.cells is not None and own.table in tables
        )
        return [own for own, cell in first if hierarchy.is_latest(cell) and cell not in earlier][:MAX_PANELS]

    by_order = {
        (own.table, *_ends(own)): own for own in latest(down_columns(hierarchy))[::-1] if _are_alike(own)
    }
    facts += map(as_fact, by_order.values())
    # Columns are only known to be groups of one measure where they add up, or are all percentages.
    rows = [
        own for own in latest(across_rows(hierarchy)) if own.whole[0] > 0 or own.scope(0).unit == "percent"
    ]
    facts += [as_fact(*found) for found in _between_columns(rows)]
    told = {cell for own in facts for cell in own.members} | earlier
    alone = [
        own
        for own in primary.values()
        if own.focus not in told and ((cells.total[own.focus] and not changes) or not facts)
    ]
    return facts + [_lone_figure(cells, own) for own in alone if hierarchy.is_latest(own.focus) or not facts]


def _are_alike(panel: Siblings) -> bool:
    """Whether rows are groups of one measure, and not different measures such as sales and costs."""
    has_own_measure = bool(panel.scope(0).measure)
    return (
        has_own_measure
        or panel.whole[0] > 0
        or 2 * sum(map(names_a_measure, panel.labels)) <= len(panel.labels)
    )


def _ends(panel: Siblings) -> tuple[str, str]:
    """The leader and the last. Columns that share both tell one story."""
    order = ranked(panel.values[0])
    return panel.labels[order[0]], panel.labels[order[-1]]


def _leader(panel: Siblings) -> str:
    values, scope = panel.values[0], panel.scope(0)
    if is_money(scope.unit):  # its figures are told in full
        scope = scope._replace(name=scope.name._replace(core=STATED_SCALE.sub("", scope.name.core)))
    if panel.whole[0] > 0 and values.min() >= 0:
        return share_sentence(scope, panel.groups, panel.labels, values, panel.whole[0], panel.during)
    return leader_sentence(scope, panel.groups, panel.labels, values, panel.during)


def _between_columns(rows: list[Siblings]) -> Iterator[tuple[Siblings, str]]:
    """Of the rows with the same columns, the one in which they lie farthest apart."""
    alike: dict[tuple, list[Siblings]] = defaultdict(list)
    for row in rows:
        alike[row.table, row.scope(0).unit, *row.labels].append(row)
    for panels in alike.values():
        gaps = [float(np.ptp(own.values)) for own in panels]
        widest = panels[int(np.argmax(gaps))]
        if len(panels) < 3 or len(widest.labels) > 2 or gaps.count(max(gaps)) > 1:
            yield widest, ""
            continue
        (high, low), scope = ranked(widest.values[0]), widest.scope(0)
        figures = scope.figures(*widest.values[0, [high, low]])
        text = (
            f"the gap between {widest.labels[high]} and {widest.labels[low]}{widest.during} is widest for "
            f"{scope.name}: {figures[0]} against {figures[1]}"
        )
        yield widest, wording.sentence(text)


def _lone_figure(cells: Cells, own: Insight) -> Insight:
    cell = own.focus
    figure = figure_words.figure(cells.value[cell], cells.unit[cell])
    whole = " in all" if cells.total[cell] and "total" not in str(cells.name(cell)).lower() else ""
    text = wording.sentence(f"{cells.name(cell)} came to {figure}{whole}{cells.period[cell].phrase}")
    labels = [cells.label[cell]]
    return own._replace(members=[cell], values=[cells.value[cell]], value_labels=labels, description=text)
