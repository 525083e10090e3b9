"""The words and rules of one PDF page, with their places, from PDFium."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from ctypes import c_double, c_float, create_string_buffer
from itertools import islice
from typing import NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from insightrank.read.pdf.characters import LINE_END_HYPHEN, characters, spelled
from insightrank.read.placed.lines import LEADER, blank
from insightrank.read.placed.page import SPACE, Piece, Rule, Word

WORD = re.compile(rf"[^\s\u200b\ufeff{LINE_END_HYPHEN}]+{LINE_END_HYPHEN}?")
BETWEEN_WORDS = re.compile(r"(?<=[A-Za-z])[ \xa0](?=[a-z])")
BOLD_FONT = re.compile(rb"bold|black|heavy|demi|[-.]bd?\b", re.IGNORECASE)
CLINGING = {".", ",", ";", ":", ").", "),"}  # a space before these is the converter's
SAME_BASELINE = 0.15  # in sizes of type
TOUCHING = 0.08
USUAL_SPACE = 0.3
WIDEST_LETTER = 1.05
THICKEST_RULE = 3.0  # points
DEEPEST_FORM = 4
SAMPLE = 25  # words that stand for their page

Extent = tuple[float, float, float, float]  # left, right, top and bottom, as the text reads


class Type(NamedTuple):
    """How a character is set."""

    y: float
    size: float
    bold: bool
    is_legible: bool  # it is drawn, along the page's lines, and its font says which character it is


class PageText:
    """A page, turned so that most of its text reads from left to right."""

    def __init__(self, page: pdfium.PdfPage) -> None:
        self.page, self.textpage = page, page.get_textpage()
        self.handle = self.textpage.raw
        self.rect, self.matrix, self.name = raw.FS_RECTF(), raw.FS_MATRIX(), create_string_buffer(128)
        self.x, self.y = c_double(), c_double()
        self.text = characters(self.textpage)
        self.words = [found.span() for found in WORD.finditer(LEADER.sub(blank, self.text))]
        turns = Counter(self._turn(start) for start, _ in self.words[:: len(self.words) // SAMPLE + 1])
        self.turn = next((turn for turn, _ in turns.most_common() if turn is not None), 0)
        gaps = [gap.start() for gap in islice(BETWEEN_WORDS.finditer(self.text), SAMPLE)]
        drawn = sum(not raw.FPDFText_IsGenerated(self.handle, gap) for gap in gaps)
        self.draws_spaces = 5 * drawn > len(gaps)
        self.bounds = self._upright(*page.get_bbox())

    def pieces(self) -> list[Piece]:
        pieces: list[Piece] = []
        words: list[Word] = []
        style, start, stop, bottom = Type(0, 0, False, False), 0, 0, math.inf

        def close() -> None:
            left, right, top, foot = self.bounds
            if words and style.is_legible and left < words[-1].right and words[0].left < right:
                bold = style.bold and self._type(stop - 1).bold
                pieces.extend([Piece.of(words, style.y, style.size, bold)] * (top < style.y < foot + 1))

        for first, end, (left, right, _, low) in self._runs():
            text = spelled(self.text[first:end])
            gap = left - words[-1].right if words else math.inf
            is_near = -0.3 * style.size < gap < SPACE * style.size
            own = style if is_near and abs(low - bottom) < 0.01 else self._type(first)
            if not (is_near and _is_like(own, style)):
                close()
                words, style, start = [], own, first
            is_spaced = first > stop and not raw.FPDFText_IsGenerated(self.handle, stop)
            is_cut = gap < TOUCHING * style.size and not is_spaced and self.text[stop:first] != " "
            if first > start and (is_cut or (text in CLINGING and gap < USUAL_SPACE * style.size)):
                words[-1] = words[-1]._replace(right=right, text=words[-1].text + text)
            else:
                is_apart = not is_spaced and not -style.size < gap < USUAL_SPACE * style.size
                words.append(Word(left, right, text, first, is_apart if self.draws_spaces else None))
            stop, bottom = end, low
        close()
        return pieces

    def _runs(self) -> Iterator[tuple[int, int, Extent]]:
        """Each word's place in the text and on the page. A raised mark on it is a word of its own."""
        extent = self._extent
        for start, end in self.words:
            first = extent(start)
            last = extent(end - 1) if end - start > 1 else first
            height, width = first[3] - first[2], last[1] - first[0]
            is_level = abs(last[3] - first[3]) < 0.1 * height
            if is_level and 0 < width < (end - start) * height * 0.75 + 0.3 * height:
                yield start, end, (first[0], last[1], first[2], first[3])
                continue
            style, before = self._type(start), first
            for place in range(start + 1, end):
                own, box = self._type(place), extent(place)
                if not _is_like(own, style) or abs(box[0] - before[1]) > WIDEST_LETTER * style.size:
                    yield start, place, (first[0], before[1], first[2], first[3])
                    start, first, style = place, box, own
                before = box
            yield start, end, (first[0], before[1], first[2], first[3])

    def _extent(self, place: int) -> Extent:
        rect = self.rect
        raw.FPDFText_GetLooseCharBox(self.handle, place, rect)
        if not self.turn:
            return rect.left, rect.right, -rect.top, -rect.bottom
        return self._upright(rect.left, rect.bottom, rect.right, rect.top)

    def _upright(self, left: float, bottom: float, right: float, top: float) -> Extent:
        return (
            (left, right, -top, -bottom),
            (bottom, top, left, right),
            (-right, -left, bottom, top),
            (-top, -bottom, -right, -left),
        )[self.turn]

    def _turn(self, place: int) -> int | None:
        """Quarter turns against the clock; None for a slant, as a watermark has."""
        raw.FPDFText_GetMatrix(self.handle, place, self.matrix)
        turns = math.atan2(self.matrix.b, self.matrix.a) / (math.pi / 2)
        return round(turns) % 4 if math.isfinite(turns) and abs(turns - round(turns)) < 0.03 else None

    def _type(self, place: int) -> Type:
        handle, matrix = self.handle, self.matrix
        is_along = self._turn(place) == self.turn
        height = abs(matrix.a * matrix.d - matrix.b * matrix.c) / (math.hypot(matrix.a, matrix.b) or 1)
        size = abs(raw.FPDFText_GetFontSize(handle, place)) * height
        raw.FPDFText_GetCharOrigin(handle, place, self.x, self.y)
        x, y = self.x.value, self.y.value
        self.name.value = b""
        raw.FPDFText_GetFontInfo(handle, place, self.name, len(self.name), None)
        mode = raw.FPDFTextObj_GetTextRenderMode(raw.FPDFText_GetTextObject(handle, place))
        is_drawn = mode != raw.FPDF_TEXTRENDERMODE_INVISIBLE and 1 <= size < 1000
        bold = mode == raw.FPDF_TEXTRENDERMODE_FILL_STROKE or BOLD_FONT.search(self.name.value) is not None
        is_known = not raw.FPDFText_HasUnicodeMapError(handle, place)
        return Type(self._upright(x, y, x, y)[2], size, bold, is_along and is_drawn and is_known)

    def rules(self) -> list[Rule]:
        page = self.page.raw
        objects = (raw.FPDFPage_GetObject(page, place) for place in range(raw.FPDFPage_CountObjects(page)))
        extents = (self._upright(*box) for box in _paths(objects, 0))
        return [
            Rule((top + bottom) / 2, left, right)
            for left, right, top, bottom in extents
            if bottom - top < min(THICKEST_RULE, right - left)
        ]


def _is_like(one: Type, other: Type) -> bool:
    return abs(one.y - other.y) < SAME_BASELINE * other.size and one.is_legible == other.is_legible


def _paths(objects: Iterator[raw.FPDF_PAGEOBJECT], depth: int) -> Iterator[Extent]:
    """The left, bottom, right and top of each drawn shape, also inside forms."""
    left, bottom, right, top = c_float(), c_float(), c_float(), c_float()
    for own in objects:
        kind = raw.FPDFPageObj_GetType(own)
        if kind == raw.FPDF_PAGEOBJ_PATH and raw.FPDFPageObj_GetBounds(own, left, bottom, right, top):
            yield left.value, bottom.value, right.value, top.value
        elif kind == raw.FPDF_PAGEOBJ_FORM and depth < DEEPEST_FORM:
            raw.FPDFPageObj_GetMatrix(own, matrix := raw.FS_MATRIX())
            inner = [raw.FPDFFormObj_GetObject(own, n) for n in range(raw.FPDFFormObj_CountObjects(own))]
            placing = pdfium.PdfMatrix.from_raw(matrix)
            yield from (placing.on_rect(*box) for box in _paths(iter(inner), depth + 1))
