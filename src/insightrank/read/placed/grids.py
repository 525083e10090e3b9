"""A table's lines to a grid: columns from the figures, and each label whole on its figures' row."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from insightrank.document import Box, Grid
from insightrank.parse.numbers import is_year
from insightrank.parse.totals import is_total
from insightrank.read.layout.align import align
from insightrank.read.layout.blocks import is_data
from insightrank.read.layout.row_labels import parse_label
from insightrank.read.layout.row_tree import RUNS_ON
from insightrank.read.layout.typed_figures import without_continental_figures
from insightrank.read.limits import check_table
from insightrank.read.placed.columns import Columns, with_labels_first
from insightrank.read.placed.page import LINE_DROP, Line, Piece
from insightrank.read.placed.paragraphs import Typography
from insightrank.read.placed.spans import header_rows

INTERLEAVED = 0.85  # in sizes of type: lines this close are of cells that are centred on one row
CENTRED = 16  # steps of indent, past which a heading is centred
LEAST_CONTENTS = 4  # entries of a table of contents


@dataclass(slots=True)
class _Row:
    line: Line  # the one with its figures
    label: Piece | None
    values: list[Piece]
    has_figures: bool
    last: Line  # of its label
    drop: float  # of its first line


def grid_of(head: Sequence[Line], body: Sequence[Line], style: Typography) -> Grid | None:
    """None unless the lines hold data. `body` starts with a row of figures."""
    if _is_contents(body) and not any(map(is_year, (piece.text for line in head for piece in line.pieces))):
        return None
    lines = with_labels_first([*head, *body])
    head, body = lines[: len(head)], lines[len(head) :]
    columns = Columns(body)
    check_table(len(head) + len(body), len(columns.extents))
    split = len(head)
    while split and not columns.split(head[split - 1])[1]:
        split -= 1
    top = header_rows(head[:split], columns, style)
    rows = _whole_rows([*head[split:], *body], columns, style)
    labels = [row.label for row in rows if row.label]
    margin = None if _are_centred(labels) else min(label.left for label in labels)
    boxes, pages = top, [body[0].page] * len(top)
    place = 0
    while place < len(rows):
        end = place
        while end < len(rows) and _is_header(rows[end]):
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


def _is_contents(body: Sequence[Line]) -> bool:
    """Whether its only figures are small whole numbers that never fall, as page numbers are."""
    texts = [" ".join(piece.text for piece in line.figures) for line in body if line.figures]
    if len(texts) < LEAST_CONTENTS or not all(text.isdecimal() and len(text) < 4 for text in texts):
        return False
    return not is_total(body[-1].pieces[0].text) and all(int(a) <= int(b) for a, b in pairwise(texts))


def _are_centred(labels: Sequence[Piece]) -> bool:
    """Or flush right. Either way, where they start is no indent."""
    sides = [[round(getattr(label, side) / 2) for label in labels] for side in ("left", "middle", "right")]
    left, middle, right = (len(set(places)) for places in sides)
    return not labels or (min(middle, right) <= 2 and left > min(middle, right) + 1)


def _is_header(row: _Row) -> bool:
    return bool(row.values) and not row.has_figures and row.label is None


def _boxes(row: _Row, columns: Columns, margin: float | None) -> list[Box]:
    boxes = []
    if label := row.label:
        steps = 0 if margin is None else round((label.left - margin) / (0.4 * label.size))
        steps = 0 if steps > CENTRED and not row.values else steps
        boxes.append(Box(0, label.text, indent=4.0 * steps, bold=label.bold))
    for piece in row.values:
        first, end = columns.under(piece)
        if row.has_figures and end - first > 1:
            first = end - 1
        if boxes and first + 1 < boxes[-1].column + boxes[-1].column_span:
            between = "; " if piece in row.line.figures else " "  # a dash before it would read as a minus
            boxes[-1] = boxes[-1]._replace(text=boxes[-1].text + between + piece.text)
        else:
            boxes.append(Box(first + 1, piece.text, end - first, bold=piece.bold and not boxes))
    return boxes


def _whole_rows(lines: Sequence[Line], columns: Columns, style: Typography) -> list[_Row]:
    rows = [_Row(line, *columns.split(line), bool(line.figures), line, line.drop) for line in lines]
    rows = _with_wrapped_words(rows, columns)
    drops = [b.drop for a, b in pairwise(rows) if a.has_figures and b.has_figures]
    pitch = median(drops) if drops else LINE_DROP
    edge = max((row.label.right for row in rows if row.label and row.label.right < columns.start), default=0)
    edge = max(edge, columns.start - 8 * lines[0].size)
    # Where rows are padded, the lines of a cell are closer than they.
    is_padded = any(
        INTERLEAVED < row.drop < pitch - 0.15 or 0 < 2 * row.drop < pitch - 0.15 for row in rows[1:]
    )
    whole: list[_Row] = []
    for place, row in enumerate(rows):
        last = whole[-1] if whole else None
        below = rows[place + 1] if place + 1 < len(rows) else None
        if (
            last is None
            or (is_padded and row.drop > pitch - 0.03)
            or not _is_one_row(last, row, below, pitch, edge)
        ):
            whole.append(row)
            continue
        if last.label and row.label:
            text = style.join(last.label.text, row.label.text)
            last.label = last.label._replace(
                text=text, right=row.label.right, words=[*last.label.words, *row.label.words]
            )
        last.label = last.label or row.label
        last.last = row.line
        if row.values and not last.has_figures:
            last.line, last.values, last.has_figures = row.line, row.values, row.has_figures
    return whole


def _with_wrapped_words(rows: list[_Row], columns: Columns) -> list[_Row]:
    """The further lines of a column of words go to the nearest row of figures."""
    numbered = [place for place, row in enumerate(rows) if row.has_figures]
    for place, row in enumerate(rows):
        spans = [range(*columns.under(piece)) for piece in row.values]
        if spans and not row.has_figures and all(map(columns.of_figures.isdisjoint, spans)):
            after = bisect_left(numbered, place)
            near = [rows[own] for own in numbered[max(after - 1, 0) : after + 1]]
            nearest = min(
                near, key=lambda own: (own.line.page != row.line.page, abs(own.line.y - row.line.y))
            )
            nearest.values = sorted(
                nearest.values + row.values, key=lambda own: (columns.under(own)[0], own.y)
            )
            row.values = []
    return [row for row in rows if row.label or row.values]


def _is_one_row(last: _Row, row: _Row, below: _Row | None, pitch: float, edge: float) -> bool:
    """Whether `row` is more of the row that `last` began."""
    if (last.values and row.values) or _is_header(last) or _is_header(row) or row.drop > LINE_DROP:
        return False
    if row.drop < INTERLEAVED and not row.line.opens_page:
        return True
    if (
        last.values
        and row.label
        and 0 <= row.label.words[0].place < last.values[0].words[0].place
        and row.line.page == last.line.page
        and last.label
        and last.label.runs_into(row.label)
    ):
        return True
    if last.label is None or last.label.text[-1] == ":":
        return False
    if row.label is None:
        return not last.values and row.drop < pitch - 0.1
    if any(rule.left < last.label.left + last.label.size for rule in last.last.rules):
        return False
    first = row.label.words[0]
    is_full = last.label.right + first.right - first.left + last.label.size > edge
    is_rest = row.label.text.lstrip("(")[:1].islower() or RUNS_ON.search(last.label.text[-12:]) is not None
    is_heading = parse_label(last.label.text).dated or last.label.text.isupper() > row.label.text.isupper()
    is_full = is_full and not is_heading
    is_tighter = row.drop < pitch - 0.08 and not row.line.opens_page
    if last.values:  # the figures stand on the label's first line, or on a middle one
        is_next_nearer = below is not None and below.drop < row.drop - 0.08
        return not is_next_nearer and (
            is_rest
            or (
                is_full
                and is_tighter
                and row.label.text[-1] != ":"
                and (below is None or below.drop > row.drop + 0.08)
            )
        )
    if row.label.left < last.label.left - 0.5 * row.label.size:
        return is_rest
    return is_rest or (
        is_full
        and row.label.bold == last.label.bold
        and (
            is_tighter
            or (pitch < 1.3 and last.label.right > edge - 3 * last.label.size and len(last.label.words) > 4)
        )
    )
