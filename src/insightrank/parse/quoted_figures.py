"""The figures that a sentence quotes, each with the precision that its writer chose."""

import re
from typing import Literal, NamedTuple

from insightrank.parse.currencies import SIGNS
from insightrank.parse.numbers import NUMBER_WORDS, SCALES, SHORT_SCALES
from insightrank.parse.periods import MONTH

Unit = Literal["money", "percent", "points", "plain"]

MULTIPLES = SCALES | SHORT_SCALES | dict.fromkeys(["cent", "¢", "basis point", "basis-point", "bp"], 0.01)
LONGEST_NUMBER = 24  # characters

# All of these read lower-case text.
FIGURE = re.compile(
    r"(?P<number>[\d.](?<![\d.][\d.])(?!\d?, (?:19|20)\d\d\b)"  # not the day of a date
    r"(?!(?:(?<=1)(?<![$]1)9|(?<=2)(?<![$]2)0)\d\d\b(?![.]\d| [mb]illion))"  # nor a year
    r"(?:(?<=\.)\d+|(?<=\d)\d*(?:,\d{3}(?!\d))*(?:\.\d+)?))"
    r"(?:\)?[ -]?(?P<unit>%|¢|(?:percentage[ -]point|basis[ -]point|per ?cent|point|cent|bp"
    rf"|{'|'.join(SCALES)})(?=s?\b))s?|(?P<letter>{'|'.join(SHORT_SCALES)})\b)?"
)
REFERENCE = re.compile(
    rf"(?:\b(?:{MONTH}\.?|notes?|items?|sections?|topic|asc|asu|no\.|rule|form|level|tier|page|table|chart"
    r"|exhibit|phase|age[ds]?(?: of)?) |[a-z/]|[a-z\d]-|\b(?<![.,])\d\d? to )$"
)
DURATION = re.compile(
    r"[ -](?:months?|weeks?|years?|days?)\b|-? to \d\d?\b(?![.,]\d|%)| and (?:over|older|under)"
)
NOT_ALONE = re.compile(r"[a-z/]|-\d")
IN_WORDS = re.compile(rf"(?:^|[ (])({'|'.join(NUMBER_WORDS[1:])}) ({'|'.join(SCALES)})\b")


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
    """The figures of a lower-case sentence. Dates, durations and references ("note 5") are none."""
    figures = []
    for found in FIGURE.finditer(text):
        number, word, letter = found.groups()
        start, end = found.span()
        before = text[max(start - 3, 0) : start].rstrip(" (-")
        money = bool(before) and before[-1] in SIGNS
        if letter and not money:
            continue
        word = word or letter
        if not (money or word) and _is_not_a_quantity(text, start, end):
            continue
        if money:
            start = text.rindex(before[-1], 0, start)
        whole, _, decimals = number.replace(",", "").partition(".")
        significant = (whole + decimals).lstrip("0")
        if not significant or len(number) > LONGEST_NUMBER:
            continue
        # "$450,000" is rounded to thousands at least; "$450" and "$450 million" are exact as they stand.
        zeros = 0 if decimals or word or not whole.endswith("000") else len(whole) - len(whole.rstrip("0"))
        scale = MULTIPLES.get(word, 1.0)
        value, step = float(f"{whole}.{decimals}") * scale, 10.0 ** (min(zeros, 5) - len(decimals)) * scale
        digits = len(significant) - zeros
        figures.append(Figure(start, end, value, step, digits, _unit(word, money), scale > 1))
    return figures


def figures_in_words(text: str) -> list[tuple[float, float]]:
    """The value and the step of each figure such as "two million"."""
    return [
        (NUMBER_WORDS.index(word) * SCALES[scale], SCALES[scale]) for word, scale in IN_WORDS.findall(text)
    ]


def _is_not_a_quantity(text: str, start: int, end: int) -> bool:
    return bool(
        (end - start < 3 and DURATION.match(text, end))
        or NOT_ALONE.match(text, end)
        or REFERENCE.search(text, max(start - 12, 0), start)
    )


def _unit(word: str | None, money: bool) -> Unit:
    if word in ("%", "percent", "per cent"):
        return "percent"
    if word and (word.endswith("point") or word == "bp"):
        return "points"
    return "money" if money or word in ("cent", "¢") else "plain"
