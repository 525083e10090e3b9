"""Tables as people read them: in a terminal, and as a workbook with real numbers."""

import textwrap
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Any, NamedTuple

import pyarrow as pa

from insightrank import xlsx
from insightrank.document import Document, Grid
from insightrank.errors import InputError
from insightrank.finance.statements import Title
from insightrank.output.scales import usual_scale
from insightrank.parse.currencies import SIGNS
from insightrank.parse.numbers import printed_decimals

_STATEMENTS = {
    "income": "Income statement",
    "balance": "Balance sheet",
    "cash": "Cash flow statement",
    "equity": "Statement of equity",
}
_INDEX_WIDTHS = {
    "Table": 8,
    "Title": 64,
    "Statement": 20,
    "Section": 48,
    "Scale": 13,
    "Rows": 7,
    "Document": 40,
}
_LABEL_WIDTH = 56


class Figure(NamedTuple):
    value: float
    scale: float | None
    unit: str | None


class Shown(NamedTuple):
    document: str
    number: int
    title: str
    section: str
    statement: str  # which of the filer's own statements it is, in words; or ""
    scale: str  # that of most of its amounts, in words
    grid: Grid
    cells: pa.Table
    depths: dict[int, int]  # by row


def _shown(documents: Sequence[Document]) -> Iterator[Shown]:
    for document in documents:
        cells = document.cells.select(["row", "column", "indent", *Figure._fields])
        tables, rows, indents, scales = (
            document.cells[name].to_pylist() for name in ("table", "row", "indent", "scale")
        )
        for table, grid in zip(document.tables.to_pylist(), document.grids, strict=True):
            number = table["table"]
            own = slice(bisect_left(tables, number), bisect_right(tables, number))
            scale, title = usual_scale(scales[own]), Title(table["scope"] or "", table["statement"])
            statement = _STATEMENTS.get(table["statement"], "") if title.is_primary else ""
            depths = dict(zip(rows[own], indents[own], strict=True))
            yield Shown(
                document.name,
                number,
                table["title"],
                table["section"],
                statement,
                scale,
                grid,
                cells[own],
                depths,
            )


def text_lines(documents: Sequence[Document]) -> Iterator[str]:
    """Each table under its number, title and scale, with its figures as printed."""
    name = None
    for table in _shown(documents):
        if table.document != name:
            name = table.document
            yield from (name, "")
        title = f"Table {table.number}: {table.title}".rstrip(": ")
        yield f"{title} ({table.scale})" if table.scale else title
        if table.section and table.section != table.title:
            yield table.section
        yield from _grid_lines(table)
        yield ""


def _widths(table: Shown) -> list[int]:
    """Wide enough for each figure and each word of a header; long labels wrap."""
    header_rows = table.grid.header_rows or 0
    widths = [0] * max(table.grid.width, 1)
    for number, row in enumerate(table.grid.rows):
        for column, text, span, *_ in row:
            if column == 0:
                size = len(text) + 2 * table.depths.get(number, 0)
            else:
                size = len(text) if number >= header_rows else max([10, *map(len, text.split())])
            if span == 1 and size > widths[column]:
                widths[column] = size
    return [min(width, _LABEL_WIDTH) for width in widths]


def _grid_lines(table: Shown) -> Iterator[str]:
    lefts = [0, *accumulate(width + 2 for width in _widths(table))]
    for number, row in enumerate(table.grid.rows):
        if number and number == table.grid.header_rows:
            yield "-" * (lefts[-1] - 2)
        lines = [""] if row else []
        for column, text, span, *_ in row:
            left = lefts[column]
            width = lefts[column + span] - left - 2 or 1
            hang = "" if column else "  " * table.depths.get(number, 0)
            justify = str.ljust if column == 0 else str.rjust if span == 1 else str.center
            if len(hang) + len(text) <= width:
                lines[0] = lines[0].ljust(left) + justify(hang + text, width)
                continue
            parts = textwrap.wrap(
                text,
                max(width, len(hang) + 1),
                initial_indent=hang,
                subsequent_indent=hang,
                break_on_hyphens=False,
            )
            lines += [""] * (len(parts) - len(lines))
            for place, part in enumerate(parts):
                lines[place] = lines[place].ljust(left) + justify(part, width)
        yield from map(str.rstrip, lines)


def to_workbook(documents: Sequence[Document]) -> bytes:
    """An index, then a sheet for each table, statements first. A figure displays as it was printed."""
    book = xlsx.Workbook()
    index = book.add_sheet(None, "Index")
    index.freeze_panes(1, 0)
    for column, (name, width) in enumerate(_INDEX_WIDTHS.items()):
        index.set_column(column, column, width)
        index.write_string(0, column, name, book.style(bold=True, bottom=1))
    tables = sorted(enumerate(_shown(documents), 1), key=lambda pair: not pair[1].statement)
    for line, (place, table) in enumerate(tables, 1):
        if len(table.grid.rows) + 3 > xlsx.MAX_ROWS or table.grid.width > xlsx.MAX_COLUMNS:
            raise InputError(
                f"table {table.number} of {table.document} is too large for a sheet; use --format csv"
            )
        number = table.number if len(documents) == 1 else place
        sheet = book.add_sheet(number, table.title)
        _fill(sheet, table, book.style)
        book.link(sheet, 2, 0, "Back to the index", index)
        index.write_number(line, 0, number, book.style(align="left"))
        book.link(index, line, 1, table.title or f"Table {table.number}", sheet)
        for column, text in enumerate([table.statement, table.section, table.scale], 2):
            index.write_string(line, column, text or "")
        index.write_number(line, 5, sum(map(bool, table.grid.rows)), book.style(align="left"))
        index.write_string(line, 6, table.document)
    return book.to_bytes()


def _fill(sheet: Any, table: Shown, style: Any) -> None:
    grid, header_rows = table.grid, table.grid.header_rows or 0
    about = [
        table.document,
        table.section,
        f"shown {table.scale}; cells hold full values" if table.scale else "",
    ]
    sheet.write_string(0, 0, table.title or f"Table {table.number}", style(bold=True, font_size=12))
    sheet.write_string(1, 0, " | ".join(filter(None, about)), style(italic=True))
    sheet.set_column(0, 0, _LABEL_WIDTH)
    sheet.set_column(1, max(grid.width, 1), 16)
    records = zip(*table.cells.drop_columns("indent").to_pydict().values(), strict=True)
    figures = {(row, column): Figure(*figure) for row, column, *figure in records}
    line = 3
    for number, row in enumerate(grid.rows):
        if number == header_rows and number:
            sheet.freeze_panes(line, 1)
        for box in row:
            cell = figures.get((number, box.column))
            if cell:
                value = cell.value / 100 if cell.unit == "percent" else cell.value
                sheet.write_number(
                    line,
                    box.column,
                    value,
                    style(num_format=_number_format(box.text, cell), bold=row[0].bold),
                )
                continue
            if number < header_rows:
                look = style(bold=True, text_wrap=True, bottom=1, align="center" if box.column else "left")
            else:
                look = style(bold=row[0].bold, indent=table.depths.get(number, 0) if box.column == 0 else 0)
            if box.column_span > 1:
                sheet.merge_range(line, box.column, line, box.column + box.column_span - 1, "", look)
            sheet.write_string(line, box.column, box.text, look)
        line += bool(row)


def _number_format(text: str, cell: Figure) -> str:
    decimals = printed_decimals(text)
    digits = "#,##0" + ("." + "0" * decimals if decimals else "")
    digits += "%" if cell.unit == "percent" else {1e3: ",", 1e6: ",,", 1e9: ",,,"}.get(cell.scale or 1, "")
    symbol = next((f'"{sign}"' for sign in SIGNS if sign in text), "")
    return f"{symbol}{digits}_);{symbol}({digits})"
