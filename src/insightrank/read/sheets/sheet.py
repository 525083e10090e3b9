"""A sheet as it was saved, and the tables found in it."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from insightrank.parse.numbers import Decimal
from insightrank.parse.periods import parse_period

Place = tuple[int, int]  # row and column of the sheet, from 0


class Style(NamedTuple):
    indent: float = 0.0
    bold: bool = False
    row_span: int = 1
    column_span: int = 1


@dataclass(slots=True)
class Sheet:
    """A rectangle of text. An empty cell is "", never null."""

    name: str
    columns: list[pa.ChunkedArray]
    styles: dict[Place, Style] = field(default_factory=dict)
    decimal: Decimal | None = "point"  # how to read "1,234" when no other figure tells; None if nothing does


@dataclass(slots=True)
class Block:
    """One table of a sheet, without its empty rows and columns."""

    sheet: Sheet
    above: list[str]  # the lines over the header: a title, a scale, and after "# " an export's details
    header: list[list[str]]
    body: list[pa.ChunkedArray]  # trimmed text, or a data frame's own types
    below: list[str]  # notes
    rows: NDArray[np.int64]  # where in the sheet each row is, header rows first
    places: list[int]  # and each column

    def keep(self, rows: NDArray[np.bool_]) -> Block:
        """The block with only these `rows` of its body."""
        header = np.ones(len(self.header), dtype=bool)
        body = [column.filter(rows) for column in self.body]
        return replace(self, body=body, rows=self.rows[np.concatenate([header, rows])])

    @property
    def height(self) -> int:
        return len(self.body[0])

    @property
    def captions(self) -> tuple[str, ...]:
        """The lines around it, nearest first. A date in a comment or a note is not that of its figures."""
        asides = [line for line in self.above if line.startswith("#")] + self.below
        dated = {line for line in asides if parse_period(line)[0].month}
        return tuple(line for line in (*reversed(self.above), *self.below) if line not in dated)

    @property
    def title(self) -> str:
        return " ".join(line for line in self.above if not line.startswith("#"))
