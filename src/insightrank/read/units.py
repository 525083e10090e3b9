"""The scale and unit of each figure in a table. The statement nearest to the figure wins."""

from collections.abc import Sequence

from insightrank.read.headers import Header
from insightrank.read.numbers import Number, parse_number
from insightrank.read.rows import Row
from insightrank.read.scales import NO_SCALE, Scale, parse_measure, parse_scale

_MOST_SHARES = 5e10  # more than any filer has issued


class Units:
    """Feed it a table's rows and cells in order: a `$` or `%` on the first figures also covers later ones."""

    def __init__(self, rows: Sequence[Row], captions: Sequence[str], standing: Scale) -> None:
        first = rows[0]
        stated = [*map(parse_scale, first.corner), *(heading.scale for heading in first.headings)]
        stated += map(parse_scale, captions)
        stated += [header.scale for header in first.headers if not header.measure and (header.scale.currency or not header.series)]
        self.stated = next((scale for scale in stated if scale is not NO_SCALE), NO_SCALE)
        self.table = self.stated
        if self.stated is NO_SCALE and _shows_money(rows):
            self.table = standing
        elif self.stated is NO_SCALE:  # a count of stores or aircraft is not in the millions that dollars are in
            self.table = standing._replace(amounts=None, currency=None) if standing.shares else NO_SCALE
        self.table_measure = next(
            (measure for text in first.corner if (measure := parse_measure(text)) in ("percent", "shares")), None
        )
        if self.stated.shares and not self.stated.amounts:
            self.table_measure = "shares"
        self.shares_column = any(header.measure == "shares" for header in first.headers)
        firsts = [number for row in rows if (number := parse_number(row.boxes[0].text))]
        self.finely_printed = 2 * sum(number.decimals > 1 for number in firsts) > len(firsts)
        self.currency = self.table.currency
        self.money_columns: set[int] = set()
        self.percent_columns: dict[int, int] = {}  # the decimals that its percentages have
        self.corner = first.corner
        self.start_row(first)

    def start_row(self, row: Row) -> None:
        if row.corner is not self.corner:
            self.corner = row.corner
            self.table = next((scale for scale in map(parse_scale, row.corner) if scale is not NO_SCALE), self.table)
        self.row_scale = row.label.scale
        self.own_measure = measure = row.label.measure
        self.heading_scale = NO_SCALE
        for heading in reversed(row.headings):
            measure = measure or heading.measure
            if self.heading_scale is NO_SCALE:
                self.heading_scale = heading.scale
        self.measure = measure or self.table_measure
        if self.measure == "amount" or (self.measure == "shares" and self.shares_column):
            self.measure = None
        self.row_percent: int | None = None

    def of_cell(self, number: Number, header: Header, column: int) -> tuple[float | None, str | None]:
        if number.money:
            self.currency = self.table.currency if number.unit == "USD" and self.table.currency else number.unit
            self.money_columns.add(column)
            self.percent_columns.pop(column, None)
        elif number.unit:
            if number.unit == "percent":
                if column not in self.money_columns:
                    self.percent_columns[column] = number.decimals
                if self.row_percent is None:
                    self.row_percent = number.decimals
            return 1.0, number.unit
        measure = self._measure(number, header, column)
        self.row_percent = self.row_percent if self.row_percent is not None else -1
        nearest = next((scale for scale in (self.row_scale, header.scale, self.heading_scale) if scale is not NO_SCALE), self.table)
        currency = self.currency if column in self.money_columns or nearest.currency else None
        if number.scale:
            return number.scale, "shares" if measure == "shares" else currency
        if measure is None:
            if number.decimals > 1 and nearest.amounts in (1e3, 1e6) and abs(number.value) < 1000:
                # Amounts in thousands are not printed to the cent: this is a price, a rate or a ratio.
                if not (self.finely_printed and nearest.amounts == 1e6 and self.stated is not NO_SCALE):
                    return None, currency
            return nearest.amounts, currency or nearest.currency
        if measure == "shares":
            scale = nearest.shares
            return (scale if not scale or abs(number.value) * scale < _MOST_SHARES else None), "shares"
        if measure == "per share":
            return 1.0, f"{self.currency or 'USD'}/share"
        if measure in ("count", "per item"):
            own = self.row_scale.amounts or (header.scale.amounts if header.measure else None)
            return own or 1.0, "count" if measure == "count" else self.currency if number.money else None
        return 1.0, measure

    def _measure(self, number: Number, header: Header, column: int) -> str | None:
        """What the labels say that a figure is, unless the way that it is printed rules that out."""
        measure = header.measure or self.measure
        size = abs(number.value)
        if measure is None:
            in_percent = number.decimals in (self.percent_columns.get(column), self.row_percent)
            return "percent" if in_percent and size < 1000 and not number.money else None
        if measure == "amount":
            return None
        if measure == "shares" and number.decimals > 1 and (number.money or self.own_measure == "per share"):
            return "per share"
        if measure == "per share" and number.decimals < 2 and size:
            doubtful = size >= 100 or not (header.measure or self.own_measure)
            return None if doubtful else measure
        if number.money and measure in ("shares", "percent", "count", "ratio"):
            return None
        return None if measure == "percent" and size >= 1000 and not header.measure else measure


def _shows_money(rows: Sequence[Row]) -> bool:
    return any((number := parse_number(box.text)) and number.money for row in rows for box in row.boxes)
