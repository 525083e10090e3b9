"""What a label says that its figures count: shares, percentages, years, amounts per share."""

import re

from insightrank.parse.caches import cached_by_label

PER_SHARE = re.compile(
    r"\bper[- ](?:[\w.-]+ ){0,4}(?:share|unit|ads)s?\b|\beps\b"
    r"|(?:exercise|share|stock|strike|grant|market) price"
    r"|grant[- ]date fair value|fair value at grant|average (?:\w+ ){0,2}(?:fair value|price)|\bprice per\b"
)
PER_OTHER = re.compile(r"\bper (?!.*(?:share|unit|ads|option|warrant|award|right|[rp]su|sar|stock|annum))")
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
    r"\(?\bin (years|months|days)\b|\((years|months|days)\)|\b(?:life|term) \(?(years)"
    r"|\((?:in )?(?:\w+ )?(cents|pence)\)|(?:^|\bin )(cents|pence)$"
)
MINOR_UNIT = re.compile(r"(?<!\d )\b(cents|pence)\b|\(p\)")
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
    "pence", "no.", "#", "count", "employees", "stores", "restaurants", "dollars)", "(actual",
    "stock outstanding",
)  # fmt: skip


@cached_by_label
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
    per_share = None if PER_OTHER.search(lower) else per_share  # the price per gallon
    if shares and not (per_share and per_share.start() <= shares.start()) and "value" not in lower:
        return "shares"
    if per_share:
        priced = any(map(str.isdigit, lower[: per_share.start()][-12:]))  # "Dividends ($0.50 per share)"
        about = lower.startswith("total") or " for " in lower[: per_share.start()] or "used " in lower
        minor = MINOR_UNIT.search(lower)
        return None if priced or about else f"{minor[1] or 'pence'}/share" if minor else "per share"
    if PERCENT.search(lower):
        return "percent"
    if unit := OTHER_UNIT.search(lower):
        return unit[unit.lastindex or 0]
    for name, pattern in (("ratio", RATIO), ("count", COUNT), ("per item", PER_ITEM)):
        if pattern.search(lower):
            return name
    return None
