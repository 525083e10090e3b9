"""Every candidate insight of a document's printed tables, for ranking and for training alike."""

from itertools import accumulate, chain

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from insightrank.document import Document
from insightrank.insights.cell_columns import Cells
from insightrank.insights.schema import INSIGHTS
from insightrank.insights.timelines import Timelines
from insightrank.insights.types.insight_type import SUMMARIES, Found
from insightrank.insights.types.registry import TYPES


def find_insights(document: Document) -> pa.Table:
    """INSIGHTS for `document`, with no threshold. The primary candidates are:

    - in a filing, one `change` for each row that has one;
    - in a game, each player's points, rebounds, assists, steals and blocks;
    - elsewhere, one for each cell: its change where a like period comes before it, else its standing.
    """
    return insights_of(Cells(document), described=True)


def insights_of(cells: Cells, described: bool) -> pa.Table:
    """`find_insights`, for a caller that has the cells at hand, and may word the few that it shows itself."""
    if not len(cells):
        return INSIGHTS.empty_table()
    timelines = Timelines(cells)
    types = [own for own in TYPES if cells.document.kind in own.kinds]
    found = [Found(own, candidate) for own in types if own.in_cells for candidate in own.in_cells(timelines)]
    patterns = [own for own in types if not own.in_cells]
    if patterns or cells.document.kind in SUMMARIES:
        from insightrank.insights.search.patterns import with_patterns  # no filing needs it

        found = list(with_patterns(found, patterns, timelines))
    return _table(cells, found, described) if found else INSIGHTS.empty_table()


def _table(cells: Cells, found: list[Found], described: bool) -> pa.Table:
    found.sort(key=lambda own: (own.candidate.focus, own.type.name))
    types, candidates, interest, ids, subjects = zip(*found, strict=True)
    focus, primary, members, labels, point, describe, test_score, _ = zip(*candidates, strict=True)
    at = cells.arrow.take(np.array(focus)).combine_chunks()
    names = [own.name for own in types]
    offsets = pa.array(accumulate(map(len, members), initial=0), pa.int32())
    flat = np.fromiter(chain.from_iterable(members), dtype=np.int32)
    place = [pc.cast(at[name], pa.string()) for name in ("table", "row", "column")]
    header = pc.binary_join_element_wise(
        pc.binary_join(at["row_path"], " "), pc.fill_null(at["series"], ""), " "
    )
    columns = {
        "table": at["table"],
        "id": pc.coalesce(
            pa.array(ids, pa.string()), pc.binary_join_element_wise(pa.array(names), *place, "-")
        ),
        "type": names,
        "primary": primary,
        "subject": pc.coalesce(pa.array(subjects, pa.string()), at["row_label"]),
        "header": pc.utf8_trim_whitespace(header),
        "filters": [list(cells.filters(cell).items()) for cell in focus],
        "period_end": at["period_end"],
        "period_months": at["period_months"],
        "values": pa.ListArray.from_arrays(offsets, cells.array("value")[flat]),
        "value_labels": pa.ListArray.from_arrays(offsets, pa.array(chain.from_iterable(labels), pa.string())),
        "members": pa.ListArray.from_arrays(offsets, flat),
        "focus": focus,
        "point": point,
        "over_time": [own.over_time for own in types],
        "test_score": test_score,
        "interest": interest,
        "description": [own() if described else "" for own in describe],
    }
    return pa.table(columns, schema=INSIGHTS)
