"""A printed figure: its signed value, and what its own symbols say of unit and scale."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

Decimal = Literal["point", "comma"]

CURRENCIES = {
    "$": "USD", "us$": "USD", "u.s.$": "USD", "usd": "USD", "€": "EUR", "eur": "EUR", "£": "GBP",
    "gbp": "GBP", "¥": "JPY", "jpy": "JPY", "rmb": "CNY", "cny": "CNY", "c$": "CAD", "cdn$": "CAD",
    "cad": "CAD", "a$": "AUD", "hk$": "HKD", "s$": "SGD", "nt$": "TWD", "r$": "BRL", "chf": "CHF",
    "₹": "INR", "₩": "KRW",
}  # fmt: skip
SCALES = {"thousand": 1e3, "million": 1e6, "billion": 1e9, "trillion": 1e12}
_SUFFIXES = {
    "%": "percent", "percent": "percent", "x": "ratio", "times": "ratio", "¢": "cents", "cents": "cents",
    "bp": "basis points", "bps": "basis points", "year": "years", "years": "years", "yrs": "years",
    "pt": "points", "pts": "points", "point": "points", "points": "points", "pp": "points", "ppt": "points",
    "ppts": "points", "shares": "shares", "days": "days", "months": "months",
}  # fmt: skip
_SHORT_SCALES = {"k": 1e3, "m": 1e6, "mm": 1e6, "b": 1e9, "bn": 1e9}

_CURRENCY = "|".join(map(re.escape, CURRENCIES))
# Matched against lower-case text without spaces.
FIGURE = re.compile(
    rf"""(?P<before>[(+\-−–]?)(?P<currency>{_CURRENCY})?(?P<after>[(+\-−–]?)\$?
    (?:(?P<digits>(?:\d{{1,3}}(?:,\d{{3}}){{1,6}}|\d{{1,18}})(?:\.\d{{0,18}})?|\.\d{{1,18}})|[-−–—―‒─_]{{1,4}}|-0-|nil)
    \)?(?P<suffix>{"|".join([*_SUFFIXES, *SCALES, *_SHORT_SCALES])})?\.?\)?%?
    (?:,?[(\[](?:\d{{1,2}}|[a-z]{{1,2}})[)\]]|[*†‡]){{0,6}}""",
    re.VERBOSE | re.ASCII,
)
SPLIT_DIGITS = re.compile(r"\d \d")
YEAR = re.compile(r"(?:19|20)\d\d(?: ?\(\w\)|\*)*")


class Number(NamedTuple):
    value: float  # signed, as printed; a dash is 0
    unit: str | None = None  # from a symbol on the figure itself
    scale: float | None = None  # from a word on the figure itself, as in "$1.2 billion"
    money: bool = False  # `unit` is a currency
    decimals: int = 0


@lru_cache(maxsize=1 << 16)
def parse_number(text: str) -> Number | None:
    """The figure that is the whole of `text`, footnote marks aside, or None."""
    if len(text) > 48:
        return None
    plain = text.replace(",", "")
    if plain.isdecimal() and (text[-4:-3] == "," or plain == text) and len(plain) < 19:
        return Number(float(plain))
    match = FIGURE.fullmatch(text.replace(" ", "").lower())
    if not match or SPLIT_DIGITS.search(text):
        return None
    before, currency, after, digits, suffix = match.groups()
    value = float(digits.replace(",", "")) if digits else 0.0
    if value and (before + after).strip("+"):
        value = -value
    if suffix in _SHORT_SCALES and not currency:  # "3M" and "10b" are names
        return None
    decimals = len(digits.partition(".")[2]) if digits else 0
    scale = SCALES.get(suffix) or _SHORT_SCALES.get(suffix)
    if suffix in _SUFFIXES and not (currency and suffix != "%"):
        return Number(value, _SUFFIXES[suffix], 1.0, False, decimals)
    return Number(value, CURRENCIES.get(currency), scale, bool(currency), decimals)


def is_year(text: str) -> bool:
    return text[:2] in ("19", "20") and YEAR.fullmatch(text) is not None
