"""What a summary spreadsheet needs beyond a printed table: its ways of typing figures, periods and labels."""

import re
from collections import Counter
from dataclasses import replace
from datetime import date, timedelta
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from insightrank.document import CELLS, Grid
from insightrank.parse.dates import NO_YEAR, Period, is_period, read_periods
from insightrank.parse.numbers import Decimal, is_year, parse_number
from insightrank.read.options import TableOptions
from insightrank.read.records import column_names as names
from insightrank.read.records.columns import EPOCH, column_names
from insightrank.read.records.figures import FIGURE, as_text, read_figures, spread
from insightrank.read.records.timeline import MONTHS, native_grain, period_label
from insightrank.read.records.total_rows import BARE_TOTAL, SUBTOTAL
from insightrank.read.sheets.grids import block_grid
from insightrank.read.sheets.sheet import Block

NOT_FIGURES = "text among the figures"

# "sales_2023", "2023 [YR2023]"
YEAR_SUFFIX = re.compile(r"(.*?)[_ ]?((?<!\d)(?:19|20)\d\d)(?: \[YR\d{4}\])?")


def labels_first(block: Block) -> Block:
    """The block with its labels on the left, and without the columns of ids and codes beside them."""
    worded = [place for place, column in enumerate(block.body) if _holds_words(column)]
    if not worded:
        return block
    named = column_names(block)
    coded = [names.names_a_code(name) or names.is_only(name, names.ROW_NUMBERS) for name in named]
    order = [*worded, *(place for place in range(len(named)) if place not in worded and not coded[place])]
    if order == list(range(len(named))) or (worded[0] == 0 and not any(coded)):
        return block
    return replace(
        block,
        sheet=replace(block.sheet, styles={}),
        header=[[row[place] for place in order] for row in block.header],
        body=[block.body[place] for place in order],
        places=[block.places[place] for place in order],
    )


def _holds_words(column: pa.ChunkedArray) -> bool:
    filled = spread(column)
    return pc.sum(pc.match_substring_regex(filled, FIGURE), min_count=0).as_py() < len(filled) / 2


def summary_grid(block: Block, decimal: Decimal, dropped: Counter[str]) -> Grid:
    """The block's grid, with its figures rewritten as a printed table has them, where they differ."""
    grid = block_grid(block)
    for place, column in enumerate(block.body[1:], 1):
        text = as_text(column)
        values, _, unreadable = read_figures(text, decimal)
        if len(unreadable) <= np.sum(~np.isnan(values)):
            strays = [
                typed for typed in text.take(np.array(unreadable, int)).to_pylist() if not parse_number(typed)
            ]
            dropped.update([NOT_FIGURES] * len(strays))
        all_years = bool(np.all((values >= 1900) & (values <= 2100) | np.isnan(values)))
        for row in np.flatnonzero(~np.isnan(values)).tolist():
            boxes = grid.rows[len(block.header) + row]
            at = min(place, len(boxes) - 1)
            while boxes[at].column > place:
                at -= 1
            typed = boxes[at].text
            number = parse_number(typed)
            if number is None or number.value != values[row] or (is_year(typed) and not all_years):
                boxes[at] = boxes[at]._replace(text=_printed(typed, values[row]))
    return grid


def _printed(typed: str, value: float) -> str:
    parts = re.search(FIGURE, typed)
    marks = f"{parts['currency'] or ''}{parts['unit'] or ''}" if parts else ""
    currency = next((sign for sign in "$€£¥" if sign in marks), "")
    digits = f"{abs(value):,.10f}".rstrip("0").rstrip(".")
    return f"{'-' if value < 0 else ''}{currency}{digits}{'%' if '%' in marks else ''}"


def refine_cells(cells: pa.Table, blocks: dict[int, Block], options: TableOptions) -> pa.Table:
    """`cells`, with periods typed the spreadsheet way ("2023-01", "Jan"), and with every column of labels."""
    records = cells.to_pylist()
    headers: dict[int, dict[tuple[str, ...], None]] = {table: {} for table in blocks}
    for cell in records:
        headers[cell["table"]][tuple(cell["column_path"])] = None
    periods = {table: _periods(list(paths), options) for table, paths in headers.items()}
    paths = {table: _row_paths(block) for table, block in blocks.items()}
    for cell in records:
        if not cell["period_months"]:
            cell.update(periods[cell["table"]].get(tuple(cell["column_path"]), ()))
        if cell["unit"] == "shares" and "share" not in f"{cell['row_path']}{cell['column_label']}".lower():
            cell["unit"] = None  # in a spreadsheet, "units" are things sold
        if path := paths[cell["table"]].get(cell["row"]):
            total = any(BARE_TOTAL.fullmatch(label) or SUBTOTAL.fullmatch(label) for label in path)
            cell.update(row_path=path, row_label=path[-1], indent=len(path) - 1, total=cell["total"] or total)
    return pa.Table.from_pylist(records, CELLS)


def _periods(paths: list[tuple[str, ...]], options: TableOptions) -> dict[tuple[str, ...], dict[str, Any]]:
    """The fields of the cells under each header that names a month, a quarter or a year as a suffix."""
    found: dict[tuple[str, ...], dict[str, Any]] = {}
    texts: dict[tuple[str, ...], str] = {}
    for path in paths:
        dated = [part for part in path if is_period(part) or is_year(part)]
        text = " ".join(sorted(dated, key=is_year)).removesuffix(" 00:00:00")
        if is_period(text):
            texts[path] = text
        elif (
            len(path) == 1
            and (suffixed := YEAR_SUFFIX.fullmatch(path[0]))
            and ("_" in path[0] or "[" in path[0])
        ):
            found[path] = {"series": suffixed[1], "period_label": suffixed[2]}
    read = dict(zip(texts, read_periods(list(texts.values()), options.date_order, "header"), strict=True))
    periods = {path: period for path, period in read.items() if period and period.grain != "year"}
    days = np.unique(
        [period.start.toordinal() - EPOCH for period in periods.values() if period.grain == "day"]
    )
    months_by_first_day = len(days) > 1 and all(period.start.day == 1 for period in periods.values())
    for path, period in periods.items() if len(periods) > 1 else ():
        if months_by_first_day and period.grain == "day":
            period = period._replace(grain=native_grain(days, "day"))
        series = " ".join(part for part in path if not (is_period(part) or is_year(part)))
        found[path] = {"series": series, **_period_fields(period, "fy" in texts[path].lower())}
    return found


def _period_fields(period: Period, fiscal: bool) -> dict[str, Any]:
    start, months = period.start, MONTHS.get(period.grain)
    label = period_label(start.toordinal() - EPOCH, period.grain, yearless=start.year == NO_YEAR)
    end = start
    if months:
        year, month = divmod(12 * start.year + start.month - 1 + months, 12)
        end = date(year, month + 1, 1) - timedelta(days=1)
    known = start.year != NO_YEAR and not fiscal
    return {"period_end": end if known else None, "period_months": months, "period_label": label}


def _row_paths(block: Block) -> dict[int, list[str]]:
    """By grid row, the labels from several columns: as many as it takes to tell the rows apart."""
    stubs: list[tuple[str, list[str]]] = []
    for name, column in zip(column_names(block), block.body, strict=True):
        texts = as_text(column).to_pylist()
        if not _holds_words(column):
            break
        if len(set(texts)) > 1 and not names.names_a_code(name):
            stubs.append((name, texts))
    if len(stubs) < 2:
        return {}
    stubs.sort(key=lambda stub: not names.mentions(stub[0], names.KINDS))
    paths: list[tuple[str, ...]] = [()] * block.height
    for depth, (_, texts) in enumerate(stubs):
        if depth and len(set(paths)) == len(paths):
            break
        above = ""
        for row, text in enumerate(texts):
            # A pivot table prints an outer label once, over the rows that it covers.
            above = text or (above if any(inner[row] for _, inner in stubs[depth + 1 :]) else "")
            paths[row] += (above,) if above else ()
    return {len(block.header) + row: list(path) for row, path in enumerate(paths)}
