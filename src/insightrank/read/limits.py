"""The largest printed documents that are read. Each limit is several times what real filings reach."""

from insightrank.errors import InputError

MAX_BYTES = 256 << 20  # of a filing or report, after decompression
MAX_DATA_BYTES = 2 << 30  # of a spreadsheet or a file of games
MAX_COLUMNS = 2_000  # of one table's layout
MAX_SPAN = 1_000  # HTML's own limit on `colspan`; a larger one is read as this
MAX_CELLS = 5_000_000  # of one table: its rows times its columns, spacers aside
MAX_WORD_BYTES = 32 << 20  # of the XML inside a .docx
MAX_MARKDOWN_BYTES = 8 << 20
MAX_PAGES = 5_000  # of a PDF
MAX_WORDS = 3_000_000
MAX_PAGE_CHARACTERS = 200_000

CUT_SHORT = "the file is cut short, so tables would be missing or incomplete; download or save it again"


def check_table(rows: int, columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise InputError(f"has a table of {columns:,} columns, over the limit of {MAX_COLUMNS:,}")
    if rows * columns > MAX_CELLS:
        raise InputError(
            f"has a table of {rows:,} rows by {columns:,} columns, over the limit of {MAX_CELLS:,} cells"
        )
