"""What a row's label says: its words, and any period, scale or measure."""

import re
from typing import NamedTuple

from insightrank.finance.line_items import RESULT, SUBTOTAL
from insightrank.parse.caches import cached_by_label
from insightrank.parse.measures import parse_measure
from insightrank.parse.periods import NO_TIME, Phrase, parse_period
from insightrank.parse.scales import NO_SCALE, Scale, parse_scale, without_scale
from insightrank.parse.totals import is_total
from insightrank.read.layout.headers import parse_edge, without_marks

LEADERS = re.compile(r"(?: ?[.…·_]){2,}")
NOTE_REFERENCE = re.compile(r" ?[(\[](?:see )?notes? [\dA-Z][^()]{0,24}[)\]]", re.IGNORECASE)
BALANCE = re.compile(
    r"balances?\b|outstanding|(?:non-?|un)vested|exercisable|(?:beginning|ending|opening|closing)\b"
    r"|\bas of\b|\b(?:at|on)\b"
)
NAMED_BY_DATE = re.compile(
    r"[$%]|\d,\d{3}|\b(?:due|notes?|plan|bonds?|loan|matur\w+|expir\w+|program|series|dated|adoption|act)\b"
)


class Label(NamedTuple):
    text: str
    phrase: Phrase  # only when the label is a period, or a balance at one
    dated: bool  # nothing but a period
    edge: str | None  # "opening" or "closing", for a balance at either end of the column's period
    scale: Scale
    measure: str | None
    total: bool
    result: bool  # a line of profit, which belongs under neither revenues nor expenses


@cached_by_label
def parse_label(printed: str) -> Label:
    text = LEADERS.sub("", printed) if ".." in printed or ". ." in printed or "…" in printed else printed
    if "ote" in text:
        text = NOTE_REFERENCE.sub("", text)
    text = without_marks(text.strip()).rstrip(" :")
    lower = text.lower()
    scale = parse_scale(text)
    phrase, rest = parse_period(text if scale == NO_SCALE else without_scale(text))
    dated = phrase != NO_TIME and not rest
    edge = parse_edge(lower)
    if phrase.several or (phrase is not NO_TIME and not dated and NAMED_BY_DATE.search(lower)):
        phrase = NO_TIME
    elif phrase is not NO_TIME and not dated:
        if phrase.month and not phrase.months and (BALANCE.search(lower) or len(rest) < 40):
            phrase = phrase._replace(months=0)
        elif not (phrase.year and (phrase.months or (len(rest) < 12 and not edge))):
            phrase = NO_TIME
    total = is_total(text) or bool(SUBTOTAL.match(lower))
    return Label(text, phrase, dated, edge, scale, parse_measure(text), total, bool(RESULT.match(lower)))
