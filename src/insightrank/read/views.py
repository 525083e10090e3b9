"""Tables as people read them: in a terminal, and as a workbook with real numbers."""

import io
import re
import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from insightrank.errors import InputError
from insightrank.read.document import Document
from insightrank.read.grid import Box, Grid
from insightrank.read.numbers import SCALES

NOT_IN_SHEET_NAMES = re.compile(r"[\[\]:*?/\\'\x00-\x1f]")
DECIMALS = re.compile(r"\.(\d+)")

_SCALE_NAMES = {size: f"in {name}s" for name, size in SCALES.items()}
_LABEL_WIDTH = 56
_SHEET_ROWS, _SHEET_COLUMNS = 1_048_576, 16_384


class Shown(NamedTuple):
    document: str
    number: int
    title: str
    section: str
    grid: Grid
    cells: dict[tuple[int, int], dict[str, Any]]  # by row and column

    @property
    def scale(self) -> str:
        """The scale of most of its amounts, in words."""
        sizes = Counter(cell["scale"] for cell in self.cells.values() if cell["scale"] in _SCALE_NAMES)
        return _SCALE_NAMES[sizes.most_common(1)[0][0]] if sizes else ""

    def depth(self, row: int, boxes: Sequence[Box]) -> int:
        return next((cell["indent"] for box in boxes if (cell := self.cells.get((row, box.column)))), 0)


def _shown(documents: Sequence[Document]) -> Iterator[Shown]:
    for document in documents:
        cells: list[dict[tuple[int, int], dict[str, Any]]] = [{} for _ in document.grids]
        for cell in document.cells.select(
            ["table", "row", "column", "value", "scale", "unit", "indent"]
        ).to_pylist():
            cells[cell["table"]][cell["row"], cell["column"]] = cell
        for table, grid, own in zip(document.tables.to_pylist(), document.grids, cells, strict=True):
            yield Shown(document.name, table["table"], table["title"], table["section"], grid, own)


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


def _grid_lines(table: Shown) -> Iterator[str]:
    grid, header_rows = table.grid, table.grid.header_rows or 0
    widths = [0] * max(grid.width, 1)
    for number, row in enumerate(grid.rows):
        for box in row:
            whole = number >= header_rows or box.column == 0
            size = len(box.text) if whole else max(map(len, box.text.split()), default=0)
            size += 2 * table.depth(number, row) if box.column == 0 else 0
            if box.column_span == 1:
                widths[box.column] = max(widths[box.column], min(size, _LABEL_WIDTH), 10 if not whole else 0)
    for number, row in enumerate(grid.rows):
        if number == header_rows and number:
            yield "-" * (sum(widths) + 2 * len(widths) - 2)
        lines: list[str] = []
        for box in row:
            left = sum(widths[: box.column]) + 2 * box.column
            width = max(sum(widths[box.column : box.column + box.column_span]) + 2 * box.column_span - 2, 1)
            text = "  " * table.depth(number, row) + box.text if box.column == 0 else box.text
            hang = text[: len(text) - len(text.lstrip())] if width == _LABEL_WIDTH else ""
            for place, part in enumerate(
                [text] if len(text) <= width else textwrap.wrap(text, width, subsequent_indent=hang)
            ):
                lines += [""] * (place + 1 - len(lines))
                placed = (
                    part
                    if box.column == 0
                    else part.rjust(width)
                    if box.column_span == 1
                    else part.center(width)
                )
                lines[place] = lines[place].ljust(left) + placed
        yield from (line.rstrip() for line in lines)


def to_workbook(documents: Sequence[Document]) -> bytes:
    """A sheet for each table. A figure holds its full value and displays as it was printed."""
    import xlsxwriter

    buffer = io.BytesIO()
    book = xlsxwriter.Workbook(buffer, {"in_memory": True})
    formats: dict[tuple[tuple[str, Any], ...], Any] = {}

    def style(**properties: Any) -> Any:
        key = tuple(properties.items())
        if key not in formats:
            formats[key] = book.add_format(properties)
        return formats[key]

    tables = list(_shown(documents))
    for place, table in enumerate(tables, 1):
        if len(table.grid.rows) + 3 > _SHEET_ROWS or table.grid.width > _SHEET_COLUMNS:
            raise InputError(
                f"table {table.number} of {table.document} is too large for a sheet; use --format csv"
            )
        number = table.number if len(documents) == 1 else place
        sheet = book.add_worksheet(f"{number} {NOT_IN_SHEET_NAMES.sub('', table.title)}"[:31].strip())
        _fill(sheet, table, style)
    book.close()
    return buffer.getvalue()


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
    line = 3
    for number, row in enumerate(grid.rows):
        if number == header_rows and number:
            sheet.freeze_panes(line, 1)
        for box in row:
            cell = table.cells.get((number, box.column))
            if cell:
                value = cell["value"] / 100 if cell["unit"] == "percent" else cell["value"]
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
                look = style(bold=row[0].bold, indent=table.depth(number, row) if box.column == 0 else 0)
            if box.column_span > 1:
                sheet.merge_range(line, box.column, line, box.column + box.column_span - 1, "", look)
            sheet.write_string(line, box.column, box.text, look)
        line += bool(row)


def _number_format(text: str, cell: dict[str, Any]) -> str:
    decimals = DECIMALS.search(text)
    digits = "#,##0" + ("." + "0" * len(decimals[1]) if decimals else "")
    digits += "%" if cell["unit"] == "percent" else {1e3: ",", 1e6: ",,", 1e9: ",,,"}.get(cell["scale"], "")
    symbol = next((f'"{sign}"' for sign in "$€£¥" if sign in text), "")
    return f"{symbol}{digits}_);{symbol}({digits})"
