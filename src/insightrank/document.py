"""What every reader returns, and every later step takes."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import partial
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Self

import pyarrow as pa

if TYPE_CHECKING:
    from insightrank.read.records.table import Records

Kind = Literal["filing", "game", "report", "spreadsheet"]
EPOCH = date(1970, 1, 1)
TABLES = pa.schema(
    [
        ("table", pa.int32()),  # 0-based, in document order
        ("title", pa.string()),  # a caption or heading, never a sentence of the running text; "" if none
        ("section", pa.string()),  # "Item 7. Management's Discussion ...", "Note 4. Debt", a sheet's name
        ("paragraph", pa.int32()),  # how many paragraphs come before it
        ("statement", pa.string()),  # "income", "balance", "cash" or "equity", if it is a financial statement
        ("scope", pa.string()),  # what its title adds to a row's name; "" for the filer's own statements
    ]
)

# One row for each numeric cell, ordered by table, row and column.
CELLS = pa.schema(
    [
        ("table", pa.int32()),
        ("row", pa.int32()),
        ("column", pa.int32()),
        ("row_label", pa.string()),  # the row's own, without footnote marks; "" for a bare total
        ("row_path", pa.list_(pa.string())),  # the headings above the row, ending with its own label
        ("column_label", pa.string()),  # the column's whole header, joined with spaces
        ("column_path", pa.list_(pa.string())),  # the same, top row first
        ("series", pa.string()),  # the header without period, scale and basis: "Cloud", "% Change" or ""
        ("text", pa.string()),  # as printed
        ("value", pa.float64()),  # signed and scaled; 12.5% is 12.5
        ("scale", pa.float64()),  # 1, 1e3, 1e6 ...; null when unknown, and `value` is then as printed
        ("unit", pa.string()),  # "USD", "EUR", "USD/share", "shares", "percent" ...; null when unknown
        ("basis", pa.string()),  # "restated", "previously reported", "adjustment", "pro forma" ... or null
        ("period_end", pa.date32()),
        ("period_months", pa.int32()),  # null for a balance, which has a date alone
        ("period_label", pa.string()),  # as the writer names it: "fiscal 2023"; also when the date is unknown
        ("derived", pa.bool_()),  # a change or share that the table works out from its other cells
        ("total", pa.bool_()),  # in a total or subtotal row or column
        ("indent", pa.int32()),  # the row's depth, from 0
        ("bold", pa.bool_()),
        ("concept", pa.string()),  # its XBRL tag's, or that of the tagged figure that it is a copy of
        ("page", pa.int32()),  # of a PDF, counted from 1; null in other formats
        # The rest serve the later steps, and `insightrank tables` leaves them out.
        ("period_form", pa.string()),  # what the label names: a "day", "month", "year", "fiscal year" ...
        ("period_year", pa.int32()),  # the year in the label
        ("period_order", pa.int32()),  # days since 1970 of its end, or of a stand-in that puts it in order
        ("total_row", pa.bool_()),
        ("total_column", pa.bool_()),
        ("line", pa.string()),  # one of `finance.lines.LINES`, or null
        ("part", pa.bool_()),  # its tag says that it is of a segment or a class, and not of the whole filer
        ("owner", pa.string()),  # that segment or subsidiary
        ("negated", pa.bool_()),  # printed with the opposite sign to its label's, as a deduction
        ("doubtful", pa.bool_()),  # it contradicts the rest of the document, so no insight uses it
    ]
)
LISTED_FIELDS = CELLS.names[: CELLS.get_field_index("period_form")]
PARAGRAPHS = pa.schema(
    [
        ("paragraph", pa.int32()),  # 0-based, in document order
        ("section", pa.string()),
        ("text", pa.string()),
        ("heading", pa.string()),  # all of it if it is a heading, or the heading that it opens with; or null
        ("page", pa.int32()),  # of a PDF, where it starts
    ]
)


class Tag(NamedTuple):
    """What inline XBRL states of a figure."""

    concept: str  # "us-gaap:Revenues"
    end: date
    months: int | None  # None for a date alone
    is_part: bool  # it is of a segment, a class of shares or another member, and not of the whole filer
    owner: str | None  # the segment or subsidiary, in the words of its member's name
    unit: str | None  # "USD", "USD/share", "shares" or "pure"; None for any other
    scale: float
    is_negative: bool  # in the concept's own sense, whatever sign is printed


class Box(NamedTuple):
    """A non-empty cell of the layout, which starts at 0-based `column` of its row."""

    column: int
    text: str
    column_span: int = 1
    row_span: int = 1
    indent: float = 0.0
    bold: bool = False
    tag: Tag | None = None


# A box from a tuple of all its fields, at half the cost of `Box(...)`: a filing has thousands.
new_box: Callable[[tuple[int, str, int, int, float, bool, Tag | None]], Box] = partial(tuple.__new__, Box)


@dataclass(slots=True)
class Grid:
    """Rows of boxes. A cell's `row` and `column` are its box's place here, header rows included."""

    rows: list[list[Box]]
    title: str = ""
    header_rows: int | None = None  # None until a reader has decided
    pages: list[int | None] = field(default_factory=list)  # of each row, where the file has pages
    page_head: tuple[str, ...] = ()  # the running heads of its first page

    @classmethod
    def from_text(
        cls, rows: Iterable[Sequence[str]], title: str = "", header_rows: int | None = None
    ) -> Self:
        """A grid without spans."""
        boxes = [[Box(column, text) for column, text in enumerate(row) if text] for row in rows]
        return cls(boxes, title, header_rows)

    @property
    def width(self) -> int:
        return max((row[-1].column + row[-1].column_span for row in self.rows if row), default=0)

    def extend(self, other: Grid, start: int = 0, headings: Sequence[str] = ()) -> None:
        """Add `headings`, and then the other's rows from `start` on."""
        if self.pages and other.pages:
            self.pages += other.pages[:1] * len(headings) + other.pages[start:]
        else:
            self.pages = []
        self.rows += [[Box(0, heading, bold=True)] for heading in headings] + other.rows[start:]

    def text(self) -> list[list[str]]:
        """A rectangle of strings, with a box's text repeated over all that it spans."""
        width = self.width
        dense = [[""] * width for _ in self.rows]
        for top, row in enumerate(self.rows):
            for box in row:
                for line in dense[top : top + box.row_span]:
                    line[box.column : box.column + box.column_span] = [box.text] * box.column_span
        return dense


@dataclass(slots=True)
class Document:
    """One filing, game, report or spreadsheet."""

    name: str  # the path as given; one of a file's several documents adds "#" and its place
    kind: Kind
    tables: pa.Table  # TABLES
    cells: pa.Table  # CELLS
    paragraphs: pa.Table  # PARAGRAPHS
    company: str = ""  # who it is about: a filer's name, "Thunder at Hawks"
    cik: int | None = None
    form: str | None = None  # "10-K", "10-Q", "EX-99.1" ...
    period_end: date | None = None  # the report's own period; a game's day
    grids: list[Grid] = field(default_factory=list)  # by table number; the pipeline does not store them
    dropped: Counter[str] = field(default_factory=Counter)  # what the reader left out, by reason
    records: list[Records] = field(default_factory=list)  # a spreadsheet's tables of records
    notes: list[str] = field(default_factory=list)  # what the reader could not use


def from_records(records: Sequence[tuple[Any, ...]], schema: pa.Schema) -> pa.Table:
    """A table with a row for each tuple."""
    return pa.table(list(zip(*records, strict=True)) if records else [()] * len(schema), schema=schema)
