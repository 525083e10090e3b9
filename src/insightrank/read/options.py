"""What a user can say about a spreadsheet in place of what would be inferred."""

import codecs
from dataclasses import dataclass
from typing import Literal, get_args

from insightrank.errors import InputError
from insightrank.parse.dates import DateOrder, Grain
from insightrank.parse.numbers import Decimal

Layout = Literal["summary", "records"]

NO_TIME = "none"
DELIMITERS = "\t;|,"  # the rarer in text first, since it wins a tie


@dataclass(frozen=True, slots=True)
class TableOptions:
    """Each field left at its default is inferred. Column names match in any letter case."""

    dimensions: tuple[str, ...] = ()  # the only columns to group by
    time: str | None = None  # the column of dates or years, or NO_TIME
    measures: tuple[str, ...] = ()  # with `sums` and `averages`, the only columns to measure
    sums: tuple[str, ...] = ()
    averages: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    grain: Grain | None = None  # what dates roll up to
    layout: Layout | None = None
    decimal: Decimal | None = None
    date_order: DateOrder | None = None
    encoding: str = "utf-8"

    def __post_init__(self) -> None:
        for name in ("dimensions", "measures", "sums", "averages", "ignore"):
            value = getattr(self, name)
            object.__setattr__(self, name, (value,) if isinstance(value, str) else tuple(map(str, value)))
        choices = {"grain": Grain, "layout": Layout, "decimal": Decimal, "date_order": DateOrder}
        for name, choice in choices.items():
            if getattr(self, name) not in (None, *get_args(choice)):
                raise InputError(f"{name} must be one of {', '.join(get_args(choice))}")
        try:
            codecs.lookup(self.encoding)
        except LookupError:
            raise InputError(f"unknown encoding {self.encoding!r}; try cp1252 or utf-16") from None

    @property
    def columns(self) -> tuple[str, ...]:
        """The columns that are given a role."""
        time = (self.time,) if self.time and self.time != NO_TIME else ()
        return (*self.dimensions, *time, *self.measures, *self.sums, *self.averages)
