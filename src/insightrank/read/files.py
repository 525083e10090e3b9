"""Any supported file to documents: decompression, limits, and the choice of reader."""

import gzip
import io
import re
import zlib
from codecs import BOM_UTF8
from collections import Counter
from collections.abc import Iterator
from os import PathLike, fspath, fstat
from pathlib import Path
from typing import BinaryIO, Literal

from insightrank.document import Document, Grid
from insightrank.errors import InputError
from insightrank.read import signatures
from insightrank.read.html.converted import converter
from insightrank.read.limits import MAX_BYTES, MAX_DATA_BYTES
from insightrank.read.options import DELIMITERS, TableOptions
from insightrank.read.printed.load import HTML_TAG, PDF_OPENING, filing_grids, read_filing
from insightrank.read.printed.submission import ENVELOPE

Format = Literal["filing", "games", "sheets"]

_SHEETS = (".csv", ".tsv", ".tab", ".xlsx", ".xlsm", ".xls", ".xlsb", ".ods", ".parquet")
HEAD_BYTES, HEAD_LINES = 1 << 16, 60
MOST_LINES = 0.6  # leaves room for a title and notes
GAMES_OPENING = re.compile(rb'BZh|(?:\[\s*)?\{\s*"')
QUOTED = re.compile(r'"[^"]*"')
NOT_A_ROW = re.compile(r"   |\.{4}|, \w+ \w+ \w+")
_GAMES = (".json", ".tar.bz2")
_SUPPORTED = "give a filing or report (HTML, PDF, Word or text), a spreadsheet, or box scores (JSON)"


def read_file(
    path: str | PathLike[str], options: TableOptions | None = None, with_text: bool = True
) -> Iterator[Document]:
    """The documents in a file, named by the path as given. Without text, a filing has no paragraphs."""
    return read_bytes(load(path), fspath(path), options, with_text)


def read_bytes(
    data: bytes, name: str, options: TableOptions | None = None, with_text: bool = True
) -> Iterator[Document]:
    data = converted(_unzipped(data, name), name)
    reader = _reader(data, name)
    if reader == "games":
        from insightrank.read.games import read_games

        yield from read_games(data, name)
    elif reader == "sheets":
        from insightrank.read.sheets.load import read_sheets

        yield from read_sheets(data, name, options)
    else:
        document = read_filing(data, name, options, with_text)
        if document.kind == "report":
            from insightrank.read.sheets.load import with_records

            document = with_records(document, options)
        yield document


def bytes_grids(data: bytes, name: str, options: TableOptions | None = None) -> list[Grid]:
    """Every table in a file's bytes, numeric or not."""
    data = converted(_unzipped(data, name), name)
    reader = _reader(data, name)
    if reader == "sheets":
        from insightrank.read.sheets.load import sheet_grids

        return sheet_grids(data, options)
    if reader == "games":
        return [grid for document in read_bytes(data, name) for grid in document.grids]
    return filing_grids(data)


def load(path: str | PathLike[str]) -> bytes:
    """A file's bytes, decompressed if they are gzipped."""
    with Path(path).open("rb") as file:
        return load_stream(file, fspath(path), fstat(file.fileno()).st_size)


def load_stream(file: BinaryIO, name: str, size: int = 0) -> bytes:
    """The same for an open file. A pipe has no `size`, so it is read until it passes the limit."""
    return _unzipped(_within_limit(file, name, size), name)


def _unzipped(data: bytes, name: str) -> bytes:
    if not data.startswith(signatures.GZIP):
        return data
    try:
        with gzip.open(io.BytesIO(data)) as file:
            return _within_limit(file, name)
    except OSError, EOFError, zlib.error:
        raise InputError("the gzip data is damaged or cut short; download or compress it again") from None


def converted(data: bytes, name: str) -> bytes:
    """Word, Markdown and MHTML as HTML, and anything else as it is."""
    convert = converter(data, _plain_name(name)) if data and not data.isspace() else None
    return convert(data) if convert else data


def _within_limit(file: BinaryIO | gzip.GzipFile, name: str, size: int = 0) -> bytes:
    if 0 < size <= MAX_BYTES:
        return file.read()
    held = io.BytesIO()
    held.write(head := file.read(HEAD_BYTES))
    limit = MAX_BYTES if _format(head, name) == "filing" else MAX_DATA_BYTES
    while max(size, held.tell()) <= limit:
        if not held.write(file.read(1 << 20)):
            return held.getvalue()
    raise InputError(f"holds more than the limit of {limit >> 20:,} MB; split it")


def _plain_name(name: str) -> str:
    return name.lower().removesuffix(".gz")


def _reader(data: bytes, name: str) -> Format:
    head = _opening(data)
    if not head and not data.strip():
        raise InputError("the file is empty")
    if PDF_OPENING.match(head):
        return "filing"
    found = _format(data[:HEAD_BYTES], name)
    if found == "filing" and head.startswith((b"\xff\xfe", b"\xfe\xff")):
        raise InputError("is UTF-16 text; save it as UTF-8")
    if found == "filing" and b"\0" in head and not _is_marked_up(head):
        raise InputError(f"is binary data of an unknown kind; {_SUPPORTED}")
    return found


def _format(data: bytes, name: str) -> Format:
    """Content decides where it can, since filings are often saved under any name, and a pipe has none."""
    name, head = _plain_name(name), _opening(data)
    if head.startswith((signatures.ZIP, signatures.OLD_OFFICE, signatures.PARQUET)):
        return "sheets"
    if _is_marked_up(head) or PDF_OPENING.match(head):
        return "filing"
    if name.endswith(_SHEETS):
        return "sheets"
    if name.endswith(_GAMES) or GAMES_OPENING.match(head):
        return "games"
    return "sheets" if _is_delimited(data) else "filing"


def _opening(data: bytes) -> bytes:
    return data[:4096].removeprefix(BOM_UTF8).lstrip()


def _is_marked_up(head: bytes) -> bool:
    return bool(ENVELOPE.search(head) or (head.startswith(b"<") and HTML_TAG.search(head)))


def _is_delimited(head: bytes) -> bool:
    """Whether most of the first lines have one number of fields, and are neither prose nor set in columns."""
    if b"\0" in head or HTML_TAG.search(head):
        return False
    lines = [line for line in map(str.strip, head.decode("latin-1").splitlines()[:HEAD_LINES]) if line]
    plain = [line for line in (QUOTED.sub("", line) for line in lines) if not NOT_A_ROW.search(line)]
    for delimiter in DELIMITERS:
        counts = Counter(line.count(delimiter) for line in plain if delimiter in line)
        if max(counts.values(), default=0) >= max(2, MOST_LINES * len(lines)):
            return True
    return False
