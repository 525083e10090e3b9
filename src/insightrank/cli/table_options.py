"""Options that override what is inferred about a spreadsheet."""

from typing import Annotated, Literal

import typer

from insightrank.read.options import TableOptions


def _columns(flag: str, help: str) -> typer.models.OptionInfo:
    return typer.Option(flag, metavar="COLUMN", help=f"{help} Repeat for several.")


Dimensions = Annotated[list[str] | None, _columns("--dimension", "Group records by only these columns.")]
Measures = Annotated[list[str] | None, _columns("--measure", "Measure only these columns of records.")]
Sums = Annotated[list[str] | None, _columns("--sum", "Measure this column by its sum.")]
Averages = Annotated[list[str] | None, _columns("--average", "Measure this column by its average.")]
Ignore = Annotated[list[str] | None, _columns("--ignore", "Leave this column of records out.")]
Time = Annotated[
    str | None, typer.Option("--time", metavar="COLUMN", help="The column of dates or years, or 'none'.")
]
Grain = Annotated[
    Literal["day", "week", "month", "quarter", "year"] | None,
    typer.Option("--grain", help="What dates roll up to."),
]
Layout = Annotated[
    Literal["summary", "records"] | None,
    typer.Option("--layout", help="Read a spreadsheet as a summary table or as records."),
]
Decimal = Annotated[
    Literal["point", "comma"] | None, typer.Option("--decimal", help="A spreadsheet's decimal sign.")
]
DateOrder = Annotated[
    Literal["dmy", "mdy"] | None, typer.Option("--date-order", help="How to read a date such as 01/02/2024.")
]
Encoding = Annotated[str, typer.Option("--encoding", help="The encoding of CSV and TSV files.")]


def table_options(**given: object) -> TableOptions:
    """The options that a command was given, under the names of `TableOptions`' fields."""
    return TableOptions(**{name: value for name, value in given.items() if value is not None})  # type: ignore[arg-type]
