"""Pages of placed text to paragraphs and tables, in reading order."""

from collections import Counter
from collections.abc import Sequence
from statistics import median

from insightrank.read.layout.blocks import Block
from insightrank.read.placed.figures import mark_figures
from insightrank.read.placed.grids import grid_of
from insightrank.read.placed.lines import lines_of
from insightrank.read.placed.page import Line, Margins, Page, Piece
from insightrank.read.placed.paragraphs import Typography, paragraphs
from insightrank.read.placed.running_heads import without_running_heads
from insightrank.read.placed.tables import find_tables
from insightrank.read.placed.text_columns import second_column, text_columns

SLACK, INDENT = 3.0, 40.0  # points
LEAST_PAGES, LEAST_SHARE = 3, 0.1  # with a second column at one place, for that to be the document's


def page_blocks(pages: Sequence[Page], margins: Margins | None = None) -> list[Block]:
    """The pages are read as one run of lines, so a table or a sentence may go on over a break.

    Pages whose `margins` are given have one column of text.
    """
    bodies = [(page, head) for page, head in without_running_heads(pages) if page.pieces]
    if not bodies:
        return []
    starts = Counter(second_column(page.pieces) for page, _ in bodies if not margins)
    second = next(
        (
            start
            for start, count in starts.most_common(2)
            if start and count >= max(LEAST_PAGES, LEAST_SHARE * len(bodies))
        ),
        None,
    )
    lefts, rights = zip(*(_extent(page.pieces) for page, _ in bodies), strict=True)
    usual = median(lefts), median(rights)
    lines: list[Line] = []
    for page, head in bodies:
        parts = [page.pieces] if margins else text_columns(page.pieces, second)
        for part in parts:
            own = margins or (_extent(part) if len(parts) > 1 else _page_margins(_extent(part), usual))
            for line in lines_of(page, part):
                line.margins, line.page_head = own, head
                lines.append(line)
    return _blocks(mark_figures(lines))


def _page_margins(own: Margins, usual: Margins) -> Margins:
    """A page with little on it may not reach its margins."""
    if -SLACK < own[0] - usual[0] < usual[1] - own[1] + INDENT:
        return min(own[0], usual[0]), max(own[1], usual[1])
    return own


def _extent(pieces: Sequence[Piece]) -> Margins:
    return min(piece.left for piece in pieces), max(piece.right for piece in pieces)


def _blocks(lines: Sequence[Line]) -> list[Block]:
    style = Typography(lines)
    blocks: list[Block] = []
    done = 0
    for top, first, end in find_tables(lines):
        if grid := grid_of(lines[top:first], lines[first:end], style):
            blocks += paragraphs(lines[done:top], style)
            blocks.append(grid)
            done = end
    return [*blocks, *paragraphs(lines[done:], style)]
