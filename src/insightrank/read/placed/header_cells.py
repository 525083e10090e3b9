"""A header's lines to its cells: neighbours that touch are cut apart, and the lines of one cell joined."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from insightrank.parse.numbers import is_year
from insightrank.read.placed.columns import Columns, Range
from insightrank.read.placed.line_kinds import is_note
from insightrank.read.placed.page import LINE_DROP, Line, Piece, Rule
from insightrank.read.placed.paragraphs import Typography

# In sizes of type:
RULE_REACH = 1.6  # below a baseline
OFF_CENTRE = 1.2
WIDE_SPACE = 0.4


@dataclass(slots=True)
class Cell:
    text: str
    top: Piece  # its first line
    widest: Piece
    foot: float  # the baseline of its last line
    row: int  # the number of that line
    rule: Rule | None  # the one under it that no other cell shares
    columns: Range = (0, 0)


def header_cells(lines: Sequence[Line], columns: Columns, style: Typography) -> list[Cell]:
    """The cells over the columns, from the lowest up."""
    cells: list[Cell] = []
    lower: list[Piece] = []
    for number in reversed(range(len(lines))):
        rules = _rules_under(lines[number:])
        pieces = columns.split(lines[number])[1]
        pieces = [part for piece in pieces for part in _parts(piece, rules, columns, lower)]
        near = [
            cell
            for cell in cells
            if lines[cell.row].page == lines[number].page
            and 0 < cell.top.y - lines[number].y < LINE_DROP * lines[number].size
        ]
        for piece in pieces:
            under = sorted(rule for rule in rules if _shared(rule, piece) > 0.7 * (piece.right - piece.left))
            below = [cell for cell in near if _shared(cell.top, piece) > 0 and cell.top.y > piece.y + 1]
            if (
                len(below) == 1
                and not under
                and _is_line_of(piece, below[0], len(pieces), len(near), columns)
            ):
                cell = below[0]
                cell.text, cell.top = style.join(piece.text, cell.text), piece
                cell.widest = max(cell.widest, piece, key=lambda own: own.right - own.left)
            else:
                rule = under[0] if under and _is_own(under[0], piece, pieces, columns) else None
                cells.append(Cell(piece.text, piece, piece, piece.y, number, rule))
        lower = lower if len(pieces) == 1 and is_note(pieces[0].text) else pieces or lower
    return cells


def _shared(one: Rule | Piece, other: Piece) -> float:
    return min(one.right, other.right) - max(one.left, other.left)


def _rules_under(lines: Sequence[Line]) -> list[Rule]:
    """The rules under the first line, with no other text between."""
    line, rules = lines[0], list(lines[0].rules)
    for place, below in enumerate(lines[1:3], 1):
        between = [piece for own in lines[1 : place + 1] for piece in own.pieces]
        if below.page == line.page:
            rules += [rule for rule in below.rules if all(_shared(rule, piece) <= 0 for piece in between)]
    return [rule for rule in rules if rule.y < line.y + RULE_REACH * line.size]


def _is_own(rule: Rule, piece: Piece, pieces: Sequence[Piece], columns: Columns) -> bool:
    """Whether a rule shows this piece's width: it is not shared, nor the whole table's, nor underlining."""
    is_shared = sum(rule.left < other.middle < rule.right for other in pieces) > 1
    is_underline = abs(rule.left - piece.left) + abs(rule.right - piece.right) < 0.5 * piece.size
    return not (is_shared or is_underline or rule.left < columns.margin + piece.size)


def _is_line_of(piece: Piece, cell: Cell, beside: int, beneath: int, columns: Columns) -> bool:
    """Whether `piece` is an earlier line of the cell. The counts are of the pieces at their two heights."""
    below = cell.top
    offsets = (piece.middle - below.middle, piece.right - below.right, piece.left - below.left)
    if is_note(piece.text) or is_note(cell.text) or min(map(abs, offsets)) > OFF_CENTRE * piece.size:
        return False
    if columns.are_flush_left:
        return piece.runs_into(below) and (beside > 1 or beneath == 1 or columns.is_full(piece, below))
    # "Year ended" may be centred over the middle one of three years.
    return piece.runs_into(below) or bool(cell.rule) or beside >= beneath or not is_year(cell.text)


def _parts(piece: Piece, rules: Sequence[Rule], columns: Columns, lower: Sequence[Piece]) -> list[Piece]:
    """The headers of neighbouring columns may stand a mere space apart. `lower` is the line below."""
    if len(piece.words) == 1:
        return [piece]
    gaps = [b.left - a.right for a, b in pairwise(piece.words)]
    cuts = [0]
    for place, (before, word) in enumerate(pairwise(piece.words), 1):
        if word.is_apart is False:
            continue
        head, rest = piece.part(cuts[-1], place), piece.part(place, place + 1)
        own = next((rule for rule in rules if rule.left < before.right - 1 < rule.right), None)
        if own and own.right < word.left + 1 and any(r.left < word.left + 2 < r.right for r in rules):
            cuts.append(place)
            continue
        (first, end), after = columns.nearest(head), columns.nearest(rest)[0]
        if end > after or head.text.count("(") != head.text.count(")"):
            continue
        is_wide = gaps[place - 1] > max(WIDE_SPACE * piece.size, 1.3 * min(gaps))
        is_flush = abs(before.right - columns.extents[first][1]) < 0.7 * piece.size
        is_loose = own is None or own.right - own.left > 2.5 * (piece.right - piece.left)
        beneath = [[one for one in lower if _shared(one, half) > 0] for half in (head, rest)]
        is_stacked = (
            not own
            and all(len(own) == 1 and not is_year(own[0].text) for own in beneath)
            and beneath[0] != beneath[1]
            and abs(beneath[0][0].middle - head.middle) < OFF_CENTRE * piece.size
        )
        repeats = word.text == head.words[0].text  # "Months Ended Months Ended"
        looks_apart = is_wide or repeats or is_stacked or (is_flush and is_loose and not lower)
        if word.is_apart or (end - first == 1 and looks_apart and not word.text[0].islower()):
            cuts.append(place)
    return [piece.part(start, stop) for start, stop in pairwise([*cuts, len(piece.words)])]
