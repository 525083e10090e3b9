"""The scale and unit of each figure in a table. The statement nearest to the figure wins."""

from collections.abc import Sequence

from insightrank.read.headers import Header
from insightrank.read.numbers import Number, parse_number
from insightrank.read.rows import Row
from insightrank.read.scales import NO_SCALE, Scale, parse_measure, parse_scale


class Units:
    def __init__(self, rows: Sequence[Row], captions: Sequence[str], standing: Scale) -> None:
        first = rows[0]
        stated = [parse_scale(first.stub), *(heading.scale for heading in first.headings)]
        stated += [header.scale for header in first.headers if not header.measure and not header.series]
        stated += map(parse_scale, captions)
        self.table = next((scale for scale in stated if scale != NO_SCALE), standing)
        self.table_measure = "percent" if parse_measure(first.stub) == "percent" else None
        self.currency = self.table.currency
        self.money_columns: set[int] = set()
        self.percent_columns: set[int] = set()
        self.row = first
        self.row_scale = self.heading_scale = NO_SCALE
        self.measure: str | None = None
        self.own_measure: str | None = None

    def start_row(self, row: Row) -> None:
        self.row_scale = row.label.scale
        self.measure = self.own_measure = row.label.measure
        self.heading_scale = NO_SCALE
        for heading in reversed(row.headings):
            self.measure = self.measure or heading.measure
            if self.heading_scale == NO_SCALE:
                self.heading_scale = heading.scale
        if self.measure is None and self.table_measure:
            self.measure = self.table_measure
        last = parse_number(row.boxes[-1].text)
        self.row = row

    def of_cell(self, number: Number, header: Header, column: int) -> tuple[float | None, str | None]:
        if number.money:
            self.currency = self.table.currency if number.unit == "USD" and self.table.currency else number.unit
            self.money_columns.add(column)
            self.percent_columns.discard(column)
        elif number.unit:
            if number.unit == "percent" and column not in self.money_columns:
                self.percent_columns.add(column)
            return 1.0, number.unit
        measure = header.measure or self.measure
        if header.measure == "shares" and self.own_measure == "per share":
            measure = "per share"
        if measure == "per share" and not number.decimals and abs(number.value) >= 1000:
            measure = None
        if number.money and measure in ("shares", "percent", "count", "ratio"):
            measure = "per share" if measure == "shares" and number.decimals == 2 else None
        if measure is None and column in self.percent_columns and abs(number.value) < 1000:
            measure = "percent"
        if measure == "percent" and not header.measure and abs(number.value) >= 1000:
            measure = None
        own = self.row_scale if self.row_scale != NO_SCALE else self.heading_scale
        if self.row_scale == NO_SCALE and header.scale != NO_SCALE:
            own = header.scale
        stated = own if own != NO_SCALE else self.table
        if measure is None:
            currency = self.currency if column in self.money_columns or stated.currency else None
            return number.scale or stated.amounts, currency or stated.currency
        if measure == "shares":
            return number.scale or stated.shares, "shares"
        if measure == "per share":
            return 1.0, f"{self.currency or 'USD'}/share"
        if measure == "count":
            return number.scale or self.row_scale.amounts or 1.0, "count"
        if measure == "per item":
            return number.scale or self.row_scale.amounts or 1.0, self.currency if number.money else None
        return 1.0, measure
