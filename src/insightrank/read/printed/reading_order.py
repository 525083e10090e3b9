"""A document's blocks in reading order, as paragraphs and titled tables, each in its section."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from insightrank.document import Grid
from insightrank.finance.statements import STATEMENT
from insightrank.parse.scales import NO_SCALE, Scale, parse_scale
from insightrank.read.layout.blocks import Block
from insightrank.read.layout.context import Context
from insightrank.read.printed.pages import join_pages
from insightrank.read.printed.sections import Place
from insightrank.read.printed.titles import (
    CONTINUED,
    PROSE,
    SHORT,
    find_title,
    is_caption,
    is_heading,
    own_title,
)

MOST_NOTES = 4
# The running head of the statements does not reach what auditors and officers are paid.
PAY = re.compile(r"account\w+ fees|executive compensation", re.IGNORECASE)
FOOTNOTE = re.compile(r"^(?:\(\w\)|\*+|\d(?= [A-Z])|Note:) ?")
NAMES_ITS_SUBJECT = re.compile(r"(?:[\w'’-]+ ){1,6}in \w+s(?: of [\w ]{1,20})?\.?$")


@dataclass(slots=True)
class Flow:
    paragraphs: list[tuple[str, str]] = field(default_factory=list)  # section and text
    grids: list[Grid] = field(default_factory=list)
    contexts: list[Context] = field(default_factory=list)
    dropped: Counter[str] = field(default_factory=Counter)
    notes: list[str] = field(default_factory=list)


def read_flow(parts: Sequence[Sequence[Block]]) -> Flow:
    """`parts` are the blocks of a main document and of each of its exhibits."""
    flow = Flow()
    for number, part in enumerate(parts):
        place = Place(exhibit=number > 0)
        above: list[str] = []  # the lines since the last table, within this section
        blocks, running_scale = join_pages(part, flow.dropped)
        for position, block in enumerate(blocks):
            if isinstance(block, Grid):
                _add_table(flow, block, above, place, running_scale)
                above = []
                below = blocks[position + 1 : position + 2 + MOST_NOTES]
                if notes := _scale_notes(below):
                    flow.contexts[-1] = flow.contexts[-1]._replace(notes=notes)
                continue
            section = place.section
            place.pass_line(block)
            if place.section == section:
                above.append(block)
            else:
                above = [
                    place.section if len(block) < SHORT and place.section.startswith(block[:6]) else block
                ]
            flow.paragraphs.append((place.section, block))
    return flow


def _scale_notes(below: Sequence[Block]) -> tuple[str, ...]:
    """The notes of scale among the footnotes of a table. A caption of the next table is none."""
    notes = []
    for line, after in zip(below[:MOST_NOTES], [*below[1:], ""], strict=False):
        if isinstance(line, Grid) or not (FOOTNOTE.match(line) or "usands" in line or "llions" in line):
            break
        text = FOOTNOTE.sub("", line)
        if len(text) < SHORT and parse_scale(text) is not NO_SCALE:
            is_of_next = text == line and (isinstance(after, Grid) or (after and is_caption(after)))
            if not is_of_next and (is_caption(text) or NAMES_ITS_SUBJECT.match(text)):
                notes.append(text)
    return tuple(notes)


def _add_table(flow: Flow, grid: Grid, above: list[str], place: Place, running_scale: Scale) -> None:
    title, lead_in = find_title(above)
    if flow.grids and _continues(flow.grids[-1], grid, title, above):
        flow.grids[-1].extend(grid, grid.header_rows or 0)
        return
    if flow.grids and _is_next_part(flow.grids[-1], grid, above):
        flow.grids[-1].extend(grid, headings=above)
        return
    own = own_title(grid)
    grid.title = grid.title or (own if STATEMENT.match(own) else title or own)
    statement = STATEMENT.match(grid.title)
    if statement:
        place.pass_statement(grid.title)
    beside = bool(flow.grids) and flow.contexts[-1].section == place.section
    follows = (
        beside
        and not statement
        and len(above) < 3
        and all(len(line) < 70 and not PROSE.search(line) for line in above)
    )
    if follows and not grid.title:
        grid.title = flow.grids[-1].title
        lead_in += flow.contexts[-1].lead_in[:4]
    elif not grid.title and place.note:
        grid.title = place.section
    running_scale = next((own for own in map(parse_scale, grid.page_head) if own.amounts), running_scale)
    scale = running_scale if place.scale is NO_SCALE and not PAY.search(place.section) else place.scale
    flow.grids.append(grid)
    flow.contexts.append(Context(place.section, len(flow.paragraphs), lead_in, scale, follows))


def _is_next_part(last: Grid, grid: Grid, above: list[str]) -> bool:
    """Whether `grid` is more of a statement under a heading of its own, such as the liabilities."""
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
