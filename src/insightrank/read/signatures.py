"""The bytes that files of each binary format open with."""

ZIP = b"PK\x03\x04"  # XLSX, XLSB, ODS and DOCX
OLD_OFFICE = b"\xd0\xcf\x11\xe0"  # XLS and DOC, and any Office file that has a password
PARQUET = b"PAR1"
GZIP = b"\x1f\x8b"
BZIP2 = b"BZh"
