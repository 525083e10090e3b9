"""The largest spreadsheets that are read."""

from insightrank.errors import InputError

MAX_COLUMNS = 2_000
MAX_ROWS = 50_000_000
MAX_CELLS = 200_000_000
MAX_PADDED_CELLS = 30_000_000  # in CSV rows that are shorter than the header
MAX_WORKBOOK_CELLS = 30_000_000  # of one sheet, from its first filled cell to its last
MAX_WORKBOOK_BYTES = 2**30  # unpacked
MAX_GRID_CELLS = 1_000_000
MAX_LISTED_CELLS = 5_000_000  # of records, for `insightrank tables`
MAX_PERIODS = 1_000
MAX_TABLES = 1_000  # in one sheet


def check_size(rows: int, columns: int, max_cells: int = MAX_CELLS) -> None:
    if columns > MAX_COLUMNS:
        raise InputError(f"has {columns:,} columns, over the limit of {MAX_COLUMNS:,}; keep those you need")
    if rows > MAX_ROWS:
        raise InputError(f"has {rows:,} rows, over the limit of {MAX_ROWS:,}; split it")
    if rows * columns > max_cells:
        raise InputError(
            f"has {rows:,} rows of {columns:,} columns, over the limit of {max_cells:,} cells; split it"
        )
