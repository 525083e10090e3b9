"""The largest input that is read. Each limit is several times what real filings reach."""

MAX_BYTES = 512 << 20  # of a filing or report, after decompression
MAX_DATA_BYTES = 2 << 30  # of a spreadsheet or a file of games
MAX_COLUMNS = 1000  # of one table's layout, which is also HTML's limit on a span
