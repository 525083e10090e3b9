"""Headings among a document's lines, and the title and introduction of a table."""

import re
from collections.abc import Sequence

from insightrank.document import Grid
from insightrank.finance.statements import STATEMENT
from insightrank.parse.caches import cached_by_label
from insightrank.parse.periods import parse_period
from insightrank.parse.scales import NO_SCALE, parse_scale, without_scale
from insightrank.read.layout.headers import without_marks

PAGE_HEAD = re.compile(
    r"form 10-[kq]|annual report \d|^part [iv]+$|^notes?$|^see (?:accomp|notes)|^press release"
    r"|^(?:none|not applicable|n/a)$",
    re.IGNORECASE,
)
COMPANY = re.compile(r"\b(?:inc|corp|corporation|company|subsidiar\w+|ltd|limited|plc|llc)\b", re.IGNORECASE)
CONTINUED = re.compile(r"[ ,–—-]*\(?\b(?:continued|cont['’]?d\.?|concluded)\)?$", re.IGNORECASE)
PROSE = re.compile(
    r"\b(?:follow(?:s|ing|$)|below|(?:is|are|was|were|has|have|had|we|consists?|consisted)\b)", re.IGNORECASE
)
FIGURES = re.compile(r"[$%]|\d[,.]\d")
RUN_IN_HEADING = re.compile(
    r"(?!(?:The|This|These|In|On|For|As|At|See|Our|Mr|During)\b)"
    r"((?=[A-Z])(?:[^\s.:—–]{1,30} ){0,7}[^\s.:—–]{4,30}?)"
    r"(?<!Corp) ?(?:[.:] |[—–] ?| - )[A-Z]"
)

UNFINISHED = (" and", " of", " to", " for", " AND", " OF", " TO", " FOR")  # a title's first line
SHORT = 200  # characters; no heading or caption is longer


def is_heading(line: str) -> bool:
    """Whether a line reads as a heading: short, capitalised, with no verb, amount or full stop."""
    if not 2 < len(line) < 130 or line[0].islower() or not (line[0].isalnum() or line[0] == "("):
        return False
    if line[-1] in ".;," and not (line[-4:].lower() in ("inc.", "ltd.", "orp.") and STATEMENT.match(line)):
        return False
    return (
        not (line[0] == "(" and (line[-1] == ")" or line.count(" ") > 7))
        and not PROSE.search(line)
        and not FIGURES.search(line)
    )


def heading_of(line: str) -> str | None:
    """The line if it is a heading, or else the run-in heading that it opens with."""
    if is_heading(line):
        return line
    run_in = RUN_IN_HEADING.match(line)
    return run_in[1] if run_in and is_heading(run_in[1]) else None


@cached_by_label
def is_caption(line: str) -> bool:
    """Whether a line only gives a scale or a period."""
    return len(line) < SHORT and line.count(" the ") < 2 and not parse_period(without_scale(line))[1]


def find_title(above: Sequence[str]) -> tuple[str, tuple[str, ...]]:
    """The nearest heading among the lines above a table, and the lines that introduce it, nearest first."""
    lead_in: list[str] = []
    introduced = False  # a sentence has been passed, so what lies above it is not about this table alone
    title = ""
    lines = [line for line in above[:-31:-1] if len(line) > 2]
    for distance, line in enumerate(lines):
        caption = is_caption(line)
        heading = "" if caption else _as_title(line)
        if heading and (first := "".join(lines[distance + 1 : distance + 2])).endswith(UNFINISHED):
            heading = _as_title(f"{first} {line}") or heading
        if not introduced and distance < 6:
            lead_in.append(line if len(line) < SHORT else line[-400:].rpartition(". ")[2])
            introduced = not (caption or heading)
            if introduced and parse_scale(line[-600:]) is not NO_SCALE:
                lead_in.append(line[-600:])
        if heading and not introduced and STATEMENT.match(heading):
            page_head = [line for line in lines[distance + 1 : distance + 3] if len(line) < SHORT]
            return _without_company(heading), (
                *lead_in,
                *(line for line in page_head if parse_scale(line).amounts),
            )
        if not title and not caption:
            title = heading or ("" if distance > 1 or is_heading(line) else heading_of(line) or "")
        if title and (introduced or distance >= 5):
            break
    return title, tuple(lead_in)


def _as_title(line: str) -> str:
    """A heading without its scale, marks and "(continued)"; nothing for any other line."""
    if len(line) >= SHORT:
        return ""
    words = CONTINUED.sub("", without_marks(without_scale(line))).rstrip(" :-–—")
    if line[0].isupper():  # "Unaudited balance sheets" has lost its capital
        words = words[:1].upper() + words[1:]
    if words[-1:].isdigit() and len(words) > 30 and STATEMENT.match(words):
        words = parse_period(words)[1]  # "Balance Sheets December 31, 2023 and 2022"
    introduces = line[-1] == ":" and len(words) > 50
    return words if is_heading(words) and not introduces and not PAGE_HEAD.search(words) else ""


def _without_company(title: str) -> str:
    statement = STATEMENT.match(title)
    if statement and COMPANY.search(title, 0, statement.start("name")) and "parent" not in title.lower():
        return title[statement.start("name") :]
    return title


def own_title(grid: Grid) -> str:
    """A title set in the table's first rows."""
    header_rows = grid.header_rows or 0
    rows = grid.rows[: header_rows + 2]
    for row in rows[:header_rows] + [row for row in rows[header_rows:] if len(row) == 1]:
        if (
            row
            and len(row[0].text) > 12
            and STATEMENT.match(row[0].text)
            and (title := _as_title(row[0].text))
        ):
            return _without_company(title)
    alone = (row[0].text for row in rows[:header_rows] if len(row) == 1 and row[0].column == 0)
    return next((title for line in alone if not is_caption(line) and (title := _as_title(line))), "")
