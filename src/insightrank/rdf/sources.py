"""Any file's tables, or a data frame's."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from insightrank.document import Grid
from insightrank.errors import InputError
from insightrank.rdf.table import Table
from insightrank.rdf.wikitables import is_json_tables, json_records, json_table, wtq_table
from insightrank.rdf.workbook.layout import ANY_MARK

NO_UNIT = "-–—"  # what a row of units has under a column without one


def read_tables(data: bytes, name: str, encoding: str = "utf-8") -> list[Table]:
    """The tables that have any text below their header."""
    if ANY_MARK.search(data[:100].decode("latin-1")):
        raise InputError("is an annotation sheet saved without its highlights; save the workbook as XLSX")
    tables = []
    for number, table in enumerate(_tables(data, name, encoding)):
        table.origin = {"document": name, "table": number} | table.origin
        if any(map(any, table.rows)):
            tables.append(table)
    if not tables:
        raise InputError("has no table with a header and a row below it")
    return tables


def frame_table(frame: Any) -> Table:
    from insightrank.read.sheets.frames import frame_block
    from insightrank.read.sheets.grids import block_grid

    return grid_table(block_grid(frame_block(frame)))


def grid_table(grid: Grid) -> Table:
    """Stacked headers are joined. A cell merged down counts in each row, and one merged across once."""
    lines = grid.text()
    depth = 1 if grid.header_rows is None else grid.header_rows
    for top, row in enumerate(grid.rows[depth:], depth):
        for box in row:
            for line in lines[top : top + box.row_span] if box.column_span > 1 else ():
                line[box.column + 1 : box.column + box.column_span] = [""] * (box.column_span - 1)
    header = [
        " ".join(text for text in dict.fromkeys(texts) if text.strip(NO_UNIT)) or texts[0]
        for texts in zip(*lines[:depth], strict=True)
    ]
    return Table.from_text(header, lines[depth:], grid.title)


def _tables(data: bytes, name: str, encoding: str) -> Iterator[Table]:
    if is_json_tables(data) or name.lower().removesuffix(".gz").endswith((".jsonl", ".ndjson")):
        yield from (json_table(record, number) for number, record in enumerate(json_records(data)))
    elif table := wtq_table(data, Path(name)):
        yield table
    else:
        from insightrank.read.files import bytes_grids
        from insightrank.read.options import TableOptions

        yield from map(grid_table, bytes_grids(data, name, TableOptions(encoding=encoding)))
