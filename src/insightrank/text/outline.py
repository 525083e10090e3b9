"""Where each paragraph of a filing stands: under which headings, and in which segment's discussion."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from insightrank.document import Document

BULLET = re.compile(r"[•●▪◦·§■➢–—*-]|o |\(?(?:[a-h]|[ivx]{1,3}|\d)\) ")
EXHIBIT = re.compile(
    r"\W{0,3}\d{1,3}(?:\.\d{1,3}|\(\w+\))[\W\d]{0,8} ?[A-Z]|.{0,400}ncorporated .{0,12}by reference"
)
DEEPEST = 3
COVER_LINE = 70  # characters
# No change is told in these: risks, controls, pay and ownership.
NOT_REPORTING = re.compile(
    r"item ?(?:1 ?[a-c]|4|9 ?[a-c]?|1[0-4]|16)\b.{0,4}(?!.*(?:financial stat|discussion))", re.I
)
WHOLE_COMPANY = re.compile(
    r"liquidity|cash flow|financial condition|consolidated|critical acc|corporate|non-gaap|other matters",
    re.I,
)


class Paragraph(NamedTuple):
    number: int
    section: str
    text: str
    headings: tuple[str, ...]  # outermost first
    segment: str  # the heading that names one, while its discussion lasts; or ""
    block: int  # the number of its nearest heading
    is_bullet: bool


def outline(document: Document, is_segment: Callable[[str], bool]) -> Iterator[Paragraph]:
    """The running text, without headings, the exhibit index and the parts that report no results.

    HTML gives headings no level, so a run of them with no text between replaces as many of the open ones.
    """
    path: list[str] = []
    segment, run, block, last_section, in_list = "", 0, 0, None, False
    for number, (section, text, heading) in enumerate(
        zip(*document.paragraphs.select(["section", "text", "heading"]).to_pydict().values(), strict=True)
    ):
        if section != last_section:
            path, segment, run, last_section = [], "", 0, section
            is_skipped, may_list_exhibits = NOT_REPORTING.match(section), section[:7].lower() == "item 15"
        is_bullet = bool(BULLET.match(text)) or (in_list and (text[0].islower() or text[-1] in ";,"))
        in_list = text[-1] == ":" or (in_list and is_bullet)
        is_cover = not section and text[-1] not in ".:" and not heading and len(text) < COVER_LINE
        if is_skipped or (is_cover and not is_bullet) or (may_list_exhibits and EXHIBIT.match(text)):
            continue
        if heading and not is_bullet:
            path = [*path[: max(len(path) - run - 1, 0)], *path[len(path) - run :], heading][-DEEPEST:]
            run, block = min(run + 1, DEEPEST - 1), number
            segment = heading if is_segment(heading) else "" if WHOLE_COMPANY.search(heading) else segment
        if heading != text or is_bullet:
            run = 0
            yield Paragraph(number, section, text, tuple(path), segment, block, is_bullet)
