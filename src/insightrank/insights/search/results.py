"""Findings as rows of INSIGHTS, with cells and a grid for the figures that were aggregated from records."""

import hashlib
from dataclasses import replace
from datetime import date

import numpy as np
import pyarrow as pa

from insightrank.document import CELLS, Box, Document, Grid
from insightrank.insights.schema import INSIGHTS
from insightrank.insights.search.backdrop import Aggregates, backdrop_of
from insightrank.insights.search.finding import Finding
from insightrank.insights.search.panel import OverTime, Siblings, Stated
from insightrank.insights.types.change import compared

MAX_SIBLINGS_SHOWN = 30

RANKED = INSIGHTS.append(pa.field("score", pa.float64()))


def tabulate(document: Document, ranked: list[tuple[Finding, float]]) -> tuple[Document, pa.Table]:
    """(the document that `members` and `focus` point into, RANKED)."""
    grids = {
        records.table: Aggregates([], document.grids[records.table].title, 0) for records in document.records
    }
    cells: list[dict] = []
    insights = []
    for found, score in ranked:
        panel, shown = found.panel, shown_places(found)
        members = [len(document.cells) + len(cells) + place for place in range(len(shown))]
        cells += _add_rows(grids[panel.table], found, shown)
        grids[panel.table].backdrops[identity(found)] = backdrop_of(found, shown)
        end, months = _period(found, found.focus)
        insights.append(
            {
                "table": panel.table,
                "id": identity(found),
                "type": found.type,
                "primary": True,
                "subject": found.subject,
                "header": " ".join(
                    dict.fromkeys([found.subject, *found.scope.filters.values(), found.scope.measure])
                ),
                "filters": list(_filters(found).items()),
                "period_end": end,
                "period_months": months,
                "values": [_value(found, place) for place in shown],
                "value_labels": [panel.labels[place] for place in shown],
                "members": members,
                "focus": members[shown.index(found.focus)],
                "point": float(found.point),
                "description": found.description,
                "over_time": isinstance(panel, OverTime),
                "test_score": found.significance,
                "interest": found.impact * found.significance,
                "score": score,
            }
        )
    document = replace(
        document,
        cells=pa.concat_tables([document.cells, pa.Table.from_pylist(cells, CELLS)]),
        grids=[grids.get(table, grid) for table, grid in enumerate(document.grids)],
    )
    return document, pa.Table.from_pylist(insights, RANKED)


def shown_places(found: Finding) -> list[int]:
    """The periods or siblings whose values go with the insight."""
    panel, values = found.panel, found.panel.values[found.row]
    shown = np.flatnonzero(~np.isnan(values))
    if isinstance(panel, Siblings) and len(shown) > MAX_SIBLINGS_SHOWN:
        shown = shown[
            np.argsort(np.abs(values[shown] - values[found.focus]), kind="stable")[:MAX_SIBLINGS_SHOWN]
        ]
        shown = np.union1d(shown, found.focus)
    if isinstance(panel, OverTime) and found.type == "change" and compared(panel) < found.focus - 1:
        shown = shown[(panel.steps[-1] - panel.steps[shown]) % panel.cycle == 0]  # like periods only
    return shown.tolist()


def _value(found: Finding, place: int) -> float:
    """Without the rounding error that adding up records leaves."""
    return float(f"{found.panel.values[found.row, place]:.13g}")


def _filters(found: Finding) -> dict[str, str]:
    panel = found.panel
    named = isinstance(panel, Siblings) and panel.dimension
    return found.scope.filters | ({named: found.subject} if named else {})


def _period(found: Finding, place: int) -> tuple[date | None, int | None]:
    panel = found.panel
    if isinstance(panel, OverTime):
        return panel.ends[place], panel.months
    return (panel.end, panel.months) if isinstance(panel, Stated) else (None, None)


def identity(found: Finding) -> str:
    """The type and the table, with a digest of what the insight is about, which its figures do not change."""
    about = [str(found.scope.name), found.subject, *_filters(found), found.panel.labels[found.focus]]
    if found.type == "overview":  # which may tell several things of one figure
        about += found.story[:1]
    if found.panel.cells is not None:
        about += map(str, [found.focus, *found.panel.cells[found.row]])
    return (
        f"{found.type}-{found.panel.table}-{hashlib.blake2s(repr(about).encode(), digest_size=5).hexdigest()}"
    )


def _add_rows(grid: Grid, found: Finding, shown: list[int]) -> list[dict]:
    panel, scope = found.panel, found.scope
    texts = [scope.figure(panel.values[found.row, place]) for place in shown]
    grid.rows.append([Box(column, panel.labels[place], bold=True) for column, place in enumerate(shown, 1)])
    grid.rows.append([Box(column, text) for column, text in enumerate([str(scope.name), *texts])])
    over_time = isinstance(panel, OverTime)
    return [
        {
            "table": panel.table,
            "row": len(grid.rows) - 1,
            "column": column,
            "row_label": str(scope.name),
            "row_path": [str(scope.name)],
            "column_label": panel.labels[place],
            "column_path": [panel.labels[place]],
            "series": "" if over_time else panel.labels[place],
            "text": text,
            "value": _value(found, place),
            "scale": 1.0,
            "unit": scope.unit,
            "period_end": _period(found, place)[0],
            "period_months": _period(found, place)[1],
            "period_label": panel.labels[place] if over_time else None,
            "derived": False,
            "total": False,
            "indent": 0,
            "bold": False,
        }
        for column, (place, text) in enumerate(zip(shown, texts, strict=True), 1)
    ]
