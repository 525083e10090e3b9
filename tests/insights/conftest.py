from datetime import date

import pyarrow as pa
import pytest

from insightrank.document import CELLS, PARAGRAPHS, TABLES, Document
from insightrank.finance.statements import read_title


@pytest.fixture
def document():
    """Builds a one-table document. A column is a year, or the fields that its cells share."""

    def build(columns, rows, kind="filing", title="", unit=None):
        cells = []
        for row, (label, values) in enumerate(rows.items(), 1):
            path = label.split(" > ")
            for column, (header, value) in enumerate(zip(columns, values, strict=True), 1):
                if isinstance(header, int):
                    header = {"period_end": date(header, 12, 31), "period_months": 12}
                cell = {"table": 0, "row": row, "column": column, "row_label": path[-1], "row_path": path}
                cell |= {"series": "", "value": value, "unit": unit, "derived": False}
                if value is not None:
                    cells.append(cell | {"total": path[-1].startswith("Total")} | header)
        tables = pa.Table.from_pylist([{"table": 0, "title": title, **read_title(title)._asdict()}], TABLES)
        return Document("test", kind, tables, pa.Table.from_pylist(cells, CELLS), PARAGRAPHS.empty_table())

    return build
