"""EDGAR's SGML envelope, which holds a filing's main document and its exhibits."""

import re
from datetime import date

from insightrank.errors import InputError
from insightrank.read.limits import CUT_SHORT
from insightrank.read.printed.cover import Cover

ENVELOPE = re.compile(rb"<(?:SEC-DOCUMENT|SEC-HEADER|IMS-DOCUMENT|SUBMISSION)>|<DOCUMENT>\s*<TYPE>")
ENVELOPE_BYTES = 4096  # within which it opens
DOCUMENT_TYPE = re.compile(rb"\s*<TYPE>([^\s<]*)")
_SPACE = rb"(?:\s|&#?\w{2,5};|\xc2\xa0|<[^<>]{0,900}>)"
STATEMENT_ROWS = [
    re.compile(rb"%b%b+%b(?:%b|[$(.:-]){1,200}\d" % (first, _SPACE, last, _SPACE), re.IGNORECASE)
    for first, last in ((b"total", b"(?:assets|liabilities)"), (b"financing", b"activities"))
]
HEADER_FIELD = re.compile(
    r"(COMPANY CONFORMED NAME|CENTRAL INDEX KEY|CONFORMED PERIOD OF REPORT):[ \t]*(.*\S)"
)


def open_submission(data: bytes) -> tuple[list[bytes], Cover]:
    """The documents that hold the report, and what the envelope says of them.

    These are the main document with its EX-13 (the annual report that Item 7 may only point to), and with
    its EX-99 if they print no statements; or an 8-K's EX-99 press releases. A file without an envelope is
    its own one document.
    """
    if not ENVELOPE.search(data, 0, ENVELOPE_BYTES):
        return [data], Cover()
    if data.rfind(b"<TEXT>") > data.rfind(b"</TEXT>") or b"<TEXT>" not in data:
        raise InputError(CUT_SHORT)
    header, *parts = data.split(b"<DOCUMENT>")
    documents = []
    for part in parts:
        kind = DOCUMENT_TYPE.match(part)
        text = part.partition(b"<TEXT>")[2].partition(b"</TEXT>")[0]
        if not text.lstrip().startswith((b"<PDF>", b"begin 6")):
            documents.append((kind[1].decode(errors="replace").upper() if kind else "", text))
    fields = dict(reversed(HEADER_FIELD.findall(header[: 1 << 16].decode(errors="replace"))))
    cik = fields.get("CENTRAL INDEX KEY", "")
    cover = Cover(
        fields.get("COMPANY CONFORMED NAME", ""),
        int(cik) if cik.isdecimal() and len(cik) < 11 else None,
        is_filing=True,
    )
    if not documents:
        return [], cover
    cover.form = documents[0][0] or None
    releases = [(kind, text) for kind, text in documents if kind.startswith("EX-99")]
    own = [documents[0][1], *(text for kind, text in documents[1:] if kind.startswith("EX-13"))]
    is_whole = not releases or any(map(prints_statements, own))
    if releases and documents[0][0].startswith(("8-K", "EX-99") if is_whole else ("8-K", "6-K", "EX-99")):
        cover.form = releases[0][0]  # the envelope's period is the day of the announcement
        return [text for _, text in releases], cover
    cover.period_end = _day(fields.get("CONFORMED PERIOD OF REPORT", ""))
    return own if is_whole else own + [text for _, text in releases], cover


def prints_statements(document: bytes) -> bool:
    """Whether it has a balance sheet's total, and a cash flow statement's last part, each before a figure."""
    return all(line.search(document) for line in STATEMENT_ROWS)


def _day(digits: str) -> date | None:
    try:
        day = date.fromisoformat(digits)
    except ValueError:
        return None
    return day if 1900 <= day.year < 2100 else None
