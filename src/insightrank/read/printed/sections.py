"""Which item, note or statement a line is in, and the scale that is stated for all of its tables."""

import re
from dataclasses import dataclass

from insightrank.parse.scales import NO_SCALE, Scale, parse_scale
from insightrank.read.printed.titles import (
    CONTINUED,
    PROSE,
    SHORT,
    is_caption,
    is_heading,
)

ITEM = re.compile(
    r"items? ?(?P<number>\d{1,2}(?: ?[a-d]\b)?)(?P<stop>[ .:–—-]*)"
    r"(?P<title>[A-Z(\[][^(]{0,160}?)?(?:\.(?: |$)| \(|$)",
    re.IGNORECASE,
)
NOTE = re.compile(
    r"(?:(?:Note|NOTE) (?:\d{1,2}|[A-Z])\b[ .:–—)-]*|\(?(?P<number>\d{1,2})[.) ] ?[–—-]? ?)[A-Z][A-Za-z]"
)
PAGE_REFERENCE = re.compile(r"(?<!\d,) (?:[A-Z]{1,2}-)?\d{1,3}$")
NOTES_START = re.compile(r"notes to (?:the )?(?:\w+ ){0,4}financial statements", re.IGNORECASE)
DISCUSSION = re.compile(
    r"management['’]?s['’]? discussion (?:and|&) analysis|financial review$", re.IGNORECASE
)
RESULTS = re.compile(
    r"(?:consolidated )?(?:results of operations|operating results)|financial discussion", re.IGNORECASE
)
DISCUSSING_ITEM = re.compile(r"discussion|selected|operating and financial review", re.IGNORECASE)
ALL_TABLES = re.compile(
    r"\btabular\b|\bin (?:the |all )?tables\b|\ball (?:dollar )?amounts\b|unless otherwise|as otherwise"
    r"|except (?:as|where) "
)
MID_SENTENCE = (" in", " see", "See", " under", " to", " with", " of", " our", " the", "Part II,", "Part I,")
STATEMENTS_SECTION = "Financial Statements"
_NOTES = "Notes to Financial Statements"
_DISCUSSION = "Management's Discussion and Analysis"


@dataclass(slots=True)
class Place:
    """Where in the document the reading has got to."""

    exhibit: bool = False
    section: str = ""
    item: str = ""
    note: int = 0
    in_notes: bool = False
    scale: Scale = NO_SCALE  # stated for all the tables from here on
    since_part: int = 99  # lines since an item or the notes began
    is_mid_sentence: bool = False  # the last line broke off, so an item that follows is only referred to

    def pass_line(self, line: str) -> None:
        self.since_part += 1
        in_contents = line[-1].isdigit() and len(line) > 14 and PAGE_REFERENCE.search(line)
        if (len(line) < SHORT or line[:4].lower() == "item") and not in_contents and not self.is_mid_sentence:
            self._enter(line)
        self.is_mid_sentence = line.endswith(MID_SENTENCE)
        if "llions" in line or "usands" in line or line.isupper():
            self._take_scale(line)

    def _take_scale(self, line: str) -> None:
        scale = parse_scale(line)
        heads_part = self.since_part < 4 and len(line) < SHORT and (self.since_part == 0 or is_caption(line))
        if scale.amounts and (heads_part or ALL_TABLES.search(line.lower())):
            # Such a note rarely means the option and award tables, unless it names shares.
            named = "share" in line.lower().partition("except")[0] or scale.shares != scale.amounts
            self.scale = scale if named else scale._replace(shares=None)

    def pass_statement(self, title: str) -> None:
        """Pass a table with a primary statement's title, as some in the notes and the discussion have."""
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
                self.in_notes, self.note, self.scale, self.since_part = False, 0, NO_SCALE, 0
        elif self.since_part == 1 and self.item and len(self.section) < 10 and is_heading(line.rstrip(".")):
            self.section = f"{self.section}. {line.rstrip('.')}"
        elif NOTES_START.match(line) and line[-1] != ".":
            if not self.in_notes:
                self.section, self.in_notes, self.note = _NOTES, True, 0
            self.since_part = 0
        elif (note := NOTE.match(line)) and is_heading(line.rstrip(".")):
            self._enter_note(line, int(note["number"]) if note["number"] else None)
        elif (
            DISCUSSION.match(line) or (self.exhibit and not self.section and RESULTS.match(line))
        ) and is_heading(line):
            if not DISCUSSION.search(self.section):
                self.section, self.in_notes, self.note = _DISCUSSION, False, 0
            self.since_part = 0

    def _enter_note(self, line: str, number: int | None) -> None:
        """A bare `number` heads a note only in sequence; otherwise it is a footnote's or a list's."""
        if number is None:
            self.in_notes = self.in_notes or self.section == STATEMENTS_SECTION
        elif (self.in_notes and 0 < number - self.note < 3) or (
            self.section == STATEMENTS_SECTION and number == 1
        ):
            self.in_notes = True
        else:
            return
        self.section, self.note = CONTINUED.sub("", line).rstrip(" .:"), number or 99
