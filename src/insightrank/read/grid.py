"""A table as it is laid out: text and spans, with no meaning attached."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, Self


class Box(NamedTuple):
    """A non-empty cell of the layout, which starts at 0-based `column` of its row."""

    column: int
    text: str
    column_span: int = 1
    row_span: int = 1
    indent: float = 0.0
    bold: bool = False


# A box from a tuple of all its fields, at half the cost of `Box(...)`: a filing has thousands.
new_box: Callable[[tuple[int, str, int, int, float, bool]], Box] = partial(tuple.__new__, Box)


@dataclass(slots=True)
class Grid:
    """Rows of boxes. A cell's `row` and `column` are its box's place here, header rows included."""

    rows: list[list[Box]]
    title: str = ""
    header_rows: int | None = None  # None until a reader has decided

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

    def text(self) -> list[list[str]]:
        """A rectangle of strings, with a box's text repeated over all that it spans."""
        width = self.width
        dense = [[""] * width for _ in self.rows]
        for top, row in enumerate(self.rows):
            for box in row:
                for line in dense[top : top + box.row_span]:
                    line[box.column : box.column + box.column_span] = [box.text] * box.column_span
        return dense
