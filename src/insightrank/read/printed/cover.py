"""Who filed a document, on which form and for which period, from its cover page."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from itertools import pairwise

from insightrank.parse.currencies import currency_named
from insightrank.parse.periods import parse_period
from insightrank.read.layout.fiscal import Calendar, months_between

FORM = re.compile(r"\bform ?(10 ?[-–‑] ?[KQ](?:SB|405|T)?(?:/A)?|[24]0-F(?:/A)?|[68]-K)(?!\w)", re.IGNORECASE)
PERIOD = re.compile(
    r"for the (?:fiscal |quarterly )?(?:year|period|quarter) ended:? ?(.{8,24})", re.IGNORECASE
)
REGISTRANT = re.compile(
    r"\(? ?exact name of (?:the )?(?:registrant|small business|issuer|company)", re.IGNORECASE
)
FILE_NUMBER = re.compile(r".*file (?:number|no\.?):? ?[\d–-]+ ?", re.IGNORECASE)
PERIOD_LINE = re.compile(r"for the \w+ (?:period|year)", re.IGNORECASE)  # above a name that is only a logo
DATED = re.compile(r"^Dated?\b.{0,30}?\d{4} ")
COMPANY_NAME = re.compile(
    r"(?:[A-Z][\w&.'’-]{0,20},? ){1,6}?(?<!^The )(?<!^THE )"
    r"(?i:inc\b\.?|corporation|corp\b\.?|company|ltd\b\.?|plc\b)"
)
COMMISSION = re.compile(r"securities and exchange commission", re.IGNORECASE)
RELEASE = re.compile(
    r"exhibit 99|\b(?:reports|announces)\b.{0,80}\b(?:quarter|fiscal|full[- ]year)\b.{0,60}\b"
    r"(?:results|earnings)",
    re.IGNORECASE,
)
ANNOUNCER = re.compile(r"(.{2,60}?) (?:reports|announces)\b", re.IGNORECASE)
FILING_PART = re.compile(
    r"item \d+a?\b.{0,4}(?:management|financial statements)"
    r"|(?:unaudited |condensed )*consolidated (?:condensed )?"
    r"(?:balance sheets?|statements? of|income statements?)",
    re.IGNORECASE,
)
REPORTING_CURRENCY = re.compile(
    r"(?:[Aa]ll (?:\w+ )?(?:amounts|figures|references)[^.;]{0,80}? (?:are|refer)(?: \w+ed)? (?:in|to)"
    r"|statements (?:are|have been) (?:presented|expressed|stated|reported) in"
    r"|(?:[Oo]ur|[Cc]ompany.s|[Gg]roup.s) (?:functional and )?(?:reporting|presentation) currency is)"
    r"((?: [^\s,;(]+){1,5})"
)
CIK_FACT = re.compile(rb"EntityCentralIndexKey[^>]{0,300}>(?:<[^>]{1,300}>){0,3}\s*(\d{1,10})")


@dataclass(slots=True)
class Cover:
    company: str = ""
    cik: int | None = None
    form: str | None = None
    period_end: date | None = None
    is_filing: bool = False
    currency: str | None = None  # where a sentence names it for the whole report

    @property
    def annual(self) -> bool | None:
        """Whether its period ends a fiscal year; None when the form does not say."""
        form = self.form or ""
        return False if form.startswith("10-Q") else form.startswith(("10-K", "20-F", "40-F")) or None


def read_cover(lines: Sequence[str], data: bytes, known: Cover) -> Cover:
    """`known`, with its gaps filled from the document's lines of text and its raw bytes."""
    head = [line[:300] for line in lines[:80]]
    text = " ".join(head)
    # A release's boilerplate names the Commission and the forms too, but deep in a sentence.
    official = any(COMMISSION.search(line, 0, 60) for line in head) or bool(REGISTRANT.search(text))
    form = FORM.search(text) if official else next(filter(None, map(FORM.match, head)), None)
    release = not form and RELEASE.search(" ".join(head[:20]))
    period = PERIOD.search(text) if form else None
    cik = tagged_cik(data)
    printed_form = form[1].upper().replace(" ", "").replace("–", "-").replace("‑", "-") if form else None
    return Cover(
        known.company
        or (_announcer(head) if release else _registrant(head) or _signer(lines) if form or official else ""),
        known.cik or (int(cik[1]) if cik else None),
        known.form or printed_form or ("EX-99.1" if release else None),
        _period_end(period[1] if period else "", known.period_end),
        known.is_filing or bool(form or release or cik) or any(map(FILING_PART.match, lines)),
        None if cik else _currency(lines),  # a tagged filing states it with each figure
    )


def tagged_cik(data: bytes) -> re.Match[bytes] | None:
    """The XBRL fact that gives the filer's CIK, whose digits are group 1."""
    place = data.find(b"EntityCentralIndexKey")
    return CIK_FACT.match(data, place) if place >= 0 else None


def _currency(lines: Sequence[str]) -> str | None:
    candidates = (line for line in lines if "dollars" in line or "ing currency" in line or "ented in" in line)
    named = Counter(
        currency_named(found[1])
        for line in candidates
        if "All " in line or "all " in line or "statements" in line or "ing currency" in line
        for found in REPORTING_CURRENCY.finditer(line)
    )
    return next((code for code, _ in named.most_common() if code), None)


def _period_end(text: str, registered: date | None) -> date | None:
    """The cover's date, since an envelope may give the day of filing; unless it was left from last year."""
    printed = Calendar().resolve(parse_period(text)[0]).end
    stale = printed and registered and months_between(printed, registered) == 12
    return registered if stale else printed or registered


def _registrant(lines: Sequence[str]) -> str:
    for place, line in enumerate(lines):
        if found := REGISTRANT.search(line):
            if line[: found.start()].strip().lower() == "commission file number":  # a table's header row
                below = (
                    COMPANY_NAME.match(own.lstrip("0123456789- ")) for own in lines[place + 1 : place + 3]
                )
                return next((name[0] for name in below if name), "")
            above = lines[max(0, place - 2) : place]
            is_joint = "registrants" in line.lower() and above and COMPANY_NAME.match(above[0])
            for text in (line[: found.start()], *(above if is_joint else reversed(above))):
                if (name := FILE_NUMBER.sub("", text).strip(" _-")) and not PERIOD_LINE.match(name):
                    return name if len(name) < 100 else ""
    return next((found[0] for line in lines if (found := COMPANY_NAME.match(line))), "")


def _signer(lines: Sequence[str]) -> str:
    """The name under the closing declaration, for a cover that has only a logo."""
    below = (
        DATED.sub("", line)
        for above, line in pairwise(lines)
        if above.rstrip(".").endswith("duly authorized")
    )
    return next(
        (line for line in below if any(own.end() == len(line) < 60 for own in COMPANY_NAME.finditer(line))),
        "",
    )


def _announcer(lines: Sequence[str]) -> str:
    return next((found[1] for line in lines[:20] if (found := ANNOUNCER.match(line))), "")
