"""The scale and unit of each figure in a table. The statement nearest to the figure wins."""

import re
from collections.abc import Sequence
from functools import cached_property

from insightrank.document import Box
from insightrank.finance.statements import STATEMENT
from insightrank.parse.currencies import DOLLAR, currency_alone, currency_named, is_written_with
from insightrank.parse.measures import parse_measure
from insightrank.parse.numbers import Number, parse_number
from insightrank.parse.scales import NO_SCALE, Scale, parse_scale, without_scale
from insightrank.parse.words import FILLER, stems
from insightrank.read.layout.header_rows import UNIT_WORD
from insightrank.read.layout.headers import Header
from insightrank.read.layout.operating_rows import operating_rows
from insightrank.read.layout.percent_runs import PercentRuns
from insightrank.read.layout.rows import Row

BASIC_OR_DILUTED = re.compile(r"\W*(?:basic|diluted|basic (?:and|&) diluted)", re.IGNORECASE)

MOST_SHARES = 5e10  # more than any filer has issued
_NOT_A_SUBJECT = FILLER | {
    "all",
    "amounts",
    "are",
    "is",
    "dollars",
    "figures",
    "shown",
    "stated",
    "presented",
}

# Its box, number, scale and unit; the nearest note of scale, and whether that is its own table's.
Figure = tuple[Box, Number, float | None, str | None, Scale, bool]


class Units:
    """Feed it a table's rows in order: a `$` or `%` on the first figures also covers later ones."""

    def __init__(
        self,
        rows: Sequence[Row],
        captions: Sequence[str],
        notes: Sequence[str],
        standing: Scale,
        currency: str | None,
    ) -> None:
        """`notes` stand below the table. `standing` is the scale of tables that state none, and `currency` is
        the last that was seen.
        """
        self.rows = rows
        first = rows[0]
        stated = [*map(parse_scale, first.corner), *(heading.scale for heading in first.headings)]
        stated += map(parse_scale, captions)
        self.noted = {stems(without_scale(note), _NOT_A_SUBJECT): parse_scale(note) for note in notes}
        stated.append(self.noted.pop(frozenset(), NO_SCALE))
        self.is_firm = any(scale is not NO_SCALE for scale in stated)  # and not only over some columns
        stated += [
            header.scale
            for header in first.headers
            if not header.measure and (header.scale.currency or not header.series)
        ]
        self.stated = next((scale for scale in stated if scale is not NO_SCALE), NO_SCALE)
        self.is_firm |= len({header.series for header in first.headers if header.scale == self.stated}) == 1
        self.is_firm &= self.stated is not NO_SCALE
        self.table = self.stated
        if self.stated is NO_SCALE and _shows_money(rows):
            self.table = standing
        elif self.stated is NO_SCALE:
            # A count of stores or aircraft is not in the millions that dollars are in.
            self.table = standing._replace(amounts=None, currency=None) if standing.shares else NO_SCALE
        if named := next(filter(None, map(currency_alone, (*first.corner, *captions[1:]))), None):
            self.table = self.table._replace(currency=named)
        self.table_measure = _corner_measure(first.corner)
        if self.stated.shares and not self.stated.amounts:
            self.table_measure = "shares"
        self.shares_column = any(header.measure == "shares" for header in first.headers)
        firsts = [number for row in rows if (number := parse_number(row.boxes[0].text))]
        self.finely_printed = 2 * sum(number.decimals > 1 for number in firsts) > len(firsts)
        self.currency = self.table.currency or currency
        self.all_money = STATEMENT.match(captions[0]) is not None
        self.money_series: set[str] = set()
        self.plain: set[tuple[int, int]] = set()  # each column and number of decimals that amounts have had
        self.money_columns: set[int] = set()
        self.percent_columns: dict[int, int] = {}  # the decimals that its percentages have
        self.runs = PercentRuns()
        self.operating = set() if self.all_money else operating_rows(rows)
        self.corner = first.corner

    def of_row(self, row: Row) -> list[Figure]:
        if row.corner is not self.corner:
            self.corner = row.corner
            self.table_measure = _corner_measure(row.corner)
            self.table = next(
                (scale for scale in map(parse_scale, row.corner) if scale is not NO_SCALE), self.table
            )
        measure, outer = row.label.measure, NO_SCALE
        for heading in reversed(row.headings):
            measure = measure or heading.measure
            outer = heading.scale if outer is NO_SCALE else outer
        measure = measure or self.table_measure
        if measure == "amount" or (measure == "shares" and self.shares_column):
            measure = None
        is_firm = self.is_firm or outer is not NO_SCALE
        own, outer = row.label.scale, self.table if outer is NO_SCALE else outer
        if self.noted and own is NO_SCALE:
            own = self._noted(row.label.text)
        money_columns, percent_columns = self.money_columns, self.percent_columns
        in_run = self.runs.covered(row)
        row_percent = None  # the decimals of the row's first figure, if that is a percentage
        figures: list[Figure] = []
        for box in row.boxes:
            number, column = parse_number(box.text), box.column
            header = row.headers[column]
            if number is None or header.reference:
                continue
            value, unit, own_scale, money, decimals = number
            nearest = own if own is not NO_SCALE else outer if header.scale is NO_SCALE else header.scale
            is_its_own = own is not NO_SCALE or header.scale not in (NO_SCALE, self.stated)
            if self.noted and (noted := self._noted(header.series)) is not NO_SCALE:
                nearest, is_its_own = noted, True
            named = header.currency or nearest.currency
            if money:
                self.currency = _signed(str(unit), box.text, named or self.table.currency)
                money_columns.add(column)
                self.money_series.add(header.series)
                percent_columns.pop(column, None)
            elif unit:
                if unit == "percent":
                    row_percent = row_percent if figures else decimals
                    if column not in money_columns and (column, decimals) not in self.plain:
                        percent_columns[column] = decimals
                is_price = unit in ("cents", "pence") and "per share" in (measure, header.measure)
                figures.append((box, number, 1.0, f"{unit}/share" if is_price else unit, NO_SCALE, True))
                continue
            elif named and column not in money_columns:
                self.currency = named
            in_money = named or self.all_money or header.series in self.money_series
            currency = self.currency if in_money else None
            stated = is_firm or is_its_own or bool(own_scale)
            if column in in_run and not header.measure:
                kind: str | None = "percent"
            elif measure or header.measure:
                kind = _plausible(header.measure or measure, number, header, row)
            elif (
                not money
                and (decimals == row_percent or decimals == percent_columns.get(column))
                and abs(value) < 1000
            ):
                kind = "percent"
            else:
                kind = None
            if kind is None and not (money or own_scale or own.currency) and row.number in self.operating:
                figures.append((box, number, own.amounts, None, own, True))
            elif kind is None and value >= 1e6 and not money and self._dwarfs_money(value, nearest):
                figures.append((box, number, None, None, nearest, stated))
            elif kind is None and decimals < 2:
                if not money_columns:
                    self.plain.add((column, decimals))
                figures.append((box, number, own_scale or nearest.amounts, currency, nearest, stated))
            else:
                figures.append(
                    (
                        box,
                        number,
                        *self._unusual(kind, number, nearest, currency, header, row),
                        nearest,
                        stated,
                    )
                )
        return figures

    def _noted(self, label: str) -> Scale:
        """The scale that a footnote states for a row or column: "Square feet are in thousands"."""
        return next((scale for subject, scale in self.noted.items() if subject <= stems(label)), NO_SCALE)

    def _dwarfs_money(self, value: float, scale: Scale) -> bool:
        """Whether a figure can only be a whole count, such as of passengers, among amounts in millions."""
        return value * (scale.amounts or 0) > 2e10 and 0 < 50 * self.largest_money < value

    @cached_property
    def largest_money(self) -> float:
        numbers = (parse_number(box.text) for row in self.rows for box in row.boxes)
        return max((abs(number.value) for number in numbers if number and number.money), default=0)

    def _unusual(
        self,
        measure: str | None,
        number: Number,
        nearest: Scale,
        currency: str | None,
        header: Header,
        row: Row,
    ) -> tuple[float | None, str | None]:
        """The scale and unit of a figure that may not be a plain amount."""
        if number.scale:
            return number.scale, "shares" if measure == "shares" else currency
        if measure is None:
            # Amounts in thousands are not printed to the cent: this is a price, a rate or a ratio.
            to_the_cent = nearest.amounts in (1e3, 1e6) and abs(number.value) < 1000
            usual_here = self.finely_printed and nearest.amounts == 1e6 and self.stated is not NO_SCALE
            return None if to_the_cent and not usual_here else nearest.amounts, currency
        if measure in ("cents", "pence") and row.label.measure == "per share":
            return 1.0, f"{measure}/share"
        if measure == "shares":
            scale = nearest.shares
            # Whole counts are often printed under "in thousands, except per share data".
            most = MOST_SHARES / 15 if scale == nearest.amounts == 1e3 else MOST_SHARES
            return (scale if not scale or abs(number.value) * scale < most else None), "shares"
        if measure == "per share":
            return 1.0, f"{self.currency or DOLLAR}/share"
        if measure in ("count", "per item"):
            own = row.label.scale.amounts or (header.scale.amounts if header.measure else None)
            if measure == "count" or number.money:
                return own or 1.0, "count" if measure == "count" else self.currency
            notes = filter(None, (text.partition(" in ")[2] for text in (header.series, row.label.text)))
            return own or 1.0, next(filter(None, map(currency_named, notes)), header.currency)  # "in euros"
        return 1.0, measure


def _signed(code: str, text: str, named: str | None) -> str:
    """The currency of a figure with a sign. A bare `$` or `¥` is the `named` one's, if that is written so."""
    sign = DOLLAR if code == "USD" and "U" not in text else "¥" if code == "JPY" and "J" not in text else None
    if sign and named and is_written_with(named, sign):
        return named
    return DOLLAR if sign == DOLLAR else code


def _plausible(measure: str | None, number: Number, header: Header, row: Row) -> str | None:
    """What the labels say that a figure is, unless the way that it is printed rules that out."""
    size = abs(number.value)
    if measure == "amount":
        return "per share" if row.label.measure == "per share" and number.decimals > 1 else None
    if measure == "shares" and number.decimals > 1 and (number.money or row.label.measure == "per share"):
        return "per share"
    if measure == "per share" and number.decimals < 2 and size:
        doubtful = size >= 1000 or not (header.measure or row.label.measure)
        if doubtful and not number.money and BASIC_OR_DILUTED.fullmatch(row.label.text):
            return "shares"
        return None if doubtful else measure
    if (
        measure == "shares"
        and number.decimals > 1
        and size < 100
        and not (row.label.measure or header.measure)
    ):
        return "per share"  # under "Class A shares", a fund gives its figures for one of them
    if number.money and measure in ("shares", "percent", "count", "ratio"):
        return None
    return None if measure == "percent" and size >= 1000 and not header.measure else measure


def _corner_measure(corner: Sequence[str]) -> str | None:
    for text in corner:
        measure = parse_measure(text)
        if measure in ("percent", "shares"):
            return measure
        if UNIT_WORD.fullmatch(text) or parse_scale(text).amounts:
            break
    return None


def _shows_money(rows: Sequence[Row]) -> bool:
    return any((number := parse_number(box.text)) and number.money for row in rows for box in row.boxes)
