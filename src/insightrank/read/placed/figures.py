"""Which of a line's pieces are a table's figures."""

import re
from collections.abc import Sequence
from itertools import pairwise

from insightrank.parse.numbers import is_year, parse_number
from insightrank.parse.periods import parse_period
from insightrank.read.layout.headers import RAISED_MARK
from insightrank.read.placed.page import LINE_DROP, Line, Piece

_END = r"\(?\$? ?(?!(?:19|20)\d\d\b)\d[\d.,]*\)? ?%?"
RANGE = re.compile(rf"{_END} ?(?:[-–—]|to) ?{_END}(?: years)?")
SPACED_THOUSANDS = re.compile(r"[-−–(]?\d{1,3}(?: \d{3})+(?:[.,]\d+)?\)?")
THOUSANDS_NOTE = re.compile(r"\(?\$?\(?0{3}'?s?\)?")
DAY = re.compile(r"[0-3]?\d,?")
WHOLE_AMOUNT = re.compile(r"[$(]{0,2}\d{1,3}(?:,\d{3})+\)?")
CUT_AMOUNT = re.compile(r"[$(]{0,2}\d{1,3}(?:,\d{3})*,\d{0,2}")
COLUMN_GAP = 1.5  # in sizes of type: wider than the spaces of justified text
SET_IN = 12  # further in than a label starts
LABELS = 0.3  # of a page's width: what starts within it is a label, even if it is a number


def is_figure(piece: Piece) -> bool:
    text = piece.text
    if len(piece.words) > 5 or ", " in text:  # "30, 2023" ends a date
        return False
    return bool(
        parse_number(text)
        or ("," in text[:-1] and parse_number(text, "comma"))
        or SPACED_THOUSANDS.fullmatch(text)
        or RANGE.fullmatch(text)
    )


def has_gap(pieces: Sequence[Piece]) -> bool:
    return any(b.left - a.right > COLUMN_GAP * a.size for a, b in pairwise(pieces))


def mark_figures(lines: Sequence[Line]) -> list[Line]:
    """The lines with their `figures` set, and with figures that a narrow column broke in two made whole."""
    if any(WHOLE_AMOUNT.fullmatch(line.pieces[-1].text) for line in lines):
        for line, below in pairwise(lines):
            if below.drop < 1.1 * LINE_DROP and not below.opens_page:
                _mend(line, below)
    lines = [line for line in lines if line.pieces]
    lines = lines[:1] + [line for above, line in pairwise(lines) if not _is_only_marks(line, above)]
    for place, line in enumerate(lines):
        figures = _figures(line)
        above, below = lines[max(place - 1, 0)], lines[min(place + 1, len(lines) - 1)]
        is_worded = all(
            _is_day(own, above) or _is_in_words(own, (*above.pieces, *below.pieces)) for own in figures
        )
        line.figures = [] if is_worded else figures
    return lines


def _is_only_marks(line: Line, above: Line) -> bool:
    """Footnote marks that wrapped onto a line of their own."""
    is_small = line.size < 0.8 * above.size and line.drop < LINE_DROP
    return is_small and all(own.text[0] == "(" and RAISED_MARK.fullmatch(own.text) for own in line.pieces)


def _mend(line: Line, below: Line) -> None:
    for cut in [
        piece for piece in line.pieces if "," in piece.text[-3:] and CUT_AMOUNT.fullmatch(piece.text)
    ]:
        rest = next((piece for piece in below.pieces if abs(piece.right - cut.right) < cut.size), None)
        if rest and WHOLE_AMOUNT.fullmatch(text := cut.text + rest.text.lstrip("$")):
            line.pieces.remove(cut)
            below.pieces.remove(rest)
            row = max(line, below, key=lambda own: sum(map(is_figure, own.pieces)))
            row.pieces = sorted([*row.pieces, Piece.of([cut.words[0]._replace(text=text)], row.y, cut.size)])


def _figures(line: Line) -> list[Piece]:
    """Those that make a line a table's row. Years make a header, and what opens a line is its label."""
    pieces, (left, right) = line.pieces, line.margins
    is_amount = pieces[0].left > left + SET_IN * line.size and WHOLE_AMOUNT.fullmatch(pieces[0].text)
    values = pieces if is_amount or pieces[0].left > left + LABELS * (right - left) else pieces[1:]
    figures = [piece for piece in values if is_figure(piece) and not THOUSANDS_NOTE.fullmatch(piece.text)]
    if len(pieces) == 2 and not has_gap(pieces) and RAISED_MARK.fullmatch(pieces[1].text):
        return []
    amounts = [piece for piece in figures if not is_year(piece.text)]
    if not amounts:
        years = [int(piece.text[:4]) for piece in figures]
        is_labelled = len(values) < len(pieces) and len(figures) == len(values) > 1
        return figures if is_labelled and all(abs(a - b) > 10 for a, b in pairwise(years)) else []
    if all(len(piece.text) < 4 for piece in amounts) and len(values) > 2 * len(amounts):
        return []  # the marks of a header, or a sentence with wide spaces
    return amounts if len(figures) == len(values) or has_gap(pieces) else []


def _is_day(piece: Piece, above: Line) -> bool:
    """Whether it ends a header that the line above began: "Six months ended June" and "30"."""
    starts = (own for own in above.pieces if own.left < piece.right and piece.left < own.right)
    return bool(DAY.fullmatch(piece.text)) and any(
        own.text[-1].isalpha() and parse_period(f"{own.words[-1].text} {piece.text}")[0].day for own in starts
    )


def _is_in_words(piece: Piece, near: Sequence[Piece]) -> bool:
    """Whether it is one line of a cell of words: "95%" over "confidence"."""
    return any(
        (own.runs_into(piece) or piece.runs_into(own))
        and 0 < abs(own.y - piece.y) < 1.3 * piece.size
        and own.left < piece.right
        and piece.left < own.right
        and not is_figure(own)
        and "," not in piece.text[:-1]
        for own in near
    )
