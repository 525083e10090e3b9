"""Any supported file to documents: decompression, limits, and the choice of reader."""

import gzip
import io
import zlib
from collections.abc import Iterator
from os import PathLike, fspath, fstat
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, Literal

from insightrank.document import Document, Grid
from insightrank.errors import InputError
from insightrank.read.limits import MAX_BYTES, MAX_DATA_BYTES
from insightrank.read.printed.load import HTML_TAG, filing_grids, read_filing
from insightrank.read.printed.submission import ENVELOPE

if TYPE_CHECKING:
    from insightrank.read.options import TableOptions

_SHEETS = (".csv", ".tsv", ".tab", ".xlsx", ".xlsm", ".xls", ".xlsb", ".ods", ".parquet")
_GAMES = (".json", ".tar.bz2")
_SUPPORTED = "give a filing or report (HTML or text), a spreadsheet, or box scores (JSON)"


def read_file(
    path: str | PathLike[str], options: "TableOptions | None" = None, with_text: bool = True
) -> Iterator[Document]:
    """The documents in a file, named by the path as given. Without text, a filing has no paragraphs."""
    return read_bytes(load(path), fspath(path), options, with_text)


def read_bytes(
    data: bytes, name: str, options: "TableOptions | None" = None, with_text: bool = True
) -> Iterator[Document]:
    data = _unzipped(data, name)
    reader = _reader(data, name)
    if reader == "games":
        from insightrank.read.games import read_games

        yield from read_games(data, name)
    elif reader == "sheets":
        from insightrank.read.sheets.load import read_sheets

        yield from read_sheets(data, name, options)
    else:
        document = read_filing(data, name, with_text)
        if document.kind == "report":
            from insightrank.read.sheets.load import with_records

            document = with_records(document, options)
        yield document


def bytes_grids(data: bytes, name: str, options: "TableOptions | None" = None) -> list[Grid]:
    """Every table in a file's bytes, numeric or not."""
    data = _unzipped(data, name)
    reader = _reader(data, name)
    if reader == "sheets":
        from insightrank.read.sheets.load import sheet_grids

        return sheet_grids(data, name, options)
    if reader == "games":
        return [grid for document in read_bytes(data, name) for grid in document.grids]
    return filing_grids(data)


def load(path: str | PathLike[str]) -> bytes:
    """A file's bytes, decompressed if they are gzipped."""
    name = fspath(path)
    with Path(path).open("rb") as file:
        small = 0 < fstat(file.fileno()).st_size <= MAX_BYTES  # a pipe or a device has no size
        return _unzipped(file.read() if small else _within_limit(file, name), name)


def _unzipped(data: bytes, name: str) -> bytes:
    if not data.startswith(b"\x1f\x8b"):
        return data
    try:
        with gzip.open(io.BytesIO(data)) as file:
            return _within_limit(file, name)
    except (OSError, EOFError, zlib.error):
        raise InputError("the gzip data is damaged or cut short; download or compress it again") from None


def _within_limit(file: BinaryIO | gzip.GzipFile, name: str) -> bytes:
    limit = MAX_DATA_BYTES if _plain_name(name).endswith(_SHEETS + _GAMES) else MAX_BYTES
    held = io.BytesIO()
    while chunk := file.read(1 << 20):
        if held.tell() + len(chunk) > limit:
            raise InputError(f"holds more than the limit of {limit >> 20:,} MB; split it")
        held.write(chunk)
    return held.getvalue()


def _plain_name(name: str) -> str:
    return name.lower().removesuffix(".gz")


def _reader(data: bytes, name: str) -> Literal["filing", "games", "sheets"]:
    """Content decides where it can, since filings are often saved under any name or none."""
    name = _plain_name(name)
    head = data[:4096].removeprefix(b"\xef\xbb\xbf").lstrip()
    if not head and not data.strip():
        raise InputError("the file is empty")
    if head.startswith(b"%PDF"):
        raise InputError("PDF is not supported; use the filing's HTML or text version")
    if head.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"PAR1")):
        return "sheets"
    if ENVELOPE.search(head) or (head.startswith(b"<") and HTML_TAG.search(head)):
        return "filing"
    if name.endswith(_SHEETS):
        return "sheets"
    if name.endswith(_GAMES) or head.startswith((b"BZh", b"[{", b'{"')):
        return "games"
    if head.startswith((b"\xff\xfe", b"\xfe\xff")):
        raise InputError("is UTF-16 text; save it as UTF-8")
    if b"\0" in head:
        raise InputError(f"is binary data of an unknown kind; {_SUPPORTED}")
    return "filing"
