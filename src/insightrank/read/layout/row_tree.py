"""The headings that each row of a table stands under."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, takewhile

from insightrank.document import Box
from insightrank.parse.numbers import parse_number
from insightrank.parse.periods import NO_TIME
from insightrank.read.layout.row_labels import Label, parse_label

SIDE_OF_RESULT = re.compile(
    r"(?:expenses?|revenues?|costs?|sales|deductions)\)?(?:, net)?$|^other \(?(?:income|expense)|^cost of",
    re.IGNORECASE,
)
GRAND_TOTAL = re.compile(r"(?:total )?(?:assets|liabilities(?: and .*)?)", re.IGNORECASE)
RUNS_ON = re.compile(r"(?:\b(?:and|of|to|for|in|from|by|on|the|or|with|before|at|net of)|,|(?<! )-)$")

_DEEPEST = 8
_MOST_PARTS = 30
_ROUNDING = 0.005
_LONGEST = 300  # characters of a heading; anything longer is a paragraph set in the table


@dataclass(slots=True)
class _Open:
    label: Label
    indent: float
    bold: bool
    number: int
    printed: str = ""  # a heading's text; "" for an item that has figures of its own
    inner: float | None = None  # the indent of the first row under it


class RowTree:
    """The headings that are open as the rows go by, judged by indent, weight and totals."""

    def __init__(self, rows: Sequence[Sequence[Box]], is_accounts: bool) -> None:
        self.rows, self.is_accounts = rows, is_accounts
        self.open: list[_Open] = []
        self.opened = 0  # the row of an opening balance that is yet to close
        self.has_closed = False  # the last item was that closing balance

    def restart(self) -> None:
        self.open = [entry for entry in self.open if entry.inner is None and entry.printed]

    def heading(self, box: Box, number: int) -> None:
        if len(box.text) > _LONGEST or box.text.lower().startswith("commitments and conting"):
            return
        if self.open and (above := self.open[-1]).number == number - 1 and _wraps(above.printed, box.text):
            box = box._replace(text=f"{self.open.pop().printed} {box.text}", indent=above.indent)
        label = parse_label(box.text)
        del self.open[_DEEPEST:]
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
            headings = tuple([entry.label for entry in stack])
            if stack and stack[-1].inner is not None and stack[-1].label.phrase is NO_TIME:
                stack.pop()
            return parse_label(""), headings
        text, indent = box.text, box.indent
        if stack and (last := stack[-1]).number == number - 1 and _wraps(last.printed, text):
            text, indent = f"{last.printed} {text}", last.indent
            stack.pop()
        label = parse_label(text)
        closes = label.total
        is_after_balance, self.has_closed = self.has_closed, bool(label.edge == "closing" and self.opened)
        if is_after_balance and label.total and label.edge:  # of all the roll-forwards, not of the last
            del stack[-1:]
        if label.edge == "opening":
            self.opened = number
        elif label.edge and self.opened:  # the headings of a roll-forward's movements end with them
            stack[:] = [entry for entry in stack if entry.number < self.opened]
            self.opened = 0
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
                if indent == last.indent and _restates(last.label.text, label.text):
                    closes = True
                    break
            elif indent > last.indent and not label.total:
                break
            stack.pop()
        if label.total and GRAND_TOTAL.fullmatch(label.text):
            while len(stack) > 1 and not GRAND_TOTAL.fullmatch(stack[-1].label.text):
                stack.pop()
        headings = tuple([entry.label for entry in stack])
        for entry in stack:
            if entry.inner is None:
                entry.inner = indent
        if not closes:
            if (
                label.phrase == NO_TIME
                and not label.edge
                and len(stack) < _DEEPEST
                and len(text) < _LONGEST
                and _has_parts(indent, self.rows[number + 1 : number + 5])
                and (not self.is_accounts or _is_their_sum(indent, self.rows[number : number + _MOST_PARTS]))
            ):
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


def _is_their_sum(indent: float, rows: Sequence[Sequence[Box]]) -> bool:
    """Whether the first row is the whole of those set in below it. In accounts it often only leads them."""
    whole, *parts = filter(None, rows)
    figure = next((box for box in whole[1:] if (number := parse_number(box.text)) and number.value), None)
    if figure is None or whole[0].text.endswith(":") or parts[0][0].text.lower().startswith("of which"):
        return True
    sizes = [
        number.value
        for row in (whole, *takewhile(lambda row: row[0].indent > indent, parts))
        for box in row
        if box.column == figure.column
        and row[0].indent <= parts[0][0].indent
        and (number := parse_number(box.text))
    ]
    return any(abs(total - sizes[0]) <= _ROUNDING * abs(sizes[0]) for total in accumulate(sizes[1:]))


def _restates(heading: str, label: str) -> bool:
    """Whether a row is its heading's total, as "Loss per share" is under "Loss per share, basic"."""
    return " " in label and heading.lower().startswith(label.lower())


def _wraps(above: str, text: str) -> bool:
    """Whether `text` is the second line of a label that began in the row above."""
    if not above or above[-1] == ":":
        return False
    is_rest = text.lstrip("(")[:1].islower() or (text[0] + text[-1] == "()" and text[1:-1].isalpha())
    return (is_rest and above[0].isupper()) or RUNS_ON.search(above[-12:]) is not None
