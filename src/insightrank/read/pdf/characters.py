"""A page's characters, one for each of PDFium's places, and the spelling of its words."""

import re
from functools import cache

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from insightrank.errors import InputError
from insightrank.finance.row_model import load_row_model
from insightrank.read.limits import MAX_PAGE_CHARACTERS

LINE_END_HYPHEN = "\x02"  # PDFium runs on from it into the next line
UNKNOWN = "□"  # for a glyph that its font does not name. A figure with one is no figure
NOT_A_CHARACTER = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffd-\uffff]")
LIGATURE = re.compile(rf"([A-Za-z]*){UNKNOWN}([a-z]*)")
LIGATURES = ("fi", "fl", "ff", "ffi")
SPELLING = str.maketrans(
    dict.fromkeys(f"{LINE_END_HYPHEN}\xad\u2010", "-")
    | dict.fromkeys("\uf0b7\uf0a7\uf0d8", "•")  # the bullets of the Symbol and Wingdings fonts
    | dict(zip("ﬁﬂﬀﬃ", LIGATURES, strict=True))
)


def characters(textpage: pdfium.PdfTextPage) -> str:
    count = textpage.count_chars()
    if count > MAX_PAGE_CHARACTERS:
        raise InputError(f"has a page with over the limit of {MAX_PAGE_CHARACTERS:,} characters")
    text: str = textpage.get_text_range()
    if len(text) != count:  # it leaves some characters out, so its places are not PDFium's
        codes = (raw.FPDFText_GetUnicode(textpage, place) for place in range(count))
        text = "".join(chr(code) if code < 0xD800 or 0xE000 <= code < 0x110000 else "\0" for code in codes)
    return NOT_A_CHARACTER.sub(
        lambda found: LINE_END_HYPHEN if raw.FPDFText_IsHyphen(textpage, found.start()) == 1 else UNKNOWN,
        text,
    )


def spelled(word: str) -> str:
    if word.isascii() and word[-1] != LINE_END_HYPHEN:
        return word
    word = word.translate(SPELLING)
    return LIGATURE.sub(_ligature, word) if UNKNOWN in word else word


def _ligature(found: re.Match[str]) -> str:
    """Some writers leave ligatures unnamed. One is put back where it makes a word that filings use."""
    words = (found[1] + letters + found[2] for letters in LIGATURES)
    return next((word for word in words if len(word) > 3 and word.lower().encode() in _known()), found[0])


@cache
def _known() -> frozenset[bytes]:
    return frozenset(load_row_model().vocabulary)
