"""Lines of running text to paragraphs and headings."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property

from insightrank.read.layout.blocks import SENTENCE_ENDS, Paragraph
from insightrank.read.placed.page import Line

BULLET = re.compile(r"[•●▪◦·■➢]|(?:[o§–—*-]|\(?(?:[a-z]|[ivx]{1,4}|\d\d?)[.)])$")
LAST_WORD = re.compile(r"([A-Za-z]+)-$")
FIRST_WORD = re.compile(r"[a-z]+")
LONGEST_HEADING = 130  # characters
WIDER = 1.18  # than the usual drop between a paragraph's lines
SET_IN = 7  # in sizes of type: further than a first line is indented
LARGER = 1.12  # than the running text's type
# The share of its width that a line may leave though the next word would fit, by whether it ends a sentence.
UNEVEN_EDGE = {False: 0.3, True: 0.03}


class Typography:
    """What a document's running text is like."""

    def __init__(self, lines: Sequence[Line]) -> None:
        sizes: Counter[float] = Counter()
        drops: Counter[float] = Counter()
        for line in lines:
            sizes[round(line.size, 1)] += len(line.pieces[0].text)
            if len(line.pieces) == 1 and line.pieces[0].text[0].islower() and line.drop > 0.8:
                drops[round(line.drop, 1)] += len(line.pieces[0].text)
        self.size = max(sizes, key=sizes.__getitem__, default=10.0)
        self.drop = max(drops, key=drops.__getitem__, default=1.2)
        self.lines = lines

    def join(self, text: str, rest: str) -> str:
        """Two lines as one. A hyphen between them goes, unless the document's own spelling keeps it."""
        if not (text[-1] == "-" and text[-2:-1].isalnum()):
            return f"{text} {rest}"
        start, end = LAST_WORD.search(text[-40:]), FIRST_WORD.match(rest)
        if not start or not end:
            return text + rest
        if end[0] in ("and", "or"):  # "short- and long-term"
            return f"{text} {rest}"
        words, first = self._spellings, start[1].lower()
        whole, hyphenated = words[first + end[0]], words[f"{first}-{end[0]}"]
        are_words = words[first] > 0 and words[end[0]] > 1  # the second has been counted here
        return text[:-1] + rest if whole > hyphenated or not (hyphenated or are_words) else text + rest

    @cached_property
    def _spellings(self) -> Counter[str]:
        text = " ".join([line.text for line in self.lines]).lower()
        return Counter(text.replace(",", " ").replace(".", " ").split())


def paragraphs(lines: Sequence[Line], style: Typography) -> Iterator[Paragraph]:
    start = 0
    for end in range(1, len(lines) + 1):
        if end == len(lines) or _opens(lines[end], lines[end - 1], end - start == 1, style):
            first, text = lines[start], lines[start].text
            for line in lines[start + 1 : end]:
                text = text[:-60] + style.join(text[-60:], line.text)
            stands_out = all(line.bold or line.size > LARGER * style.size for line in lines[start:end])
            is_heading = (
                stands_out and len(text) < LONGEST_HEADING and text[0].isupper() and text[-1] not in ".,;"
            )
            yield Paragraph(text, first.page, is_heading)
            start = end


def _opens(line: Line, last: Line, last_is_first: bool, style: Typography) -> bool:
    """Whether `line` starts a paragraph."""
    first, ended = line.pieces[0], last.pieces[-1].text[-1] in SENTENCE_ENDS
    runs_on = first.text[0].islower() and not ended
    if line.opens_block or (BULLET.match(first.text) and (len(line.pieces) > 1 or not first.text.isascii())):
        return True
    if not line.opens_page and line.drop > WIDER * style.drop and not (runs_on and line.drop < 2.1):
        return True
    if runs_on:
        return False
    if max(line.size, last.size) > LARGER * min(line.size, last.size):
        return True
    if line.bold != last.bold and (last_is_first or ended):
        return True
    left, right = last.margins
    room = right - last.right - (first.words[0].right - first.left)
    is_centred = (
        abs(line.left - last.left) > 0.1 * last.size
        and last.left - left > 0.5 * (right - last.right) > last.size
    )
    is_set_in = last.left > left + SET_IN * last.size and abs(line.left - last.left) > last.size
    is_title = last.text.isupper() and (
        room > last.size or last.left > left + SET_IN * last.size or not line.text.isupper()
    )
    if is_centred or is_title or (is_set_in and (room > last.size or line.left > left + SET_IN * last.size)):
        return True
    if room > UNEVEN_EDGE[ended] * (right - left) + last.size:
        return True
    return ended and (line.opens_page or (line.left > last.left + line.size and not last_is_first))
