"""Plain text to blocks: paragraphs, and the fixed-width tables of filings from before 2001."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median

from insightrank.document import Box
from insightrank.parse.numbers import is_year, parse_number
from insightrank.read.layout.align import align
from insightrank.read.layout.blocks import Block, is_data
from insightrank.read.limits import MAX_COLUMNS

LAYOUT_TAG = re.compile(
    r"</?(?:TABLE|CAPTION|S|C|FN|R|HTML|BODY|DIV)>|<F\d\d?>|/\(?\w\)?/(?=\s|$)(?<!\d/\d/)|<PAGE>[ \t]*\d*",
    re.IGNORECASE,
)
TABLE_EDGE = re.compile(r"</?TABLE>|<FN>", re.IGNORECASE)
LEADER = re.compile(r"\.(?: ?\.)+|[-=_]{5,}")
RULE = re.compile(r"[-=_]{3,}")
PHRASE = re.compile(r"\S+(?: \S+)*")
FIGURE_WORD = re.compile(r"(?:\$ ?)?\S+")

BEFORE_A_LIMIT = ("under", "over", "above", "below", "than", "of", "to")  # "Deposits under $100,000"
_GAP = 12  # the most lines of headings, rules and blanks between two rows of one table
_LABEL_START = 24  # text that starts further in than this is centred, or is over a column


def text_blocks(text: str) -> list[Block]:
    printed = [
        line.removeprefix("- ").expandtabs() if line.startswith("- -") else line.expandtabs()
        for line in text.splitlines()
    ]
    lines = [LAYOUT_TAG.sub(_blank, line).rstrip() if "<" in line else line.rstrip() for line in printed]
    edges = {number for number, line in enumerate(printed) if "<" in line and TABLE_EDGE.search(line)}
    rows = [_boxes(line) for line in lines]
    blocks: list[Block] = []
    done = 0
    for start, end in _tables(rows, lines, edges):
        table = _spanned(_whole_labels(rows[start:end]), lines[start : end + 1])
        if is_data(table) and (len(table) > 2 or "$" in lines[end - 1]):
            blocks += _paragraphs(lines[done:start])
            blocks.append(align(table))
            done = end
    return blocks + _paragraphs(lines[done:])


def _blank(match: re.Match[str]) -> str:
    return " " * len(match[0])


def _is_rule(line: str) -> bool:
    return not line.strip("-=_ ") and (RULE.search(line) is not None or "- - -" in line)


def _boxes(line: str) -> list[Box]:
    """A line's phrases, which gaps of two spaces or dot leaders set apart, at their character positions."""
    if _is_rule(line):
        return []
    if len(line) > MAX_COLUMNS:
        return [Box(0, line, MAX_COLUMNS)]
    boxes: list[Box] = []
    for phrase in PHRASE.finditer(LEADER.sub(_blank, line)):
        text, start = phrase[0], phrase.start()
        words = list(FIGURE_WORD.finditer(text)) if " " in text and not text[-1].isalpha() else []
        split = len(words)
        while split and (words[split - 1][0] == "$" or parse_number(words[split - 1][0])):
            split -= 1
        if (
            split
            and split < len(words)
            and not (len(text) < 60 and words[split][0][0] == "$" and line[phrase.end() :])
        ):
            split = len(words)
        if split and words[split - 1][0].lower() in BEFORE_A_LIMIT:
            split = len(words)
        if split or not words:
            label = text[: words[split].start()].rstrip() if split < len(words) else text
            if not boxes and start < _LABEL_START and not (label[0] == "$" and parse_number(label)):
                boxes.append(Box(0, label, start + len(label), indent=4.0 * start))
            else:
                boxes.append(Box(start, label, len(label)))
        boxes += [Box(start + word.start(), word[0], len(word[0])) for word in words[split:]]
    return boxes


def _first_figure(row: Sequence[Box]) -> int | None:
    """Where a row's figures begin, if it ends with one."""
    if not row or row[-1].column == 0 or not parse_number(row[-1].text):
        return None
    if len(row) == 1 and len(row[0].text) < 5:  # a page number or a year
        return None
    starts = [box.column for box in row if box.column and parse_number(box.text) and not is_year(box.text)]
    return starts[0] if starts else None


def _tables(
    rows: Sequence[Sequence[Box]], lines: Sequence[str], edges: set[int]
) -> Iterator[tuple[int, int]]:
    """The line ranges of runs of rows with figures, each with the header above it."""
    floor = number = 0
    while number < len(rows):
        figures = _first_figure(rows[number])
        if figures is None:
            number += 1
            continue
        start, last = _top(rows, edges, number, floor, figures), number
        blanks = 0
        for number in range(last + 1, len(rows)):
            row = rows[number]
            if (
                number in edges
                or number - last > _GAP
                or _is_prose(row, figures)
                or (blanks > 2 and _is_centred(row, figures))
            ):
                break
            blanks = 0 if lines[number] else blanks + 1
            if _first_figure(row) is not None:
                last = number
        yield start, last + 1
        floor = number = last + 1


def _top(rows: Sequence[Sequence[Box]], edges: set[int], first: int, floor: int, figures: int) -> int:
    top = first
    headed = False
    for number in range(first - 1, max(floor, first - 2 * _GAP) - 1, -1):
        row = rows[number]
        if number in edges or _is_prose(row, figures) or top - number > 4:
            break
        if row:
            over_figures = row[-1].column > 0 and row[-1].column + row[-1].column_span > figures - 2
            if (headed and not over_figures) or (headed and _is_centred(row, figures)):
                break
            headed = headed or over_figures
            top = number
    if not headed:  # without a header, only the headings that touch the first row are the table's
        top = first
        while (
            top > floor
            and len(rows[top - 1]) == 1
            and not _is_prose(rows[top - 1], figures)
            and first - top < 2
        ):
            top -= 1
    return top


def _is_prose(row: Sequence[Box], figures: int) -> bool:
    if not row or row[0].column or _first_figure(row) is not None:
        return False
    last = row[-1]
    if any(after.column - box.column - box.column_span > 2 for box, after in pairwise(row)):
        return False
    return last.column + last.column_span > max(figures + 8, 58) or last.text.endswith(
        ("follows:", "following:")
    )


def _whole_labels(rows: Sequence[list[Box]]) -> list[list[Box]]:
    """Rejoin labels that wide spacing broke up: all the words to the left of where figures usually begin."""
    edge = median(start for row in rows if (start := _first_figure(row)) is not None)
    table = []
    for row in rows:
        words = [
            place for place, box in enumerate(row)
            if box.column < edge - 6 and box.text != "$" and not parse_number(box.text)
        ]  # fmt: skip
        if row and row[0].column == 0 and (left := int(row[0].indent / 4)) > max(edge - 6, 8):
            row = [Box(left, row[0].text, len(row[0].text)), *row[1:]]  # a header of a narrow table
        elif words and words[-1] and row[0].column == 0:
            label = " ".join(box.text for box in row[: words[-1] + 1])
            row = [row[0]._replace(text=label), *row[words[-1] + 1 :]]
        table.append(row)
    return table


def _is_centred(row: Sequence[Box], figures: int) -> bool:
    return len(row) == 1 and row[0].column < figures - 12


def _spanned(rows: Sequence[list[Box]], lines: Sequence[str]) -> list[list[Box]]:
    """Widen each header to the rule drawn under it, which shows the columns that it covers."""
    table = []
    for row, below in zip(rows, [*lines[1:], ""], strict=False):
        if row and _first_figure(row) is None and _is_rule(below):
            for rule in RULE.finditer(below):
                over = [
                    place for place, box in enumerate(row)
                    if box.column < rule.end() and rule.start() < box.column + box.column_span
                ]  # fmt: skip
                if len(over) == 1 and (box := row[over[0]]).column and rule.start() > 2:
                    start = min(box.column, rule.start())
                    span = max(box.column + box.column_span, rule.end()) - start
                    row = [*row[: over[0]], box._replace(column=start, column_span=span), *row[over[0] + 1 :]]
        if row:
            table.append(row)
    return table


def _paragraphs(lines: Sequence[str]) -> list[Block]:
    """Lines joined up to a blank, a rule, a short line or a deeper first line."""
    paragraphs: list[Block] = []
    parts: list[str] = []
    previous = ""
    for line in [*lines, ""]:
        words = "" if _is_rule(line) else " ".join(line.split())
        indent, last_indent = len(line) - len(line.lstrip()), len(previous) - len(previous.lstrip())
        ended = (
            len(previous.strip()) < 48
            or previous.isupper()
            or (indent > last_indent and previous[-1:] in ".:")
        )
        if parts and (not words or (ended and not words[0].islower())):
            paragraphs.append("".join(parts).rstrip())
            parts = []
        if words:
            parts.append(words if words[-1] == "-" and words[-2:-1].isalpha() else words + " ")
        previous = line
    return paragraphs
