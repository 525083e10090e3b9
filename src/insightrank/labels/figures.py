"""The figures that a sentence quotes, each with the precision that its writer chose."""

import re
from typing import Literal, NamedTuple

from insightrank.text.normalise import MONTH

Unit = Literal["money", "percent", "points", "plain"]
Role = Literal["level", "change", "earlier"]

SCALES = {
    "thousand": 1e3, "k": 1e3, "million": 1e6, "mm": 1e6, "mn": 1e6, "m": 1e6, "billion": 1e9, "bn": 1e9, "b": 1e9,
    "trillion": 1e12, "cent": 0.01, "¢": 0.01, "basis point": 0.01, "basis-point": 0.01, "bp": 0.01,
}  # fmt: skip
CURRENCY_SIGNS = "$€£¥"

# All of these read lower-case text.
FIGURE = re.compile(
    r"(?P<number>[\d.](?<![\d.][\d.])(?:(?<=\.)\d+|(?<=\d)\d*(?:,\d{3}(?!\d))*(?:\.\d+)?))"
    r"(?:\)?[ -]?(?P<unit>%|¢|(?:percentage[ -]point|basis[ -]point|per ?cent|point|cent|bp|thousand|[mb]illion"
    r"|trillion)(?=s?\b))s?|(?P<letter>mm|[mb]n|[kmb])\b)?"
)
REFERENCE = re.compile(
    rf"(?:\b(?:{MONTH}\.?|notes?|items?|sections?|topic|asc|asu|no\.|rule|form|level|tier|page|table|chart"
    r"|exhibit|phase|aged?) |[a-z/]|[a-z\d]-)$"
)
DURATION = re.compile(r"[ -](?:months?|weeks?|years?|days?)\b|[a-z/]|-\d")
UP = r"increas\w*|gr[eo]w\w*|rose|ris(?:e|es|en|ing)|higher|up|climb\w*|jump\w*|more|above|expan\w*|doubled"
DOWN = r"decreas\w*|declin\w*|fell|fall\w*|drop\w*|lower\w*|down|reduc\w*|less|fewer|below|shr[au]nk"
MOVE = rf"{UP}|{DOWN}|improv\w*|chang\w*|deteriorat\w*|narrow\w*|widen\w*|(?:un)?favorabl\w*"
_HEDGE = r"(?:(?:approximately|about|nearly|almost|roughly|over|only|just|slightly|an?|some) )*"
_LEAD = rf"{_HEDGE}(?:us|rmb ?)?[{CURRENCY_SIGNS}( +-]*$"
CHANGE_BEFORE = re.compile(rf"\b(?:(?:{MOVE})(?: of| was)?|by) {_LEAD}")
CHANGE_AFTER = re.compile(
    rf"\)?,?(?: \(?or [^ ]+(?: percent)?,?| \([^ ]+\))?(?: net| overall)? (?:{MOVE})\b(?! (?:of|by)? ?[$\d])"
)
EARLIER_BEFORE = re.compile(rf"\b(?:from|compared (?:to|with)|versus|vs\.?) {_LEAD}")
RESTATES_BEFORE = re.compile(rf"(?:\bor |\(){_LEAD}")
RISE = re.compile(rf"\b(?:{UP})\b")
FALL = re.compile(rf"\b(?:{DOWN})\b")


class Figure(NamedTuple):
    """A number in a sentence: "$2.44 billion" has value 2.44e9, step 1e7 and 3 digits."""

    start: int
    end: int
    value: float  # never negative: writers put the sign in words
    step: float  # the unit of its last significant digit
    digits: int
    unit: Unit
    scaled: bool  # followed by a word such as "million"


def find_figures(text: str) -> list[Figure]:
    """The figures of a lower-case sentence. Years, days, durations and references ("note 5") are not figures."""
    figures = []
    for found in FIGURE.finditer(text):
        number, word, letter = found.groups()
        start, end = found.span()
        before = text[max(start - 3, 0) : start].rstrip(" (-")
        money = bool(before) and before[-1] in CURRENCY_SIGNS
        if letter and not money:
            continue
        word = word or letter
        if not (money or word) and _is_not_a_quantity(text, number, start, end):
            continue
        if money:
            start = text.rindex(before[-1], 0, start)
        whole, _, decimals = number.replace(",", "").partition(".")
        significant = (whole + decimals).lstrip("0")
        if not significant or len(significant) > 18:
            continue
        # "$450,000" is rounded to thousands at least; "$450" and "$450 million" are exact as they stand.
        zeros = 0 if decimals or word or not whole.endswith("000") else len(whole) - len(whole.rstrip("0"))
        scale = SCALES.get(word, 1.0)
        value, step = float(f"{whole}.{decimals}") * scale, 10.0 ** (min(zeros, 5) - len(decimals)) * scale
        figures.append(
            Figure(start, end, value, step, len(significant) - zeros, _unit(word, money), scale > 1)
        )
    return figures


def role_of(text: str, figure: Figure, before: Figure | None) -> Role:
    """Whether the words around a figure make it a change, the amount compared with, or neither."""
    window = max(figure.start - 40, 0), figure.start
    if CHANGE_BEFORE.search(text, *window) or CHANGE_AFTER.match(text, figure.end) or figure.unit == "points":
        return "change"
    if EARLIER_BEFORE.search(text, *window):
        return "earlier"
    if before and figure.start - before.end < 25 and RESTATES_BEFORE.search(text, before.end, figure.start):
        return role_of(text, before, None)
    return "level"


def _is_not_a_quantity(text: str, number: str, start: int, end: int) -> bool:
    if len(number) == 4 and number.isdigit() and "1900" <= number <= "2099":
        return True
    return bool(DURATION.match(text, end) or REFERENCE.search(text, max(start - 12, 0), start))


def _unit(word: str | None, money: bool) -> Unit:
    if word in ("%", "percent", "per cent"):
        return "percent"
    if word and (word.endswith("point") or word == "bp"):
        return "points"
    return "money" if money or word in ("cent", "¢") else "plain"
