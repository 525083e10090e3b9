"""What a filing is made of, before it has a format: headings, paragraphs and tables."""

from collections.abc import Sequence
from datetime import date
from typing import Literal, NamedTuple

from sample.filings.books import Books, Period

Kind = Literal["money", "per share", "shares", "percent"]


class Line(NamedTuple):
    """A row to print. Without an account it is a heading over the rows that follow."""

    label: str
    account: str = ""
    concept: str = ""  # its us-gaap tag
    indent: int = 0
    total: bool = False
    sign: int = 1  # -1 prints a payment or a cost in parentheses


class Figure(NamedTuple):
    value: float | None  # as printed; None is "not meaningful"
    kind: Kind
    period: Period | None = None  # None for one worked out from others

    @property
    def digits(self) -> str:
        if not self.value:
            return "NM" if self.value is None else "—"
        decimals = {"per share": 2, "percent": 1}.get(self.kind, 0)
        return f"{abs(self.value):,.{decimals}f}"

    @property
    def negative(self) -> bool:
        return (self.value or 0) < 0


class Table(NamedTuple):
    units: str
    header: list[list[tuple[str, int]]]  # text, and the number of figure columns under it
    rows: list[tuple[Line, list[Figure]]]

    def shows_dollar(self, row: int, figure: Figure) -> bool:
        """Filers put the sign on the first and last amounts of a column, and on amounts per share."""
        amounts = [n for n, (_, figures) in enumerate(self.rows) if figures and figures[0].kind == "money"]
        return figure.kind == "per share" or (figure.kind == "money" and row in (amounts[0], amounts[-1]))


class Heading(NamedTuple):
    text: str
    centred: bool = False


Block = Heading | Table | str

LENGTHS = {1: "Three Months Ended", 3: "Nine Months Ended", 4: "Year Ended"}


def long_date(day: date) -> str:
    return f"{day:%B} {day.day}, {day.year}"


def kind_of(account: str) -> Kind:
    return "per share" if account.endswith("_eps") else "shares" if account.endswith("_shares") else "money"


def tabulate(books: Books, lines: Sequence[Line], periods: Sequence[Period], change: bool = False) -> Table:
    """The lines that are not nil, over the periods; `change` adds the difference between the first two."""
    rows: list[tuple[Line, list[Figure]]] = []
    for line in lines:
        kind = kind_of(line.account)
        values = [line.sign * books.value(line.account, period) for period in periods]
        figures = [Figure(value, kind, period) for value, period in zip(values, periods, strict=True)]
        if change:
            now, before = values[:2]
            percent = round(100 * (now / before - 1), 1) if now * before > 0 else None
            figures += [Figure(round(now - before, 2), kind), Figure(percent, "percent")]
        if not line.account or any(values):
            rows.append((line, figures if line.account else []))
    units = "in thousands" if books.company.scale == 1_000 else "in millions"
    if any(kind_of(line.account) == "per share" for line in lines):
        units += ", except per share amounts"
    header = _header(books, periods)
    if change:
        header = [[*header[0], ("Change", 2)], [*header[1], ("$", 1), ("%", 1)]]
    return Table(f"({units})", header, rows)


def _header(books: Books, periods: Sequence[Period]) -> list[list[tuple[str, int]]]:
    ends = [books.end(period) for period in periods]
    over = [
        f"{LENGTHS.get(period.quarters, '')} {end:%B} {end.day},".strip()
        for period, end in zip(periods, ends, strict=True)
    ]
    return [[(text, over.count(text)) for text in dict.fromkeys(over)], [(str(end.year), 1) for end in ends]]
