"""A PDF file's pages as placed text."""

import threading
from collections.abc import Sequence
from contextlib import closing
from itertools import groupby

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from insightrank.errors import InputError
from insightrank.read.limits import CUT_SHORT, MAX_PAGES, MAX_WORDS
from insightrank.read.pdf.text import PageText
from insightrank.read.placed.page import Page

DAMAGED = "the PDF is damaged; download or save it again"
LOCKED = "the PDF needs a password; save a copy without one"
SCANNED = "the PDF has no text that can be read, as in a scan; use the original, or its HTML version"
LAST_BYTES = 4096  # within which a whole file has its end mark
MOST_NAMED = 12  # runs of pages

_ONE_AT_A_TIME = threading.Lock()  # PDFium is not safe in threads, even on different files


def pdf_pages(data: bytes, first: int | None = None) -> tuple[list[Page], list[str]]:
    """The pages that have text, of all or of the `first` few, and a note that names the others."""
    if b"%%EOF" not in data.rstrip(b"\0")[-LAST_BYTES:]:
        raise InputError(CUT_SHORT.replace("the file", "the PDF"))
    with _ONE_AT_A_TIME:
        try:
            with closing(pdfium.PdfDocument(data)) as document:
                pages = _pages(document, first)
        except pdfium.PdfiumError as error:
            is_locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
            raise InputError(LOCKED if is_locked else DAMAGED) from None
    empty = [number for number, page in enumerate(pages, 1) if not page.pieces]
    if len(empty) == len(pages) and not first:
        raise InputError(SCANNED)
    notes = [f"pages with no text that can be read, which are left out: {_ranges(empty)}"] if empty else []
    return [page for page in pages if page.pieces], notes


def _pages(document: pdfium.PdfDocument, first: int | None) -> list[Page]:
    if len(document) > MAX_PAGES:
        raise InputError(f"has {len(document):,} pages, over the limit of {MAX_PAGES:,}; split it")
    pages, words = [], 0
    for place in range(len(document))[:first]:
        with closing(document[place]) as page:
            text = PageText(page)
            if (words := words + len(text.words)) > MAX_WORDS:
                raise InputError(f"has more than the limit of {MAX_WORDS:,} words; split it")
            pieces = text.pieces()
            has_figures = sum(len(own.words) < 3 and own.text[-1] in "0123456789)%" for own in pieces) > 2
            pages.append(Page(place + 1, pieces, text.rules() if has_figures else [], []))
    return pages


def _ranges(numbers: Sequence[int]) -> str:
    runs = [[n for _, n in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
    named = [f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs[:MOST_NAMED]]
    rest = sum(map(len, runs[MOST_NAMED:]))
    return ", ".join(named) + (f" and {rest:,} more" if rest else "")
