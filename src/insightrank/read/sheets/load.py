"""Spreadsheet files and data frames to documents."""

from insightrank.read.grid import Grid
from insightrank.read.sheets.delimited import read_delimited
from insightrank.read.sheets.frames import parquet_block
from insightrank.read.sheets.grids import block_grid
from insightrank.read.sheets.layout import find_blocks
from insightrank.read.sheets.options import TableOptions
from insightrank.read.sheets.sheet import Block

SUFFIXES = (".csv", ".tsv", ".xlsx", ".xlsm", ".parquet")


def sheet_grids(data: bytes, name: str, options: TableOptions | None = None) -> list[Grid]:
    """Every table of a spreadsheet, with its text as typed. Titles go to `title`; empty rows and notes go."""
    return [block_grid(block) for block in _blocks(data, options or TableOptions())]


def _blocks(data: bytes, options: TableOptions) -> list[Block]:
    if data.startswith(b"PAR1"):
        return [parquet_block(data)]
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        from insightrank.read.sheets.workbook import read_workbook

        sheets = read_workbook(data)
    else:
        sheets = [read_delimited(data, options.encoding)]
    return [block for sheet in sheets for block in find_blocks(sheet)]
