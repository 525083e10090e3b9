"""Plain text, as in filings from before 2001, placed on pages as a typewriter would."""

import re

from insightrank.read.layout.blocks import Block
from insightrank.read.limits import MAX_COLUMNS
from insightrank.read.placed.blocks import page_blocks
from insightrank.read.placed.lines import LEADER, blank
from insightrank.read.placed.page import Page, Piece, Rule, Word

LAYOUT_TAG = re.compile(
    r"</?(?:TABLE|CAPTION|S|C|FN|R|HTML|BODY|DIV)>|<F\d\d?>|/\(?\w\)?/(?=\s|$)(?<!\d/\d/)|<PAGE>[ \t]*\d*",
    re.IGNORECASE,
)
TABLE_EDGE = re.compile(r"</?TABLE>|<FN>", re.IGNORECASE)
PAGE_BREAK = re.compile(r"(?=<PAGE>)|\f", re.IGNORECASE)
RULE = re.compile(r"[-=_]{3,}")
PHRASE = re.compile(r"\S+(?: \S+)*")

SIZE, CHARACTER, LINE = 10.0, 6.0, 12.0  # points
MARGINS = 0.0, 79 * CHARACTER  # of the running text; tables may be wider
MOST_BLANKS = 3  # more are no wider a gap


def text_blocks(text: str) -> list[Block]:
    return page_blocks([page for part in PAGE_BREAK.split(text) if (page := _page(part)).pieces], MARGINS)


def _page(text: str) -> Page:
    page = Page(None, [], [], [])
    y, blanks = 0.0, 0
    for printed in text.splitlines():
        line = (printed.removeprefix("- ") if printed.startswith("- -") else printed).expandtabs()
        if "<" in line:
            page.edges.extend([y] * bool(TABLE_EDGE.search(line)))
            if not (line := LAYOUT_TAG.sub(blank, line)).strip():
                continue
        if _is_rule(line):
            spans = (rule.span() for rule in RULE.finditer(line))
            page.rules.extend(Rule(y + 2, start * CHARACTER, end * CHARACTER) for start, end in spans)
        elif pieces := _pieces(line, y + LINE * (1 + min(blanks, MOST_BLANKS))):
            page.pieces.extend(pieces)
            y, blanks = pieces[0].y, 0
        else:
            blanks += 1
    return page


def _is_rule(line: str) -> bool:
    return not line.strip("-=_ ") and (RULE.search(line) is not None or "- - -" in line)


def _pieces(line: str, y: float) -> list[Piece]:
    """A line's phrases, which gaps of two spaces or dot leaders set apart."""
    if len(line) > MAX_COLUMNS:
        return [Piece.of([Word(*MARGINS, " ".join(line.split()))], y, SIZE)] if line.strip() else []
    pieces = []
    for phrase in PHRASE.finditer(LEADER.sub(blank, line)):
        words, left = [], phrase.start() * CHARACTER
        for word in phrase[0].split(" "):
            words.append(Word(left, right := left + len(word) * CHARACTER, word))
            left = right + CHARACTER
        pieces.append(Piece(words[0].left, words[-1].right, y, SIZE, False, phrase[0], words))
    return pieces
