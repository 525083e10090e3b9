"""What a line near a table is. `start` is where the table's figures begin, from the left."""

from collections.abc import Sequence

from insightrank.finance.statements import STATEMENT
from insightrank.parse.periods import parse_period
from insightrank.parse.scales import without_scale
from insightrank.read.layout.row_tree import RUNS_ON
from insightrank.read.placed.figures import has_gap
from insightrank.read.placed.page import LINE_DROP, Line
from insightrank.read.placed.text_columns import is_running_text

INTRODUCES = ("follows:", "following:", "below:", "follow:")
LABELS = 0.45  # of the way to the figures: what starts before it is a label, and no header
FULL = 0.7  # of the text's width: a line that runs further is prose


def is_over(line: Line, start: float) -> bool:
    """Whether the line has text over the figures, apart from any label."""
    last = line.pieces[-1]
    left = line.margins[0]
    return last.right > start - line.size and (
        last.left > left + LABELS * (start - left)
        or (len(line.pieces) > 1 and last.left > left + 5 * line.size)
    )


def is_prose(line: Line, start: float) -> bool:
    pieces = line.pieces
    if len(pieces) > 1 and len(pieces[0].text) < 5 and len(pieces[1].words) > 5:  # a bullet or a footnote
        pieces = pieces[1:]
    left, right = line.margins
    if has_gap(pieces):  # a row or a header, unless these are columns of text
        return len(pieces) == 2 and all(len(own.words) > 6 and is_running_text(own) for own in pieces)
    if pieces[0].left > left + max(LABELS * (start - left), 5 * line.size) or is_note(line.text):
        return False
    reach = max(start + 4 * line.size, left + FULL * (right - left))
    return line.right > reach or introduces(line.text)


def is_in_prose(lines: Sequence[Line], number: int, start: float) -> bool:
    """A paragraph's last line may be short."""
    line, above = lines[number], lines[max(number - 1, 0)]
    is_rest = len(line.pieces) == 1 and line.drop < LINE_DROP and line.left < above.left + line.size
    return is_prose(line, start) or (
        is_rest
        and line.text[-1] in ".:"
        and above.text[-1] not in ".:"
        and not above.figures
        and is_prose(above, start)
    )


def introduces(text: str) -> bool:
    return text.endswith(INTRODUCES) or (text[-1] in ":." and (" follow" in text or " below" in text))


def is_rest_of(label: str, text: str) -> bool:
    """Whether the words alone show that `text` goes on from the label: "Balance at June" and "30, 2023"."""
    if text[0].isdigit() and label[-1].isalpha():
        return bool(parse_period(f"{label.rpartition(' ')[2]} {text[:3]}")[0].day)
    return text.lstrip("(")[:1].islower() or RUNS_ON.search(label[-12:]) is not None


def is_note(text: str) -> bool:
    """Whether it is only a remark in brackets, such as a scale."""
    return text[0] == "(" and text[-1] == ")" and not without_scale(text)


def is_title(line: Line) -> bool:
    """Whether it names a financial statement, and is set as a title."""
    text = line.pieces[0].text
    is_centred = abs(line.pieces[0].middle - sum(line.margins) / 2) < 3 * line.size
    is_heading = line.left < line.margins[0] + line.size and (line.opens_page or text.isupper())
    return len(line.pieces) == 1 and (is_centred or is_heading) and STATEMENT.match(text) is not None
