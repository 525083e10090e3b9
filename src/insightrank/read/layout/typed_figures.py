"""Figures typed in ways that a single cell cannot vouch for, rewritten as a printed table has them."""

import re
from collections import defaultdict

from insightrank.document import Box, Grid
from insightrank.parse.currencies import SIGN_OF
from insightrank.parse.numbers import MISSING, Decimal, Number, decimal_sign, is_year, parse_number

MAY_HAVE_DECIMAL_COMMA = re.compile(r",(?:\d\d?|\d{4,})(?![\d,])|\.\d{3}\.\d{3}")
NOT_FIGURES = "text among the figures"
MOST_UNITS = 2  # more, and "12A", "14C" and "15F" are labels


def with_decimal_points(rows: list[list[Box]]) -> list[list[Box]]:
    """`rows`, with points for decimal commas if most of their figures that show a sign show that one."""
    texts = [box.text for row in rows for box in row[1:]]
    if not MAY_HAVE_DECIMAL_COMMA.search(" ".join(texts)) or decimal_sign(texts) != "comma":
        return rows
    if sum(not parse_number(text) and bool(parse_number(text, "comma")) for text in texts) < 2:
        return rows  # one is a slip, or the marks of two footnotes
    return [row[:1] + [_rewritten(box, parse_number(box.text, "comma")) for box in row[1:]] for row in rows]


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
            row[place] = _rewritten(row[place], number, is_year(row[place].text) and not all_years)
    return strays


def _rewritten(box: Box, number: Number | None, always: bool = False) -> Box:
    if number is None or (number == parse_number(box.text) and not always):
        return box
    size = abs(number.value) * (number.scale or 1)
    digits = f"{size:,.10f}".rstrip("0").rstrip(".")
    currency = SIGN_OF.get(number.unit, number.unit) if number.money and number.unit else ""
    return box._replace(
        text=f"{'-' * (number.value < 0)}{currency}{digits}{'%' * (number.unit == 'percent')}"
    )
