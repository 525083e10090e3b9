"""Operating statistics that share a table with amounts, and take neither their currency nor their scale."""

from collections.abc import Sequence
from itertools import groupby

from insightrank.finance.line_items import VOLUME
from insightrank.parse.numbers import parse_number
from insightrank.parse.scales import NO_SCALE
from insightrank.read.layout.row_tree import SIDE_OF_RESULT
from insightrank.read.layout.rows import Row

LEAST_ROWS, LEAST_SHARE = 2, 0.2  # that are in a unit of their own


def operating_rows(rows: Sequence[Row]) -> set[int]:
    """The numbers of the rows from a heading to the next amount with a sign, if their units are mixed.

    Among counts, miles and prices, a filer gives each amount its `$`. So a figure without one is no amount.
    """
    found = {row.number for row in rows if _is_a_volume(row)}
    if not any(row.headings and _has_own_unit(row) for row in rows):
        return found
    for is_amount, places in groupby(range(len(rows)), lambda place: _is_signed_amount(rows[place])):
        run = [] if is_amount else list(places)
        for start in run:
            opened = set(rows[start].headings[-1:]) - set(rows[start - 1].headings if start else ())
            rest = rows[start : run[-1] + 1] if opened else ()
            mixed = [row for row in rest if _has_own_unit(row)]
            is_under = mixed and not opened.isdisjoint(mixed[0].headings)
            if is_under and len(mixed) >= max(LEAST_ROWS, LEAST_SHARE * len(rest)):
                found.update(row.number for row in rest)
                break
    return found


def _is_a_volume(row: Row) -> bool:
    """Under a heading such as "Cost of revenue", "Products sold" is an amount."""
    if not VOLUME.fullmatch(row.label.text) or row.label.measure:
        return False
    return not any(SIDE_OF_RESULT.search(heading.text) for heading in row.headings)


def _is_signed_amount(row: Row) -> bool:
    numbers = (parse_number(box.text) for box in row.boxes)
    return row.label.measure is None and any(own and own.money and own.decimals < 2 for own in numbers)


def _has_own_unit(row: Row) -> bool:
    """Shares and percentages do not count: they stand among the amounts of any statement."""
    if row.label.measure:
        return row.label.measure in ("count", "per item", "cents")
    return row.label.scale is not NO_SCALE and not row.label.scale.currency
