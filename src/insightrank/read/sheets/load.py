"""Spreadsheet files and data frames to documents."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from insightrank.document import PARAGRAPHS, Document, Grid
from insightrank.errors import InputError
from insightrank.read import signatures
from insightrank.read.layout.cells import grid_cells
from insightrank.read.layout.context import Context
from insightrank.read.layout.typed_figures import NOT_FIGURES, rewrite_typed_figures
from insightrank.read.options import TableOptions
from insightrank.read.records.columns import block_decimal, column_names, typed_columns
from insightrank.read.records.infer import infer_records
from insightrank.read.records.pivots import as_a_list
from insightrank.read.records.summary_or_records import has_periods_across, is_summary
from insightrank.read.records.table import Records
from insightrank.read.sheets.delimited import read_delimited
from insightrank.read.sheets.find_tables import find_blocks
from insightrank.read.sheets.frames import frame_block, parquet_block
from insightrank.read.sheets.grids import block_grid, grid_block
from insightrank.read.sheets.odd_units import blank_odd_units
from insightrank.read.sheets.plain_cells import plain_cells
from insightrank.read.sheets.sheet import Block
from insightrank.read.sheets.summaries import (
    empty_columns,
    labels_first,
    row_paths,
    without_empty_items,
)
from insightrank.read.sheets.unfinished import with_unfinished_periods

MIN_PRINTED_RECORDS = 30  # a report's shorter table is read as it is printed


def read_sheets(data: bytes, name: str, options: TableOptions | None = None) -> Iterator[Document]:
    """A CSV, workbook or Parquet file as one document: a "filing" if it is a financial statement."""
    options = options or TableOptions()
    yield _document(name, _blocks(data, options), options)


def read_frame(frame: Any, options: TableOptions | None = None) -> Document:
    return _document("DataFrame", [frame_block(frame)], options or TableOptions())


def sheet_grids(data: bytes, options: TableOptions | None = None) -> list[Grid]:
    """Every table of a spreadsheet, with its text as typed. Titles go to `title`; empty rows and notes go."""
    return [block_grid(block) for block in _blocks(data, options or TableOptions())]


def with_records(document: Document, options: TableOptions | None = None) -> Document:
    """A printed report, with those of its tables that are plain lists of records read as records too.

    A page of plain tables and nothing else is a spreadsheet. Beside text, a short table stays as it is
    printed, since the text quotes its cells.
    """
    options = options or TableOptions()
    records = []
    has_text = document.paragraphs["heading"].null_count > 0
    has_pages = document.cells["page"].null_count < document.cells.num_rows
    blocks = [] if has_text or has_pages else [*filter(None, map(grid_block, document.grids))]
    if blocks and len(blocks) == len(document.grids):
        as_sheet = _document(document.name, blocks, options)
        if as_sheet.kind == "spreadsheet":
            return as_sheet
    for table, grid in enumerate(document.grids):
        if options.layout == "records" or len(grid.rows) > MIN_PRINTED_RECORDS:
            block = grid_block(grid)
            if block and (found := _records(table, block, options)) and (options.layout or not found.exact):
                records.append(found)
    return replace(document, records=records)


def _blocks(data: bytes, options: TableOptions) -> list[Block]:
    if data.startswith(signatures.PARQUET):
        return [parquet_block(data)]
    if data.startswith((signatures.ZIP, signatures.OLD_OFFICE)):
        from insightrank.read.sheets.workbook import read_workbook

        sheets = read_workbook(data)
    else:
        sheets = [read_delimited(data, options.encoding)]
    return [block for sheet in sheets for block in find_blocks(sheet)]


def _document(name: str, blocks: list[Block], options: TableOptions) -> Document:
    blocks = [block for block in blocks if block.height]
    if not blocks:
        raise InputError("has no rows of data")
    if any(len(block.body) > 1 for block in blocks):  # a lone column beside tables is a sheet of notes
        blocks = [block for block in blocks if len(block.body) > 1 or block.height > MIN_PRINTED_RECORDS]
    _check_names(blocks, options)
    grids, contexts, records, notes = [], [], [], []
    dropped: Counter[str] = Counter()
    for table, block in enumerate(blocks):
        paths = {}
        if found := _records(table, block, options):
            records.append(found)
            grid = Grid.from_text([column_names(block)], block.title, header_rows=1)
        else:
            summary = labels_first(without_empty_items(block))
            grid, paths = block_grid(summary), row_paths(summary)
            notes += blank_odd_units(grid, along_rows=has_periods_across(block))
            if empty := empty_columns(summary):
                notes.append(f"columns without values, such as formulas never saved: {', '.join(empty[:9])}")
            dropped.update([NOT_FIGURES] * rewrite_typed_figures(grid, block_decimal(block, options)))
        grids.append(replace(grid, title=grid.title or (block.sheet.name if len(blocks) > 1 else "")))
        contexts.append(Context(block.sheet.name, 0, block.captions, row_paths=paths))
    tables, cells, is_accounts, period_end = grid_cells(grids, contexts, date_order=options.date_order)
    cells = cells if is_accounts else plain_cells(cells, notes)
    subjects = [f"{block.title} {' '.join(row[0] for row in block.header)}" for block in blocks]
    return Document(
        name,
        "filing" if is_accounts and not records else "spreadsheet",
        tables,
        with_unfinished_periods(cells, subjects, is_accounts, notes),
        PARAGRAPHS.empty_table(),
        period_end=period_end,
        grids=grids,
        dropped=dropped,
        records=records,
        notes=notes,
    )


def _records(table: int, block: Block, options: TableOptions) -> Records | None:
    """The block as records, or None if it is a summary table."""
    layout = options.layout or ("records" if options.columns or options.ignore else None)
    if layout == "summary" or (layout is None and has_periods_across(block)):
        return None
    listed = as_a_list(block)
    columns = typed_columns(listed, options)
    if layout is None and is_summary(listed, columns):
        return None
    records = infer_records(table, listed, columns, options)
    if listed.height < block.height:
        records.notes.append(f"rows of changes or percentages left out: {block.height - listed.height:,}")
    return records


def _check_names(blocks: list[Block], options: TableOptions) -> None:
    names = [name for block in blocks for name in column_names(block)]
    known = {name.casefold() for name in names}
    for name in (*options.columns, *options.ignore):
        if name.casefold() not in known:
            raise InputError(f"has no column {name!r}; its columns are {', '.join(names[:30])}")
