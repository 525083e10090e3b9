"""Every candidate insight of a document's printed tables."""

from itertools import accumulate, chain

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from insightrank.document import Document
from insightrank.insights.breakdowns import largest_parts
from insightrank.insights.cell_columns import Candidate, Cells
from insightrank.insights.changes import every_change, latest_changes, trends
from insightrank.insights.schema import INSIGHTS
from insightrank.insights.standings import column_standings, game_standings
from insightrank.insights.timelines import Timelines


def find_insights(document: Document) -> pa.Table:
    """INSIGHTS for `document`, with no threshold. The primary candidates are:

    - in a filing, one `change` for each row that has one;
    - in a game, each player's points, rebounds, assists, steals and blocks;
    - elsewhere, one for each cell: its change where a like period comes before it, else its standing.
    """
    if not len(document.cells):
        return INSIGHTS.empty_table()
    cells = Cells(document)
    if document.kind == "game":
        return _table(cells, list(game_standings(cells)))
    timelines = Timelines(cells)
    found = list(timelines)
    if document.kind == "filing":
        candidates = [*latest_changes(cells, timelines, found), *largest_parts(cells)]
    else:
        candidates = list(every_change(cells, found))
        unchanged = np.ones(len(cells), dtype=bool)
        unchanged[[candidate.focus for candidate in candidates]] = False
        candidates += column_standings(cells, unchanged)
    return _table(cells, [*candidates, *trends(cells, timelines, found)])


def _table(cells: Cells, candidates: list[Candidate]) -> pa.Table:
    if not candidates:
        return INSIGHTS.empty_table()
    candidates.sort(key=lambda candidate: candidate[:2])
    focus, kind, primary, members, labels, point, description = zip(*candidates, strict=True)
    at = cells.arrow.take(np.array(focus)).combine_chunks()
    offsets = pa.array(accumulate(map(len, members), initial=0), pa.int32())
    flat = np.fromiter(chain.from_iterable(members), dtype=np.int32)
    place = [pc.cast(at[name], pa.string()) for name in ("table", "row", "column")]
    series = pc.fill_null(at["series"], "")
    header = pc.binary_join_element_wise(pc.binary_join(at["row_path"], " "), series, " ")
    columns = {
        "table": at["table"],
        "id": pc.binary_join_element_wise(pa.array(kind), *place, "-"),
        "type": kind,
        "primary": primary,
        "subject": at["row_label"],
        "header": pc.utf8_trim_whitespace(header),
        "filters": _filters(cells, focus),
        "period_end": at["period_end"],
        "period_months": at["period_months"],
        "values": pa.ListArray.from_arrays(offsets, cells.array("value")[flat]),
        "value_labels": pa.ListArray.from_arrays(offsets, pa.array(chain.from_iterable(labels), pa.string())),
        "members": pa.ListArray.from_arrays(offsets, flat),
        "focus": focus,
        "point": point,
        "description": description,
    }
    return pa.table(columns, schema=INSIGHTS)


def _filters(cells: Cells, focus: tuple[int, ...]) -> pa.MapArray:
    """What is fixed beside the subject: the heading above its row, its series and its basis."""
    offsets, keys, items = [0], [], []
    for cell in focus:
        path = cells.path[cell]
        heading = path[-2] if len(path) > 1 else ""
        for key, item in (("group", heading), ("series", cells.series[cell]), ("basis", cells.basis[cell])):
            if item:
                keys.append(key)
                items.append(item)
        offsets.append(len(keys))
    return pa.MapArray.from_arrays(offsets, pa.array(keys, pa.string()), pa.array(items, pa.string()))
