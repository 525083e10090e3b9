"""The largest input that is read. Each limit is several times what real filings reach."""

MAX_BYTES = 512 << 20  # of one file, after decompression
MAX_COLUMNS = 1000  # of one table's layout, which is also HTML's limit on a span
