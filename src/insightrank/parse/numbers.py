"""A printed or typed figure: its signed value, and what its own symbols say of unit and scale.

Python runs these patterns on single cells, and Arrow's RE2 on whole columns, so they use what both have.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import cache
from typing import Literal, NamedTuple

from insightrank.parse.caches import cached_by_label, cached_by_word
from insightrank.parse.currencies import CURRENCY, SIGNS, code_of

Decimal = Literal["point", "comma"]

SCALES = {"thousand": 1e3, "lakh": 1e5, "million": 1e6, "crore": 1e7, "billion": 1e9, "trillion": 1e12}
# Only after a currency, since "3M" and "10b" are names. A column of figures vouches for the bare ones too.
SHORT_SCALES = {"k": 1e3, "m": 1e6, "mm": 1e6, "mn": 1e6, "b": 1e9, "bn": 1e9}
BARE_SCALES = ("k", "K", "M", "mn", "B", "bn")
UNITS = {
    "%": "percent", "percent": "percent", "x": "ratio", "times": "ratio", "¢": "cents", "cents": "cents",
    "p": "pence", "pence": "pence",
    "bp": "basis points", "bps": "basis points", "year": "years", "years": "years", "yrs": "years",
    "pt": "points", "pts": "points", "point": "points", "points": "points", "pp": "points", "ppt": "points",
    "ppts": "points", "shares": "shares", "days": "days", "months": "months",
}  # fmt: skip
NUMBER_WORDS = (
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve",
    "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty",
)  # fmt: skip
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")

LONGEST = 48  # characters
RAISED = "[⁰¹²³⁴-⁹]"  # footnote marks, which normalising would turn into digits
STRAY_SPACE = r"(\d) ?([.,]) ?(\d)"  # "26, 478"
MINUS = "[-−–(]"
GROUPING: dict[Decimal, str] = {"point": "[,'’ ]", "comma": "[.'’ ]"}
_PLAIN_DIGITS = {sign: str.maketrans(",", ".", marks[1:-1]) for sign, marks in GROUPING.items()}
_DIGITS: dict[Decimal, str] = {  # "12,34,567" is grouped the Indian way
    "point": r"(?:\d{1,3}(?:(?:,\d\d){0,5}(?:,\d{3}){1,6}|(?:['’ ]\d{3}){1,6})|\d{1,24})(?:\.\d{0,24})?"
    r"|\.\d{1,24}",
    "comma": r"(?:\d{1,3}(?:(?:\.\d{3}){1,6}|(?:['’ ]\d{3}){1,6})|\d{1,24})(?:,\d{0,24})?|,\d{1,24}",
}


def figure_pattern(*signs: Decimal) -> str:
    """A whole cell that is a figure under any of these decimal signs, after NFKC normalising."""
    digits = "|".join(_DIGITS[sign] for sign in signs)
    return (
        rf"(?i)^(?P<before>[(+\-−–]?) ?(?P<currency>{CURRENCY}|) ?(?P<after>[(+\-−–]?) ?\$? ?"
        rf"(?:(?P<digits>{digits})(?P<exponent>e[-+]?\d{{1,3}}|)|[-−–—―‒─_](?: ?[-−–—―‒─_]){{0,3}}|nil)"
        rf" ?\)? ?(?P<suffix>[a-z]{{0,3}}[{SIGNS}]|[%¢]|°[CF]?|[a-z]{{1,8}}|)\.? ?\)? ?(?P<trailing>[-−]?)%?"
        r"(?: ?,? ?[(\[] ?(?:\d{1,2}|[a-z]{1,2}) ?[)\]]| ?[*†‡]){0,6}$"
    )


FIGURE = figure_pattern("point", "comma")
SHOWS_SIGN: dict[Decimal, str] = {  # figures that can have only this decimal sign
    "comma": r"^[^,]*\d,(?:\d{1,2}|\d{4,})\D*$|\d[^\d,]?\d{3},\d+\D*$|^\D*0,\d|^\D*\d{1,3}(?:\.\d{3}){2}",
    "point": r"^[^.]*\.\d{1,2}(?:\D*$)|^[^.]*\.\d{4}|\d[^\d.]?\d{3}\.\d+\D*$|^\D*0\.\d|\d,\d{3},\d{3}",
}
MISSING = r"(?i)^(?:|[-–—?.]|\.\.\.?|--|n/?a|n\.a\.|nan|null|none|[-+]?inf(?:inity)?|#[a-z/0]+[!?]?)$"
EITHER_SIGN = r"^\D*\d{1,3}[.,]\d{3}\D*$"
YEAR = re.compile(r"(?:19|20)\d\d(?: ?\(\w\)|\*)*")
DECIMALS = re.compile(r"\.(\d+)")


class Number(NamedTuple):
    value: float  # signed, as printed; a dash is 0
    unit: str | None = None  # from a symbol on the figure itself
    scale: float | None = None  # from a word on the figure itself, as in "$1.2 billion"
    money: bool = False  # `unit` is a currency
    decimals: int = 0


class Marks(NamedTuple):
    """What the currency before a figure and the word after it mean."""

    unit: str | None
    scale: float | None
    money: bool
    needs_column: bool  # alone, it may be a name: "3M", "12A"


@cached_by_word
def parse_number(text: str, decimal: Decimal = "point", in_column: bool = False) -> Number | None:
    """The figure that is the whole of `text`, footnote marks aside, or None.

    `in_column` says that its column is known to hold figures, so that "11M", "12 480" and "20-" are some.
    """
    if len(text) > LONGEST:
        return None
    text = text.replace("-0-", "-")  # an accountant's nil
    plain = text.replace(",", "") if decimal == "point" else text
    if plain.isdecimal() and (text[-4:-3] == "," or plain == text) and len(plain) < 19:
        return Number(float(plain))
    match = _compiled(decimal).match(text if text.isascii() and " " not in text else normalised(text))
    if not match:
        return None
    before, currency, after, digits, exponent, suffix, trailing = match.groups("")
    unit, scale, money, needs_column = read_marks(currency, suffix)
    if (needs_column or trailing or exponent or " " in digits) and not (in_column and digits):
        return None
    digits = digits.translate(_PLAIN_DIGITS[decimal])
    value = float(digits + exponent) if digits else 0.0
    if value and (before + after + trailing).strip("+"):
        value = -value
    return Number(value, unit, scale, money, len(digits.partition(".")[2]))


@cached_by_label
def read_marks(currency: str, suffix: str) -> Marks:
    code, word = code_of(currency), suffix.lower()
    if word in UNITS and (word == "%" or not code) and suffix != "P":
        return Marks(UNITS[word], 1.0, False, False)
    if word in SCALES or (word in SHORT_SCALES and (code or suffix in BARE_SCALES)):
        return Marks(
            code, SCALES.get(word) or SHORT_SCALES[word], bool(code), not code and word not in SCALES
        )
    if code or code_of(suffix):
        is_known = not word or word in UNITS or code_of(suffix)
        return Marks(code or code_of(suffix), None, True, not is_known)
    return Marks(suffix or None, None, False, bool(suffix))


def normalised(text: str) -> str:
    text = text if text.isascii() else unicodedata.normalize("NFKC", re.sub(RAISED, "", text))
    return re.sub(STRAY_SPACE, r"\1\2\3", text) if " ." in text or ". " in text or ", " in text else text


def decimal_sign(texts: Iterable[str]) -> Decimal | None:
    """The decimal sign that most figures show, or None when none does: "1,234" could be either."""
    votes: Counter[Decimal] = Counter()
    for text in texts:
        for sign, pattern in SHOWS_SIGN.items():
            if len(text) <= LONGEST and re.search(pattern, text) and parse_number(text, sign, True):
                votes[sign] += 1
    return votes.most_common(1)[0][0] if votes else None


def is_year(text: str) -> bool:
    return text[:2] in ("19", "20") and YEAR.fullmatch(text) is not None


def printed_decimals(text: str) -> int:
    found = DECIMALS.search(text)
    return len(found[1]) if found else 0


@cache
def _compiled(decimal: Decimal) -> re.Pattern[str]:
    return re.compile(figure_pattern(decimal), re.ASCII)
