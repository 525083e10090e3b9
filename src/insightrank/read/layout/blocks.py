"""What a printed document is made of, and which of its tables are tables of figures."""

import re
from collections.abc import Sequence
from typing import Self

from insightrank.document import Box, Grid
from insightrank.read.layout.header_rows import has_figures


class Paragraph(str):
    """Text whose file shows its page, and whether its size or weight makes it a heading."""

    page: int | None
    stands_out: bool

    def __new__(cls, text: str, page: int | None = None, stands_out: bool = False) -> Self:
        paragraph = super().__new__(cls, text)
        paragraph.page, paragraph.stands_out = page, stands_out
        return paragraph


Block = str | Grid  # a paragraph or a table

SENTENCE_ENDS = '.:;?!”"'
NOT_DATA = re.compile(r"exhibit|\(?state or other jurisdiction", re.IGNORECASE)
CONTENTS_ENTRY = re.compile(
    r"item ?\d|part i|report of independent|notes to |signatures"
    r"|(?:consolidated )?(?:balance sheets|statements? of)",
    re.IGNORECASE,
)


def is_data(rows: Sequence[Sequence[Box]]) -> bool:
    """Whether a table holds figures, and is no list, footnote, table of contents or exhibit index."""
    filled = [row for row in rows if row]
    if len(filled) < 2 and not (filled and len(filled[0]) > 2):
        return False
    if any(box.text[0] == "$" or box.text[-1] == "%" for row in filled[:8] if len(row) > 1 for box in row):
        return any(len(row) > 1 and _has_value(row) for row in filled)
    data = [row for row in filled if len(row) > 1 and _has_value(row)]
    if not data or any(NOT_DATA.match(row[0].text) for row in filled[:3]):
        return False
    pages = all(len(row[-1].text) < 4 for row in data)
    if pages and sum(1 for row in filled if CONTENTS_ENTRY.match(row[0].text)) > 1:
        return False
    return 4 * len(data) >= len(filled) or any(sign in row[-1].text for row in data for sign in ",$%")


def _has_value(row: Sequence[Box]) -> bool:
    if (
        len(row[-1].text) > 40
        and len(row) < 4
        and not (row[0].text[0].isalpha() and row[-2].text[-1].isdigit())
    ):  # an exhibit or a footnote
        return False
    return has_figures(row if row[0].column == 0 else [row[0]._replace(column=0), *row[1:]])
