"""Statements of scale ("in millions, except per share data") and the units that labels name."""

import re
from functools import lru_cache
from typing import NamedTuple

from insightrank.parse.numbers import SCALES

_SIZE = r"(?:thousand|million|billion)"
_ZEROS = r"['’]?000(?:['’]?s)?(?!,?\d)"
_MONEY = r"(?:(?:u\.?s\.? ?)?(?:dollars?|\$)|usd|euros?|€|£|rmb)"
SCALE_WORDS = re.compile(
    rf"""\bin\ (?:{_MONEY.replace(" ", "[ ]")}\ ?)?(?P<stated>{_SIZE})s?\b
    | (?:^|[(\[]|[$€£]|\bdollars,?|\busd|\beur|\brmb)\ ?(?P<bare>{_SIZE})s?(?=$|[),\]]|\ of\ |\ except)
    | \b(?P<of>{_SIZE})s\ of\ (?:{_MONEY.replace(" ", "[ ]")}|shares)(?=$|[),:]|\ except)
    | (?:^|[($€£]|\bin\ |\brmb|\busd)\ ?(?P<zeros>{_ZEROS})
    | (?:\$|\bin\ )(?P<short>mm|m|bn|b)\b""",
    re.VERBOSE,
)
# "Sold in millions of homes" and "in billion-dollar deals" state no scale.
COUNTED_IN_PROSE = re.compile(r"-| of (?!(?:\S+ )?(?:dollars|euros|pounds|yen|shares|usd|us\$|\$))")
SHARES_EXCEPTED = re.compile(
    r"(?:except|excluding|other than).*?(?<!per )(?<!per-)"
    r"(?<!per common )(?<!per ordinary )\b(?:shares?|units?)\b"
)
SHARES_SCALED = re.compile(
    rf"(?<!per )(?<!per-)\bshares?\b(?: (?:data|amounts?|counts?|outstanding))?,?"
    rf"(?: which)?(?: are| is)?(?: reflected| presented| stated| shown)? \(?in ({_SIZE})s"
)
CURRENCY_WORDS = re.compile(
    r"(canadian dollar)|(\$|\bdollar|\busd\b)|(€|\beuros?\b|\beur\b)|(£|sterling)|(\brmb|renminbi)"
)
_CURRENCIES = ("CAD", "USD", "EUR", "GBP", "CNY")
SCALE_NOTE = re.compile(
    rf"[(\[][^()]{{0,80}}(?:{_SIZE}|\b000)[^()]{{0,120}}[)\]]?"
    rf"|(?:(?:all |dollar )?(?:amounts|dollars|shares|\$) )?\bin {_SIZE}s\b.*|^\$? ?{_SIZE}s\b.*"
    rf"|(?:rmb|us\$|\$){_ZEROS}"
    r"|\((?:in )?(?:dollars|except [^()]{0,60})\)|\(?\b(?:un)?audited\b\)?",
    re.IGNORECASE,
)

PER_SHARE = re.compile(
    r"\bper[- ](?:[\w.-]+ ){0,4}(?:share|unit|ads)s?\b|\beps\b"
    r"|(?:exercise|share|stock|strike|grant|market) price"
    r"|grant[- ]date fair value|fair value at grant|average (?:\w+ ){0,2}(?:fair value|price)|\bprice per\b"
)
SHARE_COUNT = re.compile(
    r"(?:average|weighted|number of|outstanding|dilutive|diluted|basic) "
    r"(?:[\w-]+ ){0,5}(?:shares|units|options|awards)\b"
    r"|\bshares (?:\w+ ){0,3}(?:outstanding|used|issued$)|^(?!dividend)(?:[a-z-]+ ){0,3}shares$"
    r"|average (?:\w+ ){0,3}stock outstanding|^(?:shares|options|units|warrants|rsus|psus)(?: outstanding)?$"
    r"|^denominator|^shares (?:of|under|subject)"
    r"|(?:number|no\.|#) of .{0,40}\b(?:rsu|psu|sar|warrant|option|share)(?:s|’s)?\b|share equivalents"
    r"|dilutive (?:effect|securities)|effect of dilut"
)
PERCENT = re.compile(
    r"(?<![\d ])\s?%|^%|[a-z)] %|\bpercent(?:age)?s?\b|\bper cent\b"
    r"|\b(?:tax|discount|interest|growth|statutory|effective) rate$"
)
RATIO = re.compile(r"\bratios?$|^ratio of")
OTHER_UNIT = re.compile(
    r"\(?\bin (years|months|days)\b|\((years|months|days)\)|\b(?:life|term) \(?(years)|\((?:in )?(cents)\)"
)
COUNT = re.compile(
    r"^(?:total |average )?(?:number|no\.|#)(?: of\b|$)|\bheadcount\b"
    r"|^(?:total |full[- ]time (?:equivalent )?)?employees\b"
    r"|\b(?:store|restaurant|employee|unit) count\b|^(?:total )?(?:stores|restaurants) (?:open|at|closed)"
)
PER_ITEM = re.compile(r"\bper (?!annum|cent|the\b)[a-z]|\(in (?:whole )?dollars\)|\(actual\)")
# Every pattern above needs one of these, and most labels have none: a quick way to rule them out.
_MEASURE_HINTS = (
    "share", "per ", "per-", "%", "percent", "unit", "option", "price", "fair value", "number", " rate",
    "ratio", "dilut", "award", "warrants", "sus", "eps", "denominator", "years", "months", "days", "cents",
    "no.", "#", "count", "employees", "stores", "restaurants", "dollars)", "(actual", "stock outstanding",
)  # fmt: skip
_ALSO = (" and ", "& ", "and common ", "and number of ")  # as in "dollars and shares in millions"


class Scale(NamedTuple):
    amounts: float | None = None
    shares: float | None = None
    currency: str | None = None


NO_SCALE = Scale()


@lru_cache(maxsize=1 << 14)
def parse_scale(text: str) -> Scale:
    """The scale that `text` states for amounts and for counts of shares. "$5 billion" states none."""
    lower = text[:1500].lower().replace("(thous.)", "(thousands)")
    if not (
        "illion" in lower
        or "thousand" in lower
        or "000" in lower
        or "$m" in lower
        or "$b" in lower
        or "in mm" in lower
    ):
        return NO_SCALE
    shares = SHARES_SCALED.search(lower)
    sizes = [
        (_size(match), bool(shares and shares.start() <= match.start() < shares.end()))
        for match in SCALE_WORDS.finditer(lower)
        if not COUNTED_IN_PROSE.match(lower, match.end())
        or len(lower) < 50
        or "(" in lower[max(0, match.start() - 40) : match.start() + 1]
    ]
    if not sizes:
        return NO_SCALE
    amounts = next((size for size, of_shares in sizes if not of_shares), None)
    if shares and amounts is None and lower[: shares.start()].endswith(_ALSO):
        amounts = sizes[0][0]
    currency = CURRENCY_WORDS.search(lower)
    return Scale(
        amounts,
        SCALES[shares[1]]
        if shares
        else 1.0
        if SHARES_EXCEPTED.search(lower)
        else None
        if currency and "per share" not in lower
        else amounts,
        _CURRENCIES[(currency.lastindex or 1) - 1] if currency else None,
    )


def _size(match: re.Match[str]) -> float:
    word = match[str(match.lastgroup)]
    return SCALES.get(word) or {"m": 1e6, "b": 1e9}.get(word[0], 1e3)


def without_scale(text: str) -> str:
    """`text` without notes such as "(in millions)" and "(unaudited)"."""
    lower = text.lower()
    if not any(map(lower.__contains__, ("illion", "thousand", "000", "audited", "dollars)", "(except"))):
        return text.strip(" ,")
    return " ".join(SCALE_NOTE.sub(" ", text).split()).strip(" ,")


@lru_cache(maxsize=1 << 15)
def parse_measure(label: str) -> str | None:
    """What a label says that its figures are: "per share", "shares", "percent", "ratio", "count" ..."""
    lower = label.lower().partition("except")[0].rstrip(" :,(")
    if len(lower) > 150 or "par value" in lower or "at cost" in lower:
        return None
    if lower.startswith("numerator") or lower == "amount":
        return "amount"
    if not any(map(lower.__contains__, _MEASURE_HINTS)):
        return None
    shares, per_share = SHARE_COUNT.search(lower), PER_SHARE.search(lower)
    if shares and not (per_share and per_share.start() <= shares.start()) and "value" not in lower:
        return "shares"
    if per_share:
        priced = any(map(str.isdigit, lower[: per_share.start()][-12:]))  # "Dividends ($0.50 per share)"
        about = lower.startswith("total") or " for " in lower[: per_share.start()] or "used " in lower
        return None if priced or about else "per share"
    if PERCENT.search(lower):
        return "percent"
    if unit := OTHER_UNIT.search(lower):
        return unit[unit.lastindex or 0]
    for name, pattern in (("ratio", RATIO), ("count", COUNT), ("per item", PER_ITEM)):
        if pattern.search(lower):
            return name
    return None
