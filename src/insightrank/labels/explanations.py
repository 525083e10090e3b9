"""A document's own words on why a figure moved. Nothing here is written by the product."""

import re
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import pyarrow.compute as pc

from insightrank.document import Document
from insightrank.labels.linker.prose import Prose
from insightrank.text.causes import cause_in

MOST_FOLLOWING = 8  # sentences and bullets
MOST_DRIVERS = 12  # rows of a table of them
NEXT_ITEM = re.compile(
    r"[;]|, (?!which|(?:\w+ly )?(?:due|driven|reflect|result|as a result))|\boffset\b| and (?:an? |\$"
    r"|higher|lower)"
)
POINTER = re.compile(r"(?:\S+ ){0,10}(?:foregoing|aforementioned|above\b(?! [$\d]))|these (?:\w+ )?\w+$")


class Explanation(NamedTuple):
    text: str  # whole sentences or bullets
    cause: tuple[int, int]  # where the cause stands in it


class Passages:
    """A sentence and what goes on from it: "The increase was due to ...", bullets, a table of drivers."""

    def __init__(self, document: Document, prose: Prose) -> None:
        self.document, self.prose = document, prose
        self._tables = {
            own: table for table, own in reversed(list(enumerate(document.tables["paragraph"].to_pylist())))
        }

    def evidence(self, place: int) -> str:
        """The sentence; and where it ends in a colon, what it introduces."""
        prose = self.prose
        if not prose.texts[place].endswith(":"):
            return prose.texts[place]
        bullets = [own for own in self._following(place) if prose.is_bullet[own]]
        return (
            self._joined([place, *bullets])
            if bullets
            else f"{prose.texts[place]} {self._drivers(place)}".rstrip()
        )

    def paragraph(self, place: int) -> str:
        return self._joined(np.flatnonzero(self.prose.own == self.prose.own[place])[:MOST_FOLLOWING])

    def explanation(self, place: int, named_at: int) -> Explanation | None:
        """Why the item moved that the sentence names at character `named_at`, if its passage says."""
        prose = self.prose
        start, end = prose.causes.get(place, (0, 0))
        if start <= named_at < end:  # it is itself the cause of another change, and may have one of its own
            inner = cause_in(prose.lower[place], named_at)
            if inner is None or NEXT_ITEM.search(prose.lower[place], named_at, inner[0]):
                return None
            stop = NEXT_ITEM.search(prose.lower[place], inner[0])
            return Explanation(prose.texts[place], (inner[0], stop.start() if stop else inner[1]))
        # A bullet's neighbours are about other things.
        passage = [place, *([] if prose.is_bullet[place] else self._following(place))]
        first = next((number for number, own in enumerate(passage) if self._gives_cause(own)), None)
        if first is None:
            return None
        text, (start, end) = self._joined(passage), prose.causes[passage[first]]
        offset = len(self._joined(passage[:first])) + (first > 0)
        if not prose.texts[passage[first]].endswith(":"):
            return Explanation(text, (offset + start, offset + end))
        if first == len(passage) - 1:
            text = f"{text} {self._drivers(passage[first])}".rstrip()
        return None if text.endswith(":") else Explanation(text, (offset + start, len(text)))

    def _gives_cause(self, place: int) -> bool:
        """Not if it only points to causes elsewhere, or gives those of an offset."""
        if place not in self.prose.causes:
            return False
        lower, (start, end) = self.prose.lower[place], self.prose.causes[place]
        is_offset = ("offset" if self.prose.refers_back[place] else "offset by") in lower[:start]
        return not (POINTER.match(lower[start:end]) or is_offset)

    def _following(self, place: int) -> range:
        leads = self.prose.lead[place + 1 : place + 1 + MOST_FOLLOWING]
        return range(place + 1, place + 1 + int(np.sum(leads == self.prose.lead[place])))

    def _joined(self, places: Iterable[int]) -> str:
        return " ".join(self.prose.texts[place] for place in places)

    def _drivers(self, place: int) -> str:
        """The rows of a short table that a sentence introduces as causes, each with its first figure."""
        table = self._tables.get(int(self.prose.paragraph[place]) + 1)
        if table is None or place not in self.prose.causes:
            return ""
        cells = self.document.cells
        cells = cells.select(["row", "row_label", "text"]).filter(pc.equal(cells["table"], table)).to_pylist()
        rows = {cell["row"]: f"{cell['row_label']} {cell['text']}".strip() for cell in reversed(cells)}
        return "; ".join(reversed(rows.values())) if len(rows) <= MOST_DRIVERS else ""
