"""Figures, periods and the sentences of changes, trends and standings, from plain values."""

import re
from collections.abc import Sequence
from datetime import date, timedelta
from functools import lru_cache
from itertools import pairwise

from insightrank.finance.signs import Reading, read_signs

SYMBOLS = {"USD": "$", "EUR": "€", "GBP": "£", "JPY": "¥", "INR": "₹", "KRW": "₩"}
MAGNITUDES = ((1e12, "trillion"), (1e9, "billion"), (1e6, "million"))
MONTHS = "January February March April May June July August September October November December".split()  # noqa: SIM905
COUNTS = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()  # noqa: SIM905
MAX_GROWTH = 10  # beyond 1,000% a percentage says less than the two figures do
MAX_EXTRA_DIGITS = 6
HALF_UP = 1 + 1e-14  # 1.615 is stored as a little less, and writers round it to 1.62
A_YEAR_EARLIER = " a year earlier"

TAKES_ARTICLE = re.compile(
    r"(?!fiscal (?:year )?\d)(?:\S+[ -]){0,3}?(?:year|quarter|month|week|half|period)s?\b"
)
PER_UNIT = re.compile(r"\bper\b|\beps\b", re.IGNORECASE)
SPAN_ENDED = re.compile(
    rf"the (?P<span>.+) ended (?P<month>{'|'.join(MONTHS)}) (?P<day>\d\d?), (?P<year>[12]\d{{3}})"
)
STARTS_WITH_PREPOSITION = re.compile(r"(?:in|at|on|for|as of|as at|through) ")


def figure(value: float, unit: str | None = None, extra_digits: int = 0) -> str:
    """`value` as a writer gives it: "$3.12 billion", "-4.5%", "$6.13 per share", "1,250 shares"."""
    sign, size = "-" if value < 0 else "", abs(value)
    if unit == "percent":
        return f"{sign}{_trimmed(size, 2 + extra_digits)}%"
    before, after, is_money = _affixes(unit)
    if size >= 1e15:
        return f"{sign}{before}{size:.{2 + extra_digits}e}{after}"
    for magnitude, word in MAGNITUDES:
        if size >= magnitude * (1 - 5e-5 / 10**extra_digits):  # what would round to 1,000.0 moves up
            decimals = (2 if size < 10 * magnitude else 1) + extra_digits
            number = f"{size / magnitude * HALF_UP:,.{decimals}f}"
            if size % (magnitude / 10 ** (decimals - 1)) == 0:  # the table gave no more digits
                number = number.rstrip("0").rstrip(".")
            return f"{sign}{before}{number} {word}{after}"
    if size >= 1000:
        number = _trimmed(size, extra_digits)
    elif is_money and not 0 < size < 0.01 and (size % 1 or after):
        number = f"{size:.{2 + extra_digits}f}"
    else:
        number = _trimmed(size, 2 + extra_digits + (size < 1))
    return f"{sign}{before}{number}{after}"


def figures(new: float, old: float, unit: str | None = None) -> tuple[str, str]:
    """Two figures, with as many digits as it takes to tell them apart."""
    for extra in range(MAX_EXTRA_DIGITS):
        pair = figure(new, unit, extra), figure(old, unit, extra)
        if pair[0] != pair[1] or new == old:
            break
    return pair


def percent(ratio: float) -> str:
    """The size of a ratio as a percentage: 0.124 is "12.4%"."""
    size = abs(100 * ratio)
    if size < 0.05:
        return "less than 0.1%"
    return f"{size:,.0f}%" if size >= 100 else f"{size:.1f}%"


def day(when: date) -> str:
    return f"{MONTHS[when.month - 1]} {when.day}, {when.year}"


def count(number: int) -> str:
    return COUNTS[number] if 0 <= number < len(COUNTS) else f"{number:,}"


def ordinal(place: int) -> str:
    if place <= len(ORDINALS):
        return ORDINALS[place - 1]
    suffix = "th" if place % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
    return f"{place}{suffix}"


@lru_cache(maxsize=1024)
def period(label: str | None, end: date | None = None, months: int | None = None) -> str:
    """A period as a noun: "fiscal 2023", "the three months ended June 30, 2023", "June 30, 2023", or ""."""
    if label:
        return f"the {label[0].lower()}{label[1:]}" if _takes_article(label) else label
    if end is None:
        return ""
    if months is None:
        return day(end)
    if months == 12 and (end.month, end.day) == (12, 31):
        return str(end.year)
    length = {1: "month", 12: "year"}.get(months, f"{count(months)} months")
    return f"the {length} ended {day(end)}"


@lru_cache(maxsize=1024)
def when(noun: str) -> str:
    """A period with its preposition and a space before it: " in 2023", " at June 30, 2023", or ""."""
    if not noun or STARTS_WITH_PREPOSITION.match(noun):
        return f" {noun}".rstrip()
    words = noun.split()
    is_day = (len(words) == 3 and words[0] in MONTHS) or noun.startswith("the end of ")
    return f" at {noun}" if is_day else f" in {noun}"


def change_sentence(name: str, old: float, new: float, unit: str | None, before: str, after: str) -> str:
    """ "Revenue rose 12.4% to $3.1 billion in 2023, from $2.76 billion in 2022."

    `before` and `after` come from `period`. A zero or negative base gives an absolute change, a rate moves
    in points, a loss widens or narrows, and an outflow printed as a negative is told by its size.
    """
    reading = read_signs(name, min(old, new), max(old, new))
    clause = change_clause(reading, old, new, unit, before, after)
    return sentence(f"{reading.name} {clause.replace(' per share', '') if PER_UNIT.search(name) else clause}")


def change_clause(reading: Reading, old: float, new: float, unit: str | None, before: str, after: str) -> str:
    """The sentence of a change without its subject."""
    now, then = when(after), _earlier(before, after)
    if reading.sides:
        return f"swung to {_side(reading, new, unit)}{now}, from {_side(reading, old, unit)}{then}"
    has_ratio = old > 0 and 0 < new <= old * (1 + MAX_GROWTH)
    if reading.by_size:
        old, new = abs(old), abs(new)
    new_text, old_text = figures(new, old, unit)
    if new == old:
        return f"held at {new_text}{now}" + (f", the same as{then}" if then else "")
    if min(old, new) < 0 and unit != "percent":
        return f"came to {new_text}{now}, against {old_text}{then}"
    if unit == "percent":
        points = _trimmed(abs(new - old), 2)
        amount = f" {points} point{'' if points == '1' else 's'}" if points != "0" else ""
    elif has_ratio:
        amount = f" {percent(new / old - 1)}"
    else:
        amount = f" by {figure(abs(new - old), unit)}" if old and new else ""
    return f"{reading.verbs[new < old]}{amount} to {new_text}{now}, from {old_text}{then}"


def trend_sentence(name: str, values: Sequence[float], unit: str | None, first: str, last: str) -> str:
    """ "Sales rose in every period, from 13 in 2015 to 20 in 2017." Only a series that never falls rises."""
    low, high = min(values), max(values)
    reading = read_signs(name, low, high)
    if reading.by_size:
        values = [abs(value) for value in values]
    end_text, start_text = figures(values[-1], values[0], unit)
    span = f"from {start_text}{when(first)} to {end_text}{when(last)}"
    if low == high:
        return sentence(f"{reading.name} held at {end_text} from {first} to {last}")
    steps = [after - before for before, after in pairwise(values)]
    ups, downs = sum(step > 0 for step in steps), sum(step < 0 for step in steps)
    if ups and downs:
        return sentence(f"{reading.name} moved up and down, {span}")
    how = " in every period" if ups + downs == len(steps) else ""
    return sentence(f"{reading.name} {reading.verbs[downs > 0]}{how}, {span}")


def outstanding_sentence(
    subject: str,
    measure: str,
    value: float,
    unit: str | None,
    place: int,
    siblings: int,
    during: str = "",
    tied: bool = False,
) -> str:
    """ "B had the highest sales of three in 2017, at 60."

    `place` counts from 1 at the highest of `siblings` values, this one included. `during` is a `period`.
    """
    amount, measure = figure(value, unit), measure or "value"
    if siblings < 2:
        return sentence(f"{subject}: {measure} came to {amount}{when(during)}")
    verb, rank = "tied for" if tied else "had", standing(place, siblings, tied)
    return sentence(f"{subject} {verb} the {rank} {measure} of {count(siblings)}{when(during)}, at {amount}")


def standing(place: int, siblings: int, tied: bool = False) -> str:
    """ "highest", "second highest" ... "lowest"; of two, "higher" or "lower"."""
    if place in (1, siblings):
        return ("high" if place == 1 else "low") + ("er" if siblings == 2 and not tied else "est")
    return f"{ordinal(place)} highest"


def sentence(text: str) -> str:
    """`text` with a full stop, and a capital unless its first word has one of its own ("iPhone")."""
    return f"{text}." if text[1:2].isupper() else f"{text[:1].upper()}{text[1:]}."


@lru_cache(maxsize=1024)
def _earlier(before: str, after: str) -> str:
    """When `before` is, said briefly if it is the same span of the year before `after`."""
    old, new = SPAN_ENDED.fullmatch(before), SPAN_ENDED.fullmatch(after)
    if old and new and old["span"] == new["span"]:
        ends = [
            date(int(end["year"]), MONTHS.index(end["month"]) + 1, 1) + timedelta(int(end["day"]))
            for end in (old, new)
        ]
        if abs((ends[1] - ends[0]).days - 365) <= 8:
            return A_YEAR_EARLIER
    return when(before)


def _takes_article(label: str) -> bool:
    lower = label.lower()
    return (
        not lower.startswith("the ")
        and not STARTS_WITH_PREPOSITION.match(lower)
        and bool(TAKES_ARTICLE.match(lower))
    )


def _side(reading: Reading, value: float, unit: str | None) -> str:
    assert reading.sides
    return f"{reading.sides[value < 0]} of {figure(abs(value), unit)}"


def _trimmed(size: float, decimals: int) -> str:
    if 0 < size < 10**-decimals and decimals:
        return f"{size:.2g}"
    text = f"{size:,.{decimals}f}"
    return text.rstrip("0").rstrip(".") if decimals else text


@lru_cache(maxsize=256)
def _affixes(unit: str | None) -> tuple[str, str, bool]:
    """What goes before and after a number in `unit`, and whether it is money."""
    base, _, per = (unit or "").partition("/")
    after = f" per {per}" if per else ""
    if base in SYMBOLS:
        return SYMBOLS[base], after, True
    if len(base) == 3 and base.isupper():
        return f"{base} ", after, True
    if base in ("", "ratio", "count", "number"):
        return "", after, per == "share"
    return "", f" {base}{after}", False
