"""Figures typed in ways that a single cell cannot vouch for, rewritten as a printed table has them."""

import re
from collections import defaultdict
from itertools import islice, pairwise

from insightrank.document import Box, Grid
from insightrank.parse.currencies import SIGN_OF
from insightrank.parse.numbers import MISSING, Decimal, Number, decimal_sign, is_year, parse_number

MAY_BE_CONTINENTAL = re.compile(r",\d\d?(?![\d,])|\.\d{3}\.\d{3}|\d \d{3}(?!\d)")
COMMA_FOR_THOUSANDS = re.compile(r"[1-9]\d*,\d{3}(?!\d)")
NOT_FIGURES = "text among the figures"
MOST_UNITS = 2  # more, and "12A", "14C" and "15F" are labels


def without_continental_figures(rows: list[list[Box]]) -> list[list[Box]]:
    """`rows`, with "1.200,5" and "12 480" rewritten, if that is how the table writes its figures.

    One such cell is a slip or two footnote marks, and among figures like "12,480" it is two figures.
    """
    texts = [box.text for row in rows for box in row[1:]]
    joined = "|".join(texts)
    if not MAY_BE_CONTINENTAL.search(joined):
        return rows
    decimal = decimal_sign(texts) or "point"
    odd = {text for text in texts if MAY_BE_CONTINENTAL.search(text) and parse_number(text, decimal, True)}
    if len(odd) < 2 or len(odd) <= len(COMMA_FOR_THOUSANDS.findall(joined)):
        return rows
    return [
        row[:1] + [_rewritten(box, parse_number(box.text, decimal, box.text in odd)) for box in row[1:]]
        for row in rows
    ]


def rewrite_typed_figures(grid: Grid, decimal: Decimal = "point") -> int:
    """Rewrite "11M", "5 kg", "1.200,5" and a 2000 that is no year, in the columns that hold figures.

    Returns how many cells of those columns hold other text.
    """
    columns: dict[int, list[tuple[list[Box], int]]] = defaultdict(list)
    for row in grid.rows[grid.header_rows or 0 :]:
        for place, box in enumerate(row):
            if box.column:
                columns[box.column].append((row, place))
    strays = 0
    for cells in columns.values():
        texts = [row[place].text for row, place in cells]
        numbers = [parse_number(text, decimal, True) for text in texts]
        figures = [number for number in numbers if number]
        others = sum(
            not (number or re.match(MISSING, text)) for text, number in zip(texts, numbers, strict=True)
        )
        if others > len(figures) or len({n.unit for n in figures if n.unit and not n.money}) > MOST_UNITS:
            continue
        strays += others
        all_years = all(1900 <= number.value <= 2100 for number in figures)
        for (row, place), number in zip(cells, numbers, strict=True):
            is_no_year = is_year(row[place].text) and not all_years and _only_looks_like_years(row)
            row[place] = _rewritten(row[place], number, is_no_year)
    return strays


def _only_looks_like_years(row: list[Box]) -> bool:
    """Whether a labelled row would be taken for a header: "Tea, 1999", but not "Sales, 2022, 2023"."""
    if row[0].column or not all(is_year(box.text) for box in islice(row, 1, None)):
        return False
    texts = [box.text for box in row[1:]]
    return len(texts) == 1 or any(abs(int(a[:4]) - int(b[:4])) > 2 for a, b in pairwise(texts))


def _rewritten(box: Box, number: Number | None, always: bool = False) -> Box:
    if number is None or (number == parse_number(box.text) and not always):
        return box
    size = abs(number.value) * (number.scale or 1)
    digits = f"{size:,.10f}".rstrip("0").rstrip(".")
    currency = SIGN_OF.get(number.unit, number.unit) if number.money and number.unit else ""
    return box._replace(
        text=f"{'-' * (number.value < 0)}{currency}{digits}{'%' * (number.unit == 'percent')}"
    )
