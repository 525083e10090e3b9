"""WikiSQL and WikiTableQuestions tables, in the formats in which they were published."""

import csv
import io
import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import orjson

from insightrank.errors import InputError
from insightrank.rdf.table import Table

TABLE_OBJECT = re.compile(rb'(?:\xef\xbb\xbf)?[\s\[]*\{(?s:.*?)"(?:header|rows)"\s*:')
WTQ_FOLDER = re.compile(r"(\d{3})-csv")
TSV_ESCAPE = re.compile(r"\\([np\\])")
TSV_ESCAPES = {"n": "\n", "p": "|", "\\": "\\"}
HEAD_BYTES = 1 << 16


def is_json_tables(data: bytes) -> bool:
    return bool(TABLE_OBJECT.match(data, 0, HEAD_BYTES))


def json_records(data: bytes) -> Iterator[dict[str, Any]]:
    """The objects of a JSON Lines file, as WikiSQL's `*.tables.jsonl` is, or of one JSON value."""
    data = data.removeprefix(BOM_UTF8)
    try:
        whole = orjson.loads(data)
    except orjson.JSONDecodeError:
        for number, line in enumerate(data.splitlines(), 1):
            try:
                yield from [orjson.loads(line)] if line.strip() else []
            except orjson.JSONDecodeError as error:
                raise InputError(f"line {number:,} is not a whole JSON value: {error.msg}") from None
    else:
        yield from whole if isinstance(whole, list) else [whole]


def json_table(record: Any, number: int) -> Table:
    """A record's `header` and `rows`, titled by `page_title` or `title`, else by its caption or section."""
    try:
        lines = [record.get("header") or [], *record["rows"]]
        if not all(isinstance(line, list) for line in lines):
            raise TypeError
    except AttributeError, KeyError, TypeError:
        raise InputError(f'table {number + 1:,} needs a "header" list and a "rows" list of lists') from None
    header, *rows = ([cell if type(cell) is str else _text(cell) for cell in line] for line in lines)
    title = next(filter(None, map(record.get, ("page_title", "title", "caption", "section_title"))), "")
    table = Table.from_text(header, rows, str(title))
    table.origin["table"] = record.get("id", record.get("table_id", number))
    return table


def wtq_table(data: bytes, path: Path) -> Table | None:
    """The table, if it is one of WikiTableQuestions', whose files escape with backslashes.

    They are known by their folder (`csv/204-csv/590.csv`), and elsewhere by quotes that only so make sense.
    """
    folder = WTQ_FOLDER.fullmatch(path.absolute().parent.name) if path.suffix in (".csv", ".tsv") else None
    if not folder and not (data.startswith(b'"') and b'\\"' in data):
        return None
    try:
        text = data.decode()
    except UnicodeDecodeError:
        return None
    if path.suffix == ".tsv" and folder:
        lines = [line.split("\t") for line in text.replace("\r\n", "\n").split("\n") if line]
        rows = [
            [TSV_ESCAPE.sub(lambda match: TSV_ESCAPES[match[1]], cell) for cell in line] for line in lines
        ]
    else:
        rows = _csv_rows(text, "\\") if folder or not _csv_rows(text, None) else []
    if not rows:
        return None
    page = (
        path.absolute().parent.parent.parent / "page" / f"{folder[1]}-page" / f"{path.stem}.json"
        if folder
        else None
    )
    about = next(json_records(page.read_bytes()), None) if page and page.is_file() else None
    return Table.from_text(rows[0], rows[1:], str(about.get("title", "")) if isinstance(about, dict) else "")


def _csv_rows(text: str, escape: str | None) -> list[list[str]]:
    """The rows, or none if the text breaks the dialect's rules."""
    try:
        return list(csv.reader(io.StringIO(text, newline=None), escapechar=escape, strict=True))
    except csv.Error:
        return []


def _text(value: Any) -> str:
    return "" if value is None else orjson.dumps(value).decode()
