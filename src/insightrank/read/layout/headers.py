"""What a column's header means: its series, period, scale and basis."""

import re
from typing import NamedTuple

from insightrank.parse.caches import cached_by_label
from insightrank.parse.currencies import currency_alone
from insightrank.parse.measures import parse_measure
from insightrank.parse.numbers import is_year
from insightrank.parse.periods import Phrase, parse_period
from insightrank.parse.scales import NO_SCALE, Scale, parse_scale, without_scale
from insightrank.parse.totals import is_total

FOOTNOTE_MARKS = re.compile(
    r"(?:,? ?[(\[](?:\d\d?|[a-zA-Z]|\*{1,3}|[ivx]{2,3})(?:, ?\w\w?){0,4}[)\]]| ?[*†‡]){1,8}(?=:?$| \()"
)
RAISED_MARK = re.compile(r"(?:[(\[]? ?(?:\d\d?\b|[a-zA-Z]\b|[*†‡]) ?[)\]]?[, ]{0,2}){1,5}")
BASIS = re.compile(
    r"""(?:\bas\ )?\b(?:
      (?P<previously_reported>(?:previously|originally)\ (?:reported|filed|stated|presented))
    | (?P<adjustment>(?:restatement\ |pro\ ?forma\ )adjustments?
        |(?:effects?|impacts?)\ of\ (?:the\ )?(?:restatement|revision|adoption)s?
        |^(?:adjustments?|restatement(?:\ impacts?)?|corrections?|revisions?|reclassifications?)$)
    | (?P<restated>restated|revised|recast|corrected)
    | (?P<adjusted>(?<=as\ )adjusted)
    | (?P<pro_forma>pro[- ]?forma)
    | (?P<predecessor>predecessor)(?:\ company)?
    | (?P<successor>successor)(?:\ company)?
    | (?P<as_reported>(?<=as\ )reported)
    )\b""",
    re.VERBOSE | re.IGNORECASE,
)
COMPARISON = re.compile(
    r"\b(?:changes?|chg|variance|var|increase|decrease|inc|incr|dec|decr|growth|difference|gap$|vs|versus|compared"
    r"|favou?rable|fav|better|b/\(w\)|yoy|y/y|q/q)\b"
)
SHARE_OF = re.compile(r"(?:%|\bpercent(?:age)?|\bpct\.?) (?:of|to)\b|^(?:%|percent(?:age)?)$")
NOT_DERIVED = re.compile(r"[a-z],? inc\b|changes? in (?:fair|unrealized|benefit|plan)|climate")
OPENING = re.compile(
    r"\bbeginning\b|\bopening balance|\bstart of\b|\b(?:at|of|balance,?|\w,) (?:january|jan\.) 1$"
)
CLOSING = re.compile(
    r"\bend of (?:the )?(?:fiscal )?(?:year|period|quarter)|\b(?:ending|closing) balance|[ -]ending$"
    r"|^ending\b"
    r"|\b(?:year|period)[- ]end\b"
)
INCEPTION = re.compile(r" ?\((?:date of )?inception\)", re.IGNORECASE)
AMOUNT_WORDS = re.compile(r"^(?:amounts?|\$|dollars|years?|actual|balances?)$", re.IGNORECASE)
REFERENCE = re.compile(
    r"(?:.* )?(?:pages?(?: no\.?| numbers?| reference)?|exhibit(?: no\.?| numbers?)?)|notes?(?: no\.)?"
    r"|age|footnotes?"
)


class Header(NamedTuple):
    path: tuple[str, ...]
    label: str
    series: str
    phrase: Phrase
    scale: Scale
    measure: str | None
    basis: str | None
    derived: bool
    total: bool
    reference: bool  # its numbers point to pages, notes or exhibits
    edge: str | None  # "opening" or "closing", for a balance at either end of the row's period
    currency: str | None = None
    varies: bool = False  # the table's columns hold more than one series
    unlabelled: bool = False  # it has only the header of the column to its left


def without_marks(text: str) -> str:
    return (
        (FOOTNOTE_MARKS.sub("", text) or text) if ")" in text or "*" in text or text[-1:] in "]†‡" else text
    )


@cached_by_label
def parse_header(path: tuple[str, ...]) -> Header:
    label = " ".join(path)
    scale = next((scale for text in reversed(path) if (scale := parse_scale(text)) != NO_SCALE), None)
    split_note = any(text.count("(") != text.count(")") for text in path)
    words = without_scale(label) if split_note else " ".join(filter(None, map(without_scale, path)))
    if words.count(")") > words.count("(") and path[-1].endswith(")"):  # the end of a note begun further left
        words = words.removesuffix(path[-1]).strip()
    phrase, series = parse_period(INCEPTION.sub("", words) if "ception" in words else words)
    basis, currency = None, currency_alone(series) if phrase.year else None
    series = "" if currency else series
    if phrase.several and len(path) > 1 and is_year(path[-1]):  # under "Three years ended December 31, 2023"
        phrase = Phrase(int(path[-1][:4])).over(phrase) if phrase.months == 12 else phrase
    if stated := BASIS.search(series):
        basis = str(stated.lastgroup).replace("_", " ")
        series = " ".join(BASIS.sub("", series).replace("()", "").split()).strip(" ,-–—")
    lower = series.lower()
    derived = bool((COMPARISON.search(lower) and not NOT_DERIVED.search(lower)) or SHARE_OF.search(lower))
    if phrase.several or (phrase.straddles and derived):
        phrase = Phrase(several=True)
        series = words
        derived = derived or " to " in words or " over " in words or "/" in words
    leaf = without_scale(path[-1]) if path and path[-1].count(")") <= path[-1].count("(") else ""
    return Header(
        path,
        label,
        AMOUNT_WORDS.sub("", series),
        phrase,
        scale or parse_scale(label),
        parse_measure(leaf) or parse_measure(series),
        basis,
        derived,
        is_total(series) or is_total(leaf),
        bool(REFERENCE.fullmatch(lower)),
        parse_edge(words.lower()),
        currency,
    )


def parse_edge(lower: str) -> str | None:
    if not any(map(lower.__contains__, ("end", "beginning", "balance", "start", " 1"))):
        return None
    return "opening" if OPENING.search(lower) else "closing" if CLOSING.search(lower) else None
