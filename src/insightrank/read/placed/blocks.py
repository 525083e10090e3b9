"""Pages of placed text to paragraphs and tables, in reading order."""

from collections import Counter
from collections.abc import Sequence
from statistics import median

from insightrank.read.layout.blocks import Block
from insightrank.read.placed.figures import mark_figures
from insightrank.read.placed.grids import grid_of
from insightrank.read.placed.lines import lines_of
from insightrank.read.placed.page import Line, Page, Piece
from insightrank.read.placed.paragraphs import Typography, paragraphs
from insightrank.read.placed.running_heads import without_running_heads
from insightrank.read.placed.tables import find_tables
from insightrank.read.placed.text_columns import second_column, text_columns

SLACK, INDENT = 3.0, 40.0  # points
LEAST_PAGES = 3  # with a second column at one place, for that to be the document's


def page_blocks(pages: Sequence[Page]) -> list[Block]:
    """The pages are read as one run of lines, so a table or a sentence may go on over a break."""
    bodies = [(page, head) for page, head in without_running_heads(pages) if page.pieces]
    starts = Counter(second_column(page.pieces) for page, _ in bodies)
    usual = next((start for start, count in starts.most_common(2) if start and count >= LEAST_PAGES), None)
    extents = [_extent(page.pieces) for page, _ in bodies] or [(0.0, 0.0)]
    margins = median(left for left, _ in extents), median(right for _, right in extents)
    lines: list[Line] = []
    for page, head in bodies:
        parts = text_columns(page.pieces, usual)
        for part in parts:
            left, right = _extent(part)
            if len(parts) == 1 and -SLACK < left - margins[0] < margins[1] - right + SLACK + INDENT:
                left, right = min(left, margins[0]), max(right, margins[1])  # a page may leave its margins clear
            foot = max(piece.y + piece.size for piece in part)
            rules = [rule for rule in page.rules if rule.right > left and rule.left < right and rule.y < foot]
            for line in lines_of(part, rules, page.number):
                line.margins, line.page_head = (left, right), head
                lines.append(line)
    return line_blocks(lines)


def _extent(pieces: Sequence[Piece]) -> tuple[float, float]:
    return min(piece.left for piece in pieces), max(piece.right for piece in pieces)


def line_blocks(lines: Sequence[Line]) -> list[Block]:
    lines = mark_figures(lines)
    style = Typography(lines)
    blocks: list[Block] = []
    done = 0
    for top, first, end in find_tables(lines):
        if grid := grid_of(lines[top:first], lines[first:end], style):
            blocks += paragraphs(lines[done:top], style)
            blocks.append(grid)
            done = end
    return [*blocks, *paragraphs(lines[done:], style)]
