"""A document's blocks in reading order, as paragraphs and titled tables, each in its section."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from insightrank.read.blocks import Block
from insightrank.read.cells import Context
from insightrank.read.grid import Box, Grid
from insightrank.read.pages import join_pages
from insightrank.read.scales import NO_SCALE, Scale, parse_scale
from insightrank.read.titles import CONTINUED, PROSE, STATEMENT, find_title, is_caption, is_heading, own_title

ITEM = re.compile(
    r"items? ?(?P<number>\d{1,2}(?: ?[a-d]\b)?)(?P<stop>[ .:–—-]*)(?P<title>[A-Z(\[][^(]{0,160}?)?(?:\.(?: |$)| \(|$)",
    re.IGNORECASE,
)
NOTE = re.compile(
    r"(?:(?:Note|NOTE) (?:\d{1,2}|[A-Z])\b[ .:–—)-]*|\(?(?P<number>\d{1,2})[.) ] ?[–—-]? ?)[A-Z][A-Za-z]"
)
PAGE_REFERENCE = re.compile(r"(?<!\d,) (?:F-)?\d{1,3}$")
NOTES_START = re.compile(r"notes to (?:the )?(?:\w+ ){0,4}financial statements", re.IGNORECASE)
DISCUSSION = re.compile(
    r"management['’]?s['’]? discussion (?:and|&) analysis|financial review$", re.IGNORECASE
)
RESULTS = re.compile(
    r"(?:consolidated )?(?:results of operations|operating results)|financial discussion", re.IGNORECASE
)
DISCUSSING_ITEM = re.compile(r"discussion|selected|operating and financial review", re.IGNORECASE)
ALL_TABLES = re.compile(
    r"\btabular\b|\bin (?:the |all )?tables\b|\ball (?:dollar )?amounts\b|unless otherwise|as otherwise|except (?:as|where) "
)

STATEMENTS_SECTION = "Financial Statements"
_NOTES = "Notes to Financial Statements"
_DISCUSSION = "Management's Discussion and Analysis"


@dataclass(slots=True)
class Flow:
    paragraphs: list[tuple[str, str]] = field(default_factory=list)  # section and text
    grids: list[Grid] = field(default_factory=list)
    contexts: list[Context] = field(default_factory=list)
    dropped: Counter[str] = field(default_factory=Counter)


@dataclass(slots=True)
class _Place:
    """Where in the document the reading has got to."""

    exhibit: bool = False
    section: str = ""
    item: str = ""
    note: int = 0
    in_notes: bool = False
    scale: Scale = NO_SCALE  # stated for all the tables from here on
    since_part: int = 99  # lines since an item or the notes began

    def pass_line(self, line: str) -> None:
        self.since_part += 1
        if (len(line) < 200 or line[:4].lower() == "item") and not (
            line[-1].isdigit() and len(line) > 14 and PAGE_REFERENCE.search(line)
        ):
            self._enter(line)
        if ("llions" in line or "usands" in line or line.isupper()) and (
            scale := parse_scale(line[:1500])
        ).amounts:
            heads_part = (
                self.since_part < 4 and len(line) < 200 and (self.since_part == 0 or is_caption(line))
            )
            if heads_part or ALL_TABLES.search(line.lower()):
                # Such a note rarely means the option and award tables, unless it names shares.
                named = "share" in line.lower().partition("except")[0] or scale.shares != scale.amounts
                self.scale = scale if named else scale._replace(shares=None)

    def pass_statement(self, title: str) -> None:
        """Note a table with a primary statement's title. Notes and the discussion may hold such tables too."""
        self.since_part = 99
        if self.section == _NOTES or not (self.in_notes or DISCUSSING_ITEM.search(self.section)):
            self.section, self.in_notes, self.note = STATEMENTS_SECTION, False, 0
        elif self.section == _DISCUSSION and "consolidated" in title.lower():
            self.section, self.scale = STATEMENTS_SECTION, NO_SCALE

    def _enter(self, line: str) -> None:
        if item := ITEM.match(line):
            number = item["number"].upper()
            heads = not PROSE.search(item[0]) and (item.end() == len(line) or item["stop"].strip())
            if heads and (item["title"] or number != self.item):
                self.section, self.item = CONTINUED.sub("", item[0].rstrip(" (.")), number
                self.in_notes, self.scale, self.since_part = False, NO_SCALE, 0
        elif self.since_part == 1 and self.item and len(self.section) < 10 and is_heading(line.rstrip(".")):
            self.section = f"{self.section}. {line.rstrip('.')}"
        elif NOTES_START.match(line) and line[-1] != ".":
            if not self.in_notes:
                self.section, self.in_notes, self.note = _NOTES, True, 0
            self.since_part = 0
        elif (note := NOTE.match(line)) and is_heading(line.rstrip(".")):
            # A bare number heads a note only in sequence; otherwise it is a footnote's or a list's.
            among_statements = self.in_notes or self.section == STATEMENTS_SECTION
            if not note["number"] or (
                among_statements
                and 0 < int(note["number"]) - self.note < 3
                and (self.in_notes or line[0] == "1")
            ):
                self.section, self.in_notes = CONTINUED.sub("", line).rstrip(" .:"), among_statements
                self.note = int(note["number"] or 99)
        elif (
            DISCUSSION.match(line) or (self.exhibit and not self.section and RESULTS.match(line))
        ) and is_heading(line):
            if not DISCUSSION.search(self.section):
                self.section, self.in_notes = _DISCUSSION, False
            self.since_part = 0


def read_flow(parts: Sequence[Sequence[Block]]) -> Flow:
    """`parts` are the blocks of a main document and of each of its exhibits."""
    flow = Flow()
    for number, part in enumerate(parts):
        place = _Place(exhibit=number > 0)
        above: list[str] = []  # the lines since the last table, within this section
        blocks, running_scale = join_pages(part, flow.dropped)
        for block in blocks:
            if isinstance(block, Grid):
                _add_table(flow, block, above, place, running_scale)
                above = []
                continue
            section = place.section
            place.pass_line(block)
            if place.section == section:
                above.append(block)
            else:
                above = [place.section if len(block) < 200 and place.section.startswith(block[:6]) else block]
            flow.paragraphs.append((place.section, block))
    return flow


def _add_table(flow: Flow, grid: Grid, above: list[str], place: _Place, running_scale: Scale) -> None:
    title, lead_in = find_title(above)
    if flow.grids and _continues(flow.grids[-1], grid, title, above):
        flow.grids[-1].rows += grid.rows[grid.header_rows :]
        return
    if flow.grids and _is_next_part(flow.grids[-1], grid, above):
        flow.grids[-1].rows += [[Box(0, line, bold=True)] for line in above] + grid.rows
        return
    own = own_title(grid)
    grid.title = grid.title or (own if STATEMENT.match(own) else title or own)
    statement = STATEMENT.match(grid.title)
    if statement:
        place.pass_statement(grid.title)
    beside = bool(flow.grids) and flow.contexts[-1].section == place.section
    follows = beside and not statement and len(above) < 3 and all(len(line) < 70 for line in above)
    if beside and not grid.title:
        grid.title = flow.grids[-1].title
        lead_in += flow.contexts[-1].lead_in[:4] if follows else ()
    scale = running_scale if place.scale is NO_SCALE else place.scale
    flow.grids.append(grid)
    flow.contexts.append(Context(place.section, len(flow.paragraphs), lead_in, scale, follows))


def _is_next_part(last: Grid, grid: Grid, above: list[str]) -> bool:
    """Whether `grid` is more of a statement, such as a balance sheet's liabilities, under a heading of its own."""
    if (
        grid.header_rows
        or grid.width != last.width
        or not 0 < len(above) < 3
        or not STATEMENT.match(last.title)
    ):
        return False
    return all(is_heading(line) and not STATEMENT.match(line) for line in above)


def _continues(last: Grid, grid: Grid, title: str, above: list[str]) -> bool:
    """Whether `grid` is the rest of `last`, after a page break."""
    if any(len(line) > 130 for line in above) or (title and title != last.title) or grid.width != last.width:
        return False
    if above and not title and not all(CONTINUED.search(line) or is_caption(line) for line in above):
        return False
    header = [[box.text for box in row] for row in grid.rows[: grid.header_rows] if row]
    if header and header != [[box.text for box in row] for row in last.rows[: last.header_rows] if row]:
        return False
    firsts = [
        next((row[0].text for row in part.rows[part.header_rows :] if row), "") for part in (last, grid)
    ]
    return firsts[0] != firsts[1] and bool(header or grid.width > 2 or last.header_rows)
