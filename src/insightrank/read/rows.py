"""A table's body: each row's label, the headings above it, and the column headers in force."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from insightrank.read.grid import Box, Grid
from insightrank.read.headers import (
    TOTAL,
    Header,
    parse_edge,
    read_header,
    count_header_rows,
    has_figures,
    parse_header,
    without_marks,
)
from insightrank.read.numbers import is_year, parse_number
from insightrank.read.periods import NO_TIME, Phrase, parse_period
from insightrank.read.scales import NO_SCALE, Scale, parse_measure, parse_scale, without_scale

LEADERS = re.compile(r"(?: ?[.…·_]){2,}")
NOTE_REFERENCE = re.compile(r" ?[(\[](?:see )?notes? [\dA-Z][^()]{0,24}[)\]]", re.IGNORECASE)
BALANCE = re.compile(
    r"balances?\b|outstanding|(?:non-?|un)vested|exercisable|(?:beginning|ending|opening|closing)\b|\bas of\b|\b(?:at|on)\b"
)
NAMED_BY_DATE = re.compile(
    r"[$%]|\b(?:due|notes?|plan|bonds?|loan|matur\w+|expir\w+|program|series|dated|adoption|act)\b"
)
RESULT = re.compile(
    r"(?:total )?(?:gross (?:profit|margin)|operating \(?(?:income|loss|profit|earnings)"
    r"|(?:net )?\(?(?:income|loss|earnings)\)?(?: ?/? ?\(?(?:income|loss|earnings)\)?)?(?: (?:before|from (?:continuing )?operations)|$))"
)
SIDE_OF_RESULT = re.compile(
    r"(?:expenses?|revenues?|costs?|sales|deductions)\)?(?:, net)?$|^other \(?(?:income|expense)|^cost of",
    re.IGNORECASE,
)
SUBTOTAL = re.compile(r"net cash (?:flows? )?\(?(?:provided|used|from)|gross (?:profit|margin)$")
RUNS_ON = re.compile(r"(?:\b(?:and|of|to|for|in|from|by|on|the|or|with|before|at|net of)|[,-])$")


class Label(NamedTuple):
    text: str
    phrase: Phrase  # only when the label is a period, or a balance at one
    dated: bool  # nothing but a period
    edge: str | None  # "opening" or "closing", for a balance at either end of the column's period
    scale: Scale
    measure: str | None
    total: bool
    result: bool  # a line of profit, which belongs under neither revenues nor expenses


@dataclass(slots=True)
class Row:
    number: int
    label: Label
    headings: tuple[Label, ...]
    boxes: list[Box]  # those to the right of the label
    headers: list[Header]  # by column
    corner: tuple[str, ...]  # header texts that are about all the columns, lowest first
    bold: bool
    phrase: Phrase = NO_TIME  # a period that the row's place in the table gives it
    moves: bool = False  # it lies between an opening and a closing balance


@lru_cache(maxsize=1 << 13)
def parse_label(printed: str) -> Label:
    text = LEADERS.sub("", printed) if ".." in printed or ". ." in printed or "…" in printed else printed
    if "ote" in text:
        text = NOTE_REFERENCE.sub("", text)
    text = without_marks(text.strip()).rstrip(" :")
    lower = text.lower()
    scale = parse_scale(text)
    phrase, rest = parse_period(text if scale == NO_SCALE else without_scale(text))
    dated = phrase != NO_TIME and not rest
    edge = parse_edge(lower)
    if phrase.several or (phrase is not NO_TIME and not dated and NAMED_BY_DATE.search(lower)):
        phrase = NO_TIME
    elif phrase is not NO_TIME and not dated:
        if phrase.month and not phrase.months and (BALANCE.search(lower) or len(rest) < 40):
            phrase = phrase._replace(months=0)
        elif not (phrase.year and (phrase.months or (len(rest) < 12 and not edge))):
            phrase = NO_TIME
    total = bool(TOTAL.match(text) or SUBTOTAL.match(lower))
    return Label(text, phrase, dated, edge, scale, parse_measure(text), total, bool(RESULT.match(lower)))


def read_rows(grid: Grid) -> list[Row]:
    """The rows that hold figures."""
    if grid.header_rows is None:
        grid.header_rows = count_header_rows(grid.rows)
    width, body = grid.width, grid.rows[grid.header_rows :]
    stub = _stub_width(body)
    headers, corner = read_header(grid.rows[: grid.header_rows], width, stub)
    _mark_references(headers, body, stub)
    rows: list[Row] = []
    outline = _Outline()
    restart: list[list[Box]] = []
    spanning: list[tuple[int, Box]] = []
    for number, boxes in enumerate(body, grid.header_rows):
        if not boxes:
            continue
        split = 0
        while split < len(boxes) and boxes[split].column < stub:
            split += 1
        labels, values = boxes[:split], boxes[split:]
        if values and not _holds_data(boxes, values):
            if _is_header(values, bool(labels), headers):
                restart.append(boxes)
            continue
        if restart and values:
            restated, new_corner = read_header(restart, width, stub)
            headers, corner = _restarted(headers, restated), new_corner + corner
            outline.restart()
            restart = []
        if not values:
            outline.heading(labels[0], number)
            continue
        outer: tuple[Label, ...] = ()
        if stub > 1:
            spanning = [(end, box) for end, box in spanning if end > number]
            above = [box for _, box in spanning]
            spanning += [(number + box.row_span, box) for box in labels if box.row_span > 1]
            labels = sorted(above + labels)
            if len(labels) > 1 and labels[0].row_span > 1:
                outer, labels = (parse_label(labels[0].text),), labels[1:]
        label, headings = outline.item(
            labels[0] if labels else None, number, grid.rows[number + 1 : number + 5]
        )
        rows.append(Row(number, label, headings + outer, values, headers, corner, boxes[0].bold))
    return _side_by_side(rows)


def _mark_references(headers: list[Header], body: Sequence[Sequence[Box]], stub: int) -> None:
    """A column with no header of its own holds no figures if it has only footnote numbers, or a range's dashes."""
    if not any(header.path for header in headers):
        return
    for column, header in enumerate(headers):
        if column > stub and (
            header.unlabelled or not header.path or header.path == headers[column - 1].path
        ):
            texts = [box.text for row in body for box in row if box.column == column]
            if all(len(text.strip("()")) == 1 for text in texts):
                headers[column] = header._replace(reference=True)


def _side_by_side(rows: list[Row]) -> list[Row]:
    """A long list printed in two or three panels across the page: each panel's figures take its own labels."""
    if len(rows) < 4 or not all(len(row.boxes) > 2 for row in rows[:4]):
        return rows
    labelled = set.intersection(
        *({box.column for box in row.boxes[1:-1] if box.text[:3].isalpha()} for row in rows[:4])
    )
    first = rows[0]
    starts = {column for column in labelled if first.headers[column].label in ("", *first.corner)}
    if not starts:
        return rows
    panels = []
    for row in rows:
        panels.append(replace(row, boxes=[]))
        for box in row.boxes:
            if box.column in starts:
                panels.append(replace(row, label=parse_label(box.text), boxes=[]))
            else:
                panels[-1].boxes.append(box)
    return [row for row in panels if row.boxes]


def _stub_width(body: Sequence[Sequence[Box]]) -> int:
    """How many columns hold labels: those to the left of the first figures."""
    first = [row[0].text for row in body if len(row) > 1 and row[0].column == 0]
    if first and all(parse_number(text) and not text.isdigit() for text in first):
        return 0
    stub = 1 << 30
    for row in body:
        for box in row:
            if box.column >= stub:
                break
            if box.column and parse_number(box.text) and not is_year(box.text):
                stub = box.column
        if stub == 1:
            break
    return stub if stub < 1 << 30 else 1


def _holds_data(boxes: Sequence[Box], values: Sequence[Box]) -> bool:
    if has_figures(boxes):
        return True
    figures = [box.text for box in values if parse_number(box.text)]
    if len(values) == len(boxes) or not figures:
        return False
    years = [int(text[:4]) for text in figures if is_year(text)]
    in_order = len(years) > 1 and all(abs(a - b) < 3 for a, b in zip(years, years[1:], strict=False))
    return not in_order and len(years) < len(figures)


def _is_header(values: Sequence[Box], labelled: bool, headers: list[Header]) -> bool:
    """Whether a row of words in the body starts new columns, and is not an item whose values are words."""
    phrases = [parse_period(box.text) for box in values]
    if labelled:
        return (
            len(values) > 2
            and [box.text for box in values]
            == [header.path[-1] for header in headers[-len(values) :] if header.path]
            or all(phrase.year and not phrase.month and len(rest) < 12 for phrase, rest in phrases)
            or any(phrase.months or box.bold for (phrase, _), box in zip(phrases, values, strict=True))
        )
    return any(len(box.text) > 3 and not box.text[0].islower() for box in values) or len(values) == 1


def _restarted(old: list[Header], restated: list[Header]) -> list[Header]:
    """Headers printed again further down. They keep whatever they do not restate."""
    banner = len({header.path for header in restated if header.path}) == 1
    lasts = {header.path[-1] for header in old if header.path}
    had_banner = len(lasts) == 1 and parse_period(min(lasts))[0] is NO_TIME
    headers = []
    for before, new in zip(old, restated, strict=True):
        timed = tuple(text for text in before.path if parse_period(text)[0] is not NO_TIME)
        untimed = tuple(text for text in before.path if text not in timed)
        if not new.path:
            new = before
        elif not new.series and new.phrase is NO_TIME:
            new = before._replace(scale=new.scale, measure=new.measure)
        elif not new.series:
            phrase = new.phrase.over(before.phrase)
            new = (parse_header(new.path + untimed) if before.series else new)._replace(
                phrase=phrase, varies=before.varies
            )
        elif new.phrase is NO_TIME and banner:
            kept = before.path[:-1] if had_banner else before.path
            new = parse_header(kept + new.path) if had_banner or not timed else parse_header(new.path + timed)
        headers.append(new if new.scale is not NO_SCALE or new.measure else new._replace(scale=before.scale))
    return headers


@dataclass(slots=True)
class _Open:
    label: Label
    indent: float
    bold: bool
    number: int
    printed: str = ""  # a heading's text; "" for an item that has figures of its own
    inner: float | None = None  # the indent of the first row under it


class _Outline:
    """The headings that are open as the rows go by, judged by indent, weight and totals."""

    def __init__(self) -> None:
        self.open: list[_Open] = []

    def restart(self) -> None:
        self.open = [entry for entry in self.open if entry.inner is None and entry.printed]

    def heading(self, box: Box, number: int) -> None:
        label = parse_label(box.text)
        timed = label.phrase != NO_TIME
        while self.open:
            last = self.open[-1]
            if last.printed and last.inner is None:  # nothing under it yet
                if box.indent >= last.indent or last.label.phrase != NO_TIME:
                    break
            elif timed and any(entry.label.phrase != NO_TIME for entry in self.open):
                pass
            elif last.printed and (
                last.indent < box.indent
                or (last.label.phrase != NO_TIME and not timed)
                or (last.indent == box.indent and last.bold and not box.bold)
            ):
                break
            self.open.pop()
        self.open.append(_Open(label, box.indent, box.bold, number, box.text))

    def item(
        self, box: Box | None, number: int, below: Sequence[Sequence[Box]]
    ) -> tuple[Label, tuple[Label, ...]]:
        stack = self.open
        if box is None:
            while stack and not stack[-1].printed:
                stack.pop()
            headings = tuple([entry.label for entry in stack])
            if stack and stack[-1].inner is not None and stack[-1].label.phrase is NO_TIME:
                stack.pop()
            return parse_label(""), headings
        text, indent = box.text, box.indent
        if stack and (last := stack[-1]).number == number - 1 and _wraps(last.printed, text):
            text, indent = f"{last.printed} {text}", last.indent
            stack.pop()
        label = parse_label(text)
        while stack:
            last = stack[-1]
            if label.result and (
                not last.printed or (last.inner is not None and SIDE_OF_RESULT.search(last.label.text))
            ):
                pass
            elif last.printed:
                if last.inner is None or indent > last.indent or last.label.phrase != NO_TIME:
                    break
                if indent == last.indent and (last.inner <= indent or label.total):
                    break
            elif indent > last.indent and not label.total:
                break
            stack.pop()
        headings = tuple([entry.label for entry in stack])
        for entry in stack:
            if entry.inner is None:
                entry.inner = indent
        if not label.total:
            if label.phrase == NO_TIME and not label.edge and len(stack) < 12 and _has_parts(indent, below):
                stack.append(_Open(label, indent, box.bold, number))
        elif stack and stack[-1].label.phrase == NO_TIME:
            stack.pop()
        return label, headings


def _has_parts(indent: float, below: Sequence[Sequence[Box]]) -> bool:
    """Whether the next two rows are set further in. One alone is more often a subtotal than a part."""
    if not below or (below[0] and below[0][0].indent <= indent):
        return False
    firsts = [row[0] for row in below if row][:2]
    return len(firsts) == 2 and all(box.column == 0 and box.indent > indent for box in firsts)


def _wraps(above: str, text: str) -> bool:
    """Whether `text` is the second line of a label that began in the row above."""
    if not above or above[-1] == ":":
        return False
    return (text[0].islower() and above[0].isupper()) or RUNS_ON.search(above[-12:]) is not None
