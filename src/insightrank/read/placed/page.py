"""Text by its place on a page. Lengths are in points, and `y` grows down the page."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

# In sizes of type:
SPACE = 0.68  # the widest gap inside a phrase, just over a typewriter's space
INTERLEAVED = 0.85  # lines this close are of cells that are centred on one row
BLANK_LINE = 2.2  # the least that leaves an empty line
LINE_DROP = 1.45  # the most between two lines of one cell

Margins = tuple[float, float]  # left and right


class Word(NamedTuple):
    left: float
    right: float
    text: str
    place: int = -1  # of its first character in the order that the file draws them; -1 if that is unknown
    is_apart: bool | None = None  # no space is drawn before it, in a file that draws its spaces; else None


class Piece(NamedTuple):
    """Words on one baseline with only spaces between them."""

    left: float
    right: float
    y: float
    size: float
    bold: bool
    text: str
    words: Sequence[Word]

    @classmethod
    def of(cls, words: Sequence[Word], y: float, size: float, bold: bool = False) -> Piece:
        return cls(words[0].left, words[-1].right, y, size, bold, " ".join([w.text for w in words]), words)

    def part(self, start: int, end: int | None = None) -> Piece:
        return Piece.of(self.words[start:end], self.y, self.size, self.bold)

    def runs_into(self, other: Piece) -> bool:
        """Whether the file draws the other straight after this, as it does the lines of one cell."""
        last = self.words[-1]
        return last.place >= 0 and 0 <= other.words[0].place - last.place - len(last.text) < 4

    @property
    def middle(self) -> float:
        return (self.left + self.right) / 2


class Rule(NamedTuple):
    """A level line."""

    y: float
    left: float
    right: float


class Page(NamedTuple):
    number: int | None  # from 1
    pieces: list[Piece]
    rules: list[Rule]
    edges: list[float]  # where the file says that a table starts or ends: just below these heights


@dataclass(slots=True)
class Line:
    pieces: list[Piece]  # from the left
    y: float
    size: float
    page: int | None = None
    drop: float = 0.0  # how far it is below the line before, in sizes of type
    rules: list[Rule] = field(default_factory=list)  # between it and the next line
    figures: Sequence[Piece] = ()  # those of its pieces that make it a row of a table
    opens_page: bool = False  # or a column of text, so that `drop` says nothing
    opens_block: bool = False  # the file says that a table starts or ends just above it
    margins: Margins = (0.0, 0.0)  # of its column of text
    page_head: tuple[str, ...] = ()  # the running heads that were taken off its page

    @property
    def left(self) -> float:
        return self.pieces[0].left

    @property
    def right(self) -> float:
        return self.pieces[-1].right

    @property
    def text(self) -> str:
        return " ".join([piece.text for piece in self.pieces])

    @property
    def bold(self) -> bool:
        return self.pieces[0].bold and self.pieces[-1].bold
