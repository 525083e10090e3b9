"""A filing's cover, without reading the rest of the file."""

import re
from collections.abc import Sequence

from insightrank.parse.words import words
from insightrank.read.html.xbrl import HEADER_END
from insightrank.read.printed.cover import Cover, tagged_cik
from insightrank.read.printed.load import HTML_TAG, PDF_OPENING, read_pages
from insightrank.read.printed.submission import ENVELOPE_BYTES

COVER_BYTES, COVER_PAGES = 60_000, 4
ENVELOPE_CIK = re.compile(rb"CENTRAL INDEX KEY:\s*(\d{1,10})")


def glance(data: bytes, company: Sequence[str], cik: int | None) -> Cover | None:
    """The cover, as far as it can be had cheaply. None if it is another filer's.

    That is one with another `cik`; or, where either is unknown, one without all the words of `company`.
    """
    if PDF_OPENING.match(data):
        return _unless_other(read_pages(data, COVER_PAGES)[1], company)
    if b"\0" in data[:COVER_BYTES]:
        return Cover()
    tag = tagged_cik(data)
    stated = tag or ENVELOPE_CIK.search(data, 0, ENVELOPE_BYTES)
    start = data.find(HEADER_END) + 1 if tag else 0
    opening = data[start : start + COVER_BYTES]
    if cik and stated:
        return _cover(opening, start) if int(stated[1]) == cik else None
    lower = opening.lower()
    if not all(word.encode() in lower for word in company if word.isascii()):
        return None
    return _unless_other(_cover(opening, start), company)


def _unless_other(cover: Cover, company: Sequence[str]) -> Cover | None:
    is_other = company and cover.company and set(company).isdisjoint(words(cover.company))
    return None if is_other else cover


def _cover(opening: bytes, start: int) -> Cover:
    """The part is closed, so that it does not pass for a file that was cut short."""
    if HTML_TAG.search(opening):
        opening = b"<html><" * bool(start) + opening[: opening.rfind(b"<")] + b"</html>"
    return read_pages(opening + b"</TEXT>")[1]
