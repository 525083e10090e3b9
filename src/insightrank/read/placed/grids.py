"""A table's lines to a grid: columns from the figures, and each label whole on its figures' row."""

from collections.abc import Sequence
from itertools import pairwise

from insightrank.document import Box, Grid
from insightrank.parse.totals import is_total
from insightrank.read.layout.align import align
from insightrank.read.layout.blocks import is_data
from insightrank.read.layout.headers import REFERENCE
from insightrank.read.layout.typed_figures import without_continental_figures
from insightrank.read.limits import check_table
from insightrank.read.placed.columns import Columns, with_labels_first
from insightrank.read.placed.page import Line, Piece
from insightrank.read.placed.paragraphs import Typography
from insightrank.read.placed.rows import Row, whole_rows
from insightrank.read.placed.spans import header_rows

CENTRED = 16  # steps of indent, past which a heading is centred
LEAST_CONTENTS = 4  # entries of a table of contents


def grid_of(head: Sequence[Line], body: Sequence[Line], style: Typography) -> Grid | None:
    """None unless the lines hold data. `body` starts with a row of figures."""
    if _is_contents(head, body):
        return None
    lines = with_labels_first([*head, *body])
    head, body = lines[: len(head)], lines[len(head) :]
    columns = Columns(body)
    check_table(len(head) + len(body), len(columns.extents))
    split = len(head)
    while split and not columns.split(head[split - 1])[1]:
        split -= 1
    top = header_rows(head[:split], columns, style)
    rows = whole_rows([*head[split:], *body], columns, style)
    labels = [row.label for row in rows if row.label]
    margin = None if _are_centred(labels) else min(label.left for label in labels)
    boxes, pages = top, [body[0].page] * len(top)
    place = 0
    while place < len(rows):
        end = place
        while end < len(rows) and rows[end].is_header:
            end += 1
        if end > place:
            new = header_rows([row.line for row in rows[place:end]], columns, style)
        else:
            new = [_boxes(rows[place], columns, margin)]
        boxes += new
        pages += [rows[place].line.page] * len(new)
        place = max(end, place + 1)
    boxes = without_continental_figures(boxes)
    if not is_data(boxes) or (len(boxes) < 3 and not top and not any("$" in box.text for box in boxes[-1])):
        return None
    grid = align(boxes)
    grid.pages, grid.page_head = pages, body[0].page_head
    return grid


def _is_contents(head: Sequence[Line], body: Sequence[Line]) -> bool:
    """Whether its only figures are page numbers: small, whole, never falling, and under no other header."""
    texts = [" ".join(piece.text for piece in line.figures) for line in body if line.figures]
    if len(texts) < LEAST_CONTENTS or not all(text.isdecimal() and len(text) < 4 for text in texts):
        return False
    start = min(line.figures[0].left for line in body if line.figures)
    headers = [line.pieces[-1].text.lower() for line in head if line.right > start]
    if is_total(body[-1].pieces[0].text) or (headers and not any(map(REFERENCE.fullmatch, headers))):
        return False
    return all(int(a) <= int(b) for a, b in pairwise(texts))


def _are_centred(labels: Sequence[Piece]) -> bool:
    """Or flush right. Either way, where they start is no indent."""
    sides = [[round(getattr(label, side) / 2) for label in labels] for side in ("left", "middle", "right")]
    left, middle, right = (len(set(places)) for places in sides)
    return not labels or (min(middle, right) <= 2 and left > min(middle, right) + 1)


def _boxes(row: Row, columns: Columns, margin: float | None) -> list[Box]:
    boxes = []
    if label := row.label:
        steps = 0 if margin is None else round((label.left - margin) / (0.4 * label.size))
        steps = 0 if steps > CENTRED and not row.values else steps
        boxes.append(Box(0, label.text, indent=4.0 * steps, bold=label.bold))
    for piece in row.values:
        first, end = columns.under(piece)
        if row.line.figures and end - first > 1:
            first = end - 1
        if boxes and first + 1 < boxes[-1].column + boxes[-1].column_span:
            between = "; " if piece in row.line.figures else " "  # a dash before it would read as a minus
            boxes[-1] = boxes[-1]._replace(text=boxes[-1].text + between + piece.text)
        else:
            boxes.append(Box(first + 1, piece.text, end - first, bold=piece.bold and not boxes))
    return boxes
