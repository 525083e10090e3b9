"""A table's body: each row's label, the headings above it, and the column headers in force."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from insightrank.read.grid import Box, Grid
from insightrank.read.headers import (
    TOTAL,
    Header,
    column_paths,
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
OPENING = re.compile(r"\bbeginning\b|\bopening balance|\bstart of\b|\b(?:at|of|balance,?) (?:january|jan\.) 1$")
CLOSING = re.compile(
    r"\bend of (?:the )?(?:fiscal )?(?:year|period|quarter)|\b(?:ending|closing) balance|[ -]ending$|^ending\b"
    r"|\b(?:year|period)[- ]end\b|\b(?:at|of|balance,?) (?:december|dec\.) 31$"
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


@dataclass(slots=True)
class Row:
    number: int
    label: Label
    headings: tuple[Label, ...]
    boxes: Sequence[Box]  # those to the right of the label
    headers: list[Header]  # by column
    stub: str  # the header above the labels
    bold: bool
    phrase: Phrase = NO_TIME  # a period that the row's place in the table gives it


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
    edge = "opening" if OPENING.search(lower) else "closing" if CLOSING.search(lower) else None
    if phrase != NO_TIME and not dated:
        if phrase.month and not phrase.months and BALANCE.search(lower) and "$" not in text and " due " not in lower:
            phrase = phrase._replace(months=0)
        elif not (phrase.months and phrase.year) and not (phrase.year and lower.startswith(("fiscal", str(phrase.year))) and len(rest) < 12 and not rest.endswith(("otes", "lan", "onds"))):
            phrase = NO_TIME
    if phrase.several:
        phrase = NO_TIME
    total = bool(TOTAL.match(text) or SUBTOTAL.match(lower))
    return Label(text, phrase, dated, edge, scale, parse_measure(text), total)


def read_rows(grid: Grid) -> list[Row]:
    """The rows that hold figures."""
    if grid.header_rows is None:
        grid.header_rows = count_header_rows(grid.rows)
    width, body = grid.width, grid.rows[grid.header_rows :]
    stub = _stub_width(body)
    top = grid.rows[: grid.header_rows]
    headers = [parse_header(path) for path in column_paths(top, width, stub)]
    stub_text = _stub_text(top, stub)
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
            if _is_header(values, bool(labels)):
                restart.append(boxes)
            continue
        if restart and values:
            headers = _restarted(headers, column_paths(restart, width, stub))
            stub_text = _stub_text(restart, stub) or stub_text
            outline.restart(restart[-1][0].column >= stub)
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
        label, headings = outline.item(labels[0] if labels else None, number)
        rows.append(Row(number, label, headings + outer, values, headers, stub_text, boxes[0].bold))
    return rows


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


def _stub_text(rows: Sequence[Sequence[Box]], stub: int) -> str:
    return " ".join(row[0].text for row in rows if row and row[0].column < stub)


def _holds_data(boxes: Sequence[Box], values: Sequence[Box]) -> bool:
    if has_figures(boxes):
        return True
    figures = [box.text for box in values if parse_number(box.text)]
    if len(values) == len(boxes) or not figures:
        return False
    years = [int(text[:4]) for text in figures if is_year(text)]
    in_order = len(years) > 1 and all(abs(a - b) < 3 for a, b in zip(years, years[1:], strict=False))
    return not in_order and len(years) < len(figures)


def _is_header(values: Sequence[Box], labelled: bool) -> bool:
    """Whether a row of words in the body starts new columns, and is not an item whose values are words."""
    phrases = [parse_period(box.text) for box in values]
    if labelled:
        return all(phrase.year and not phrase.month and len(rest) < 12 for phrase, rest in phrases) or any(
            phrase.months or box.bold for (phrase, _), box in zip(phrases, values, strict=True)
        )
    return any(len(box.text) > 3 and not box.text[0].islower() for box in values) or len(values) == 1


def _restarted(old: list[Header], paths: list[tuple[str, ...]]) -> list[Header]:
    """Headers printed again further down. They keep whatever they do not restate."""
    headers = []
    for before, path in zip(old, paths, strict=True):
        new = parse_header(path)
        if not new.series and new.phrase == NO_TIME:
            new = before._replace(scale=new.scale, measure=new.measure) if path else before
        elif not new.series:
            phrase = new.phrase.over(before.phrase) if not new.phrase.month or new.phrase.months is None else new.phrase
            kept = tuple(text for text in before.path if parse_period(text)[0] == NO_TIME)
            new = parse_header(path + kept)._replace(phrase=phrase) if before.series else new._replace(phrase=phrase)
        elif new.phrase == NO_TIME and len(set(filter(None, paths))) == 1:
            new = parse_header(path + tuple(text for text in before.path if parse_period(text)[0] != NO_TIME))
        headers.append(new if new.scale != NO_SCALE else new._replace(scale=before.scale))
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

    def restart(self, keep_latest: bool) -> None:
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

    def item(self, box: Box | None, number: int) -> tuple[Label, tuple[Label, ...]]:
        stack = self.open
        if box is None:
            while stack and not stack[-1].printed:
                stack.pop()
            return parse_label(""), tuple([entry.label for entry in stack])
        text, indent = box.text, box.indent
        if stack and (last := stack[-1]).number == number - 1 and _wraps(last.printed, text):
            text, indent = f"{last.printed} {text}", last.indent
            stack.pop()
        label = parse_label(text)
        while stack:
            last = stack[-1]
            if last.printed:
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
            if label.phrase == NO_TIME and not label.edge and len(stack) < 12:
                stack.append(_Open(label, indent, box.bold, number))
        elif stack and stack[-1].label.phrase == NO_TIME:
            stack.pop()
        return label, headings


def _wraps(above: str, text: str) -> bool:
    """Whether `text` is the second line of a label that began in the row above."""
    if not above or above[-1] == ":":
        return False
    return (text[0].islower() and above[0].isupper()) or RUNS_ON.search(above[-12:]) is not None
