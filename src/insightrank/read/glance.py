"""A filing's cover, without reading the rest of the file."""

from collections.abc import Sequence

from insightrank.read.printed.cover import CIK_FACT, Cover
from insightrank.read.printed.load import HTML_TAG, read_pages
from insightrank.read.printed.submission import ENVELOPE, ENVELOPE_BYTES

COVER_BYTES = 60_000
XBRL_HEADER_END = b"</ix:header>"


def glance(data: bytes, company: Sequence[str], cik: int | None) -> Cover | None:
    """The cover, as far as it can be had cheaply. None if it is another filer's.

    That is one with another `cik`; or, where either is unknown, one without all the words of `company`.
    """
    tag = CIK_FACT.match(data, max(0, data.find(b"EntityCentralIndexKey")))
    if cik and tag and int(tag[1]) != cik:
        return None
    if b"\0" in data[:COVER_BYTES] or not (HTML_TAG.search(data, 0, COVER_BYTES) or data[:4096].isascii()):
        return Cover()
    start = data.find(XBRL_HEADER_END) + 1 if tag else 0
    opening = data[start : start + COVER_BYTES]
    is_enveloped = bool(ENVELOPE.search(opening, 0, ENVELOPE_BYTES))
    is_named = all(word.encode() in opening.lower() for word in company if word.isascii())
    if not (is_named or (cik and (tag or is_enveloped))):
        return None
    ending = b"</html></TEXT>" if HTML_TAG.search(opening) else b"</TEXT>"
    cover = read_pages(b"<html><" * bool(start) + opening[: opening.rfind(b"<")] + ending)[1]
    return None if cik and cover.cik and cover.cik != cik else cover
