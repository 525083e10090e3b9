"""A table as triples need it: a title, one header for each column, and rows of text."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

from insightrank.read.sheets.limits import MAX_GRID_CELLS, check_size

CONTEXT = "[TABLECONTEXT]"  # the implicit subject: whatever the table, or its row, is about
TITLE = "[TITLE]"


@dataclass(slots=True)
class Table:
    header: list[str]  # as written; a blank one is "Column 3"
    rows: list[list[str]]  # each as long as the header
    title: str = ""
    origin: dict[str, Any] = field(default_factory=dict)  # `document` and `table`, copied to its entries
    names: list[str] = field(init=False)  # how an ontology addresses the columns; no two are equal

    def __post_init__(self) -> None:
        self.names = unique_names(self.header)

    @classmethod
    def from_text(cls, header: Sequence[str], rows: Iterable[Sequence[str]], title: str = "") -> Self:
        """Trim the text, name blank headers and pad short rows."""
        trimmed = [[text.strip() for text in row] for row in rows]
        width = max([len(header), *map(len, trimmed)])
        check_size(len(trimmed), width, MAX_GRID_CELLS)
        for row in trimmed:
            row += [""] * (width - len(row))
        padded = [*header, *[""] * (width - len(header))]
        return cls(
            [text.strip() or f"Column {n}" for n, text in enumerate(padded, 1)], trimmed, title.strip()
        )


def unique_names(header: Sequence[str]) -> list[str]:
    """The headers on one line each. A repeat becomes `Name (2)`, or the next number that is free."""
    names = [" ".join(text.split()) for text in header]
    written, seen = set(names), Counter([CONTEXT, TITLE])
    for column, name in enumerate(names):
        seen[name] += 1
        if seen[name] > 1:
            while f"{name} ({seen[name]})" in written:
                seen[name] += 1
            names[column] = f"{name} ({seen[name]})"
    return names
