"""A document's blocks in reading order: page furniture out, sentences and tables rejoined, titles found."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from insightrank.read.cells import Context
from insightrank.read.grid import Box, Grid
from insightrank.read.headers import has_figures, without_marks
from insightrank.read.periods import NO_TIME, parse_period
from insightrank.read.scales import NO_SCALE, parse_scale, without_scale

Block = str | Grid

PAGE_NUMBER = re.compile(r"(?:page )?[-–—(]? ?(?:[a-z]{1,2} ?[-–] ?)?(?:\d{1,3}|[ivx]{1,5}) ?[-–—)]?\.?", re.IGNORECASE)
EDGE_NUMBER = re.compile(r"^\d{1,3}\b|\b\d{1,3}$")
BACK_LINK = re.compile(r"(?:back to |return to )?(?:table of contents|index(?: to (?:consolidated )?financial statements)?)", re.IGNORECASE)
ITEM = re.compile(r"items? ?\d{1,2} ?[a-d]?\b[ .:–—-]*(?:[A-Z(\[]|$)", re.IGNORECASE)
NOTE = re.compile(r"(?:(?:Note|NOTE) (?:\d{1,2}|[A-Z])\b[ .:–—)-]*|\(?\d{1,2}[.)] ?[–—-]? ?)[A-Z][A-Za-z]")
NOTES_START = re.compile(r"notes to (?:the )?(?:\w+ ){0,4}financial statements", re.IGNORECASE)
STATEMENT = re.compile(
    r"(?:[\w.,&'’ -]{0,70} )?(?:balance sheets?|(?:income|cash flows?) statements?|statements? of (?:\w+ ){0,3}"
    r"(?:operations|income|earnings|loss|cash flows?|financial (?:position|condition)|\S+ (?:equity|deficit)|equity))\b",
    re.IGNORECASE,
)
RELEASE_OR_MDA = re.compile(r"management['’]s discussion and analysis", re.IGNORECASE)
CONTINUED = re.compile(r"[ ,–—-]*\(?\b(?:continued|cont['’]?d\.?|concluded)\)?$", re.IGNORECASE)
ALL_TABLES = re.compile(r"\btabular\b|\btables\b|\ball (?:dollar )?amounts\b|unless otherwise|as otherwise|except (?:as|where) ")
PROSE = re.compile(r"\b(?:follow(?:s|ing)|below|(?:is|are|was|were|has|have|had|we|consists?|consisted)\b)", re.IGNORECASE)
FIGURES = re.compile(r"[$%]|\d[,.]\d")
RUN_IN_HEADING = re.compile(
    r"(?!(?:The|This|These|In|On|For|As|At|See|Our|Mr|During)\b)((?=[A-Z])(?:[^\s.:—–]{1,30} ){0,7}[^\s.:—–]{4,30}?)"
    r"(?<!Corp) ?(?:[.:] |[—–] ?| - )[A-Z]"
)
CONTENTS_ENTRY = re.compile(r"item ?\d|part i|report of independent|notes to |signatures|(?:consolidated )?(?:balance sheets|statements of)", re.IGNORECASE)


@dataclass(slots=True)
class Flow:
    paragraphs: list[tuple[int, str, str, str | None]] = field(default_factory=list)  # as PARAGRAPHS
    grids: list[Grid] = field(default_factory=list)
    contexts: list[Context] = field(default_factory=list)
    dropped: Counter[str] = field(default_factory=Counter)


def is_data(rows: Sequence[Sequence[Box]]) -> bool:
    """Whether a table holds figures, and is not a list, a footnote, a table of contents or an exhibit index."""
    filled = [row for row in rows if row]
    if len(filled) < 2 and not (filled and len(filled[0]) > 2):
        return False
    data = [row for row in filled if len(row) > 1 and has_figures([row[0]._replace(column=0), *row[1:]])]
    if not data:
        return False
    if any("$" in box.text[:1] or "%" in box.text[-1:] for row in data[:3] for box in row):
        return True
    if any(row[0].text.lower().startswith("exhibit") for row in filled[:3]):
        return False
    pages = all(len(row[-1].text) < 4 for row in data)
    if pages and sum(1 for row in filled if CONTENTS_ENTRY.match(row[0].text)) > 1:
        return False
    return 4 * len(data) >= len(filled) or any("," in row[-1].text for row in data)


def read_flow(blocks: Sequence[Block]) -> Flow:
    flow = Flow()
    item = section = ""
    in_notes = False
    standing = NO_SCALE
    above: list[str] = []  # the lines since the last table
    for block in _without_furniture(blocks, flow.dropped):
        if isinstance(block, Grid):
            title, lead_in = _title(above)
            if flow.grids and _continues(flow.grids[-1], block, title, above):
                flow.grids[-1].rows += block.rows[block.header_rows :]
            else:
                own = _own_title(block)
                block.title = block.title or (own if STATEMENT.match(own) else title or own)
                beside = bool(flow.grids) and flow.contexts[-1].section == section
                follows = beside and not STATEMENT.match(block.title) and all(len(line) < 70 for line in above) and len(above) < 3
                if beside and not block.title:
                    block.title = flow.grids[-1].title
                    lead_in += flow.contexts[-1].lead_in[:4] if follows else ()
                if not in_notes and STATEMENT.match(block.title) and not item.lower().startswith(("item 7", "item 2", "item 6")):
                    section, standing = "Financial Statements", standing if section == "Financial Statements" or item.lower().startswith("item 8") else NO_SCALE
                flow.grids.append(block)
                flow.contexts.append(Context(section, len(flow.paragraphs), lead_in, standing, follows))
            above = []
            continue
        if len(block) < 200:
            if ITEM.match(block) and not PROSE.search(block):
                item = section = CONTINUED.sub("", block)
                in_notes, standing = False, NO_SCALE
            elif NOTES_START.match(block) and block[-1] != ".":
                section = section if in_notes else "Notes to Financial Statements"
                in_notes = True
            elif NOTE.match(block) and (in_notes or block[0] == "N") and _is_heading(block.rstrip(".")):
                section = CONTINUED.sub("", block)
            elif RELEASE_OR_MDA.match(block) and _is_heading(block) and "iscussion" not in section and "ISCUSSION" not in section:
                item = section = CONTINUED.sub("", block)
                in_notes = False
        if "illions" in block or "housands" in block or "ILLIONS" in block or "HOUSANDS" in block:
            scale = parse_scale(block[:600])
            opens_part = any(NOTES_START.search(line) or ITEM.match(line) or RELEASE_OR_MDA.match(line) for line in [*above[-3:], block] if len(line) < 200)
            if scale.amounts and ((opens_part and len(block) < 200) or ALL_TABLES.search(block.lower())):
                standing = scale if "share" in block.lower().partition("except")[0] or scale.shares != scale.amounts else scale._replace(shares=None)
        above.append(block)
        flow.paragraphs.append((len(flow.paragraphs), section, block, _heading(block)))
    return flow


def _without_furniture(blocks: Sequence[Block], dropped: Counter[str]) -> list[Block]:
    """Drop page numbers and running heads, and rejoin the sentences that they cut."""
    breaks = {
        place
        for place, block in enumerate(blocks)
        if isinstance(block, str) and len(block) < 45 and (PAGE_NUMBER.fullmatch(block) or BACK_LINK.fullmatch(block))
    }
    breaks |= _numbered_footers(blocks)
    near = {place + step for place in breaks for step in (-2, -1, 1, 2, 3, 4)} - breaks
    lines = {place: line for place in near if 0 <= place < len(blocks) and isinstance(line := blocks[place], str) and len(line) < 160}
    repeats = Counter(lines.values())
    kept: list[Block] = []
    seen: set[str] = set()
    broken = False
    for place, block in enumerate(blocks):
        if isinstance(block, str):
            running = place in lines and repeats[block] > 2
            if place in breaks or (running and block in seen and not _describes_table(block)):
                dropped["page number or running head"] += 1
                broken = True
                continue
            if running:
                seen.add(block)
            if kept and isinstance(last := kept[-1], str) and len(last) > 40 and last[-1] not in ".:;?!”\"":
                if (block[0].islower() and (broken or not last.endswith((" and", " or")))) or (broken and not _is_heading(last) and not _is_heading(block)):
                    kept[-1] = f"{last} {block}"
                    broken = False
                    continue
        kept.append(block)
        broken = False
    return kept


def _numbered_footers(blocks: Sequence[Block]) -> set[int]:
    """Lines such as "Acme Inc. | 2023 Form 10-K | 41", which recur with only a page number changing."""
    places: dict[str, list[int]] = {}
    for place, block in enumerate(blocks):
        if isinstance(block, str) and len(block) < 100 and (block[-1].isdigit() or block[0].isdigit()):
            words, numbered = EDGE_NUMBER.subn("", block)
            if numbered and len(words) > 7:
                places.setdefault(words, []).append(place)
    return {place for group in places.values() if len({blocks[place] for place in group}) > 5 for place in group}


def _describes_table(line: str) -> bool:
    return parse_scale(line) != NO_SCALE or bool(STATEMENT.match(line)) or (len(line) < 70 and not parse_period(line)[1])


def _is_heading(line: str) -> bool:
    return len(line) < 130 and line[-1] not in ".;," and not line[0].islower() and line[0].isalnum() and len(line) > 2 and not PROSE.search(line) and not FIGURES.search(line)


def _heading(line: str) -> str | None:
    if _is_heading(line):
        return line
    run_in = RUN_IN_HEADING.match(line)
    return run_in[1] if run_in and _is_heading(run_in[1]) else None


def _title(above: list[str]) -> tuple[str, tuple[str, ...]]:
    """The nearest heading above a table, and the lines that introduce it, nearest first."""
    lead_in: list[str] = []
    introduced = False
    title = ""
    for distance, line in enumerate(reversed(above[-30:])):
        words = CONTINUED.sub("", without_marks(without_scale(line))).rstrip(":") if len(line) < 200 else line
        caption = len(line) < 200 and (not words or (not parse_period(words)[1] and parse_period(words)[0] != NO_TIME))
        heading = not caption and bool(words) and _is_heading(words) and not (line[-1] == ":" and len(words) > 50) and words[0] != "("
        if len(line) < 3:
            continue
        if not introduced and distance < 6:
            lead_in.append(line if len(line) < 200 else line[-400:].rpartition(". ")[2])
            if not (caption or heading):
                introduced = True
                lead_in.append(line[-600:]) if parse_scale(line[-600:]) != NO_SCALE else None
        if heading and STATEMENT.match(words) and not introduced:
            return words, tuple(lead_in)
        if not title and heading:
            title = words
        elif not title and not caption and (run_in := _heading(line)) and run_in != line:
            title = run_in
        if title and (introduced or distance >= 5):
            break
    return title, tuple(lead_in)


def _own_title(grid: Grid) -> str:
    """A title set in the table's first rows."""
    lines = [row[0].text for row in grid.rows[: (grid.header_rows or 0) + 2] if len(row) == 1 and row[0].column == 0]
    titles = [words for words in map(without_scale, lines) if words and _is_heading(words) and parse_period(words)[1]]
    statement = next(filter(STATEMENT.match, titles), None)
    return statement or (titles[0] if titles and grid.header_rows else "")


def _continues(last: Grid, grid: Grid, title: str, above: list[str]) -> bool:
    """Whether `grid` is the rest of `last`, after a page break."""
    if any(len(line) > 130 for line in above) or (title and title != last.title) or grid.width != last.width:
        return False
    if above and not title and not all(CONTINUED.search(line) or _describes_table(line) for line in above):
        return False
    header = [[box.text for box in row] for row in grid.rows[: grid.header_rows] if row]
    if header and header != [[box.text for box in row] for row in last.rows[: last.header_rows] if row]:
        return False
    firsts = [next((row[0].text for row in part.rows[part.header_rows :] if row), "") for part in (last, grid)]
    return firsts[0] != firsts[1] and bool(header or grid.width > 2 or last.header_rows)
