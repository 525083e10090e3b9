"""Percentages that are printed without their sign."""

import re

from insightrank.parse.numbers import Number, parse_number
from insightrank.read.layout.row_labels import Label
from insightrank.read.layout.rows import Row

OVER_RATES = re.compile(r"\b(?:ratios?|margins|rates|yields|returns|asset quality)\b", re.IGNORECASE)
MULTIPLE = re.compile(
    r"\b(?:current|quick|acid.test|working capital) ratio|coverage|turn(?:over|s)\b|\btimes\b"
    r"|fixed charges|ebitda|price.{1,4}earnings|\bdays\b",
    re.IGNORECASE,
)


class PercentRuns:
    """Under a heading such as "Capital ratios", the first row's `%` covers the figures below it.

    That holds in a column of dollars too. A run ends at the next heading, whole number or sign of any kind.
    """

    def __init__(self) -> None:
        self._headings: tuple[Label, ...] = ()
        self._columns: set[int] = set()

    def covered(self, row: Row) -> set[int]:
        """The columns in which the next `row` of the table has such a percentage."""
        above, self._headings = self._headings, row.headings
        is_first = bool(row.headings) and row.headings[-1] not in above
        if is_first:
            numbers = _numbers(row) if OVER_RATES.search(row.headings[-1].text) else {}
            self._columns = {column for column, number in numbers.items() if number.unit == "percent"}
        elif self._columns:
            self._columns -= {column for column, number in _numbers(row).items() if _ends_a_run(number)}
            if row.label.measure in (None, "ratio") and not MULTIPLE.search(row.label.text):
                return self._columns
        return set()


def _numbers(row: Row) -> dict[int, Number]:
    return {box.column: number for box in row.boxes if (number := parse_number(box.text))}


def _ends_a_run(number: Number) -> bool:
    return bool(number.unit or (number.value and not number.decimals) or abs(number.value) >= 1e4)
