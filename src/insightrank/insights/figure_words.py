"""Figures, counts and percentages as a writer gives them."""

from insightrank.parse.caches import cached_by_label
from insightrank.parse.currencies import SIGN_OF
from insightrank.parse.numbers import NUMBER_WORDS, ORDINALS

MAGNITUDES = ((1e12, " trillion", "T"), (1e9, " billion", "B"), (1e6, " million", "M"))
MAX_EXTRA_DIGITS = 6
HALF_UP = 1 + 1e-14  # 1.615 is stored as a little less, and writers round it to 1.62
MAX_COUNT_IN_WORDS = 12


def figure(value: float, unit: str | None = None, extra_digits: int = 0, short: bool = False) -> str:
    """`value` as a writer gives it: "$3.12 billion", "-4.5%", "$6.13 per share", "1,250 shares".

    `short` is for a chart: "$3.12B", "$6.13", "1,250".
    """
    sign, size = "-" if value < 0 else "", abs(value)
    if unit == "percent":
        return f"{sign}{trimmed(size, 2 + extra_digits)}%"
    before, after, is_money = _affixes(unit)
    after, is_price = "" if short else after, "/" in (unit or "")
    if size >= 1e15:
        return f"{sign}{before}{size:.{2 + extra_digits}e}{after}"
    for magnitude, word, letter in MAGNITUDES:
        if size >= magnitude * (1 - 5e-5 / 10**extra_digits):  # what would round to 1,000.0 moves up
            decimals = (2 if size < 10 * magnitude else 1) + extra_digits
            number = f"{size / magnitude * HALF_UP:,.{decimals}f}"
            if size % (magnitude / 10 ** (decimals - 1)) == 0:  # the table gave no more digits
                number = number.rstrip("0").rstrip(".")
            return f"{sign}{before}{number}{letter if short else word}{after}"
    if size >= 1000:
        number = trimmed(size, extra_digits)
    elif is_money and not 0 < size < 0.01 and (size % 1 or is_price):
        number = f"{size:.{2 + extra_digits}f}"
    else:
        number = trimmed(size, 2 + extra_digits + (size < 1))
    return f"{sign}{before}{number}{after}"


def figures(new: float, old: float, unit: str | None = None) -> tuple[str, str]:
    """Two figures, with as many digits as it takes to tell them apart."""
    for extra in range(MAX_EXTRA_DIGITS):
        pair = figure(new, unit, extra), figure(old, unit, extra)
        if pair[0] != pair[1] or new == old:
            break
    return pair


def without_per(unit: str | None) -> str | None:
    """The unit of a price whose name already says "per share"."""
    return unit and "".join(unit.partition("/")[:2])


def percent(ratio: float) -> str:
    """The size of a ratio as a percentage: 0.124 is "12.4%"."""
    size = abs(100 * ratio)
    if size < 0.05:
        return "less than 0.1%"
    if 99.95 <= size < 100:  # "fell 100.0%" would say that nothing is left
        return "more than 99.9%"
    return f"{size:,.0f}%" if size >= 100 else f"{size:.1f}%"


def count(number: int) -> str:
    return NUMBER_WORDS[number] if 0 <= number <= MAX_COUNT_IN_WORDS else f"{number:,}"


def ordinal(place: int) -> str:
    if place <= len(ORDINALS):
        return ORDINALS[place - 1]
    suffix = "th" if place % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
    return f"{place}{suffix}"


def trimmed(size: float, decimals: int) -> str:
    if 0 < size < 10**-decimals and decimals:
        return f"{size:.2g}"
    text = f"{size:,.{decimals}f}"
    return text.rstrip("0").rstrip(".") if decimals else text


@cached_by_label
def _affixes(unit: str | None) -> tuple[str, str, bool]:
    """What goes before and after a number in `unit`, and whether it is money."""
    base, _, per = (unit or "").partition("/")
    after = f" per {per}" if per else ""
    if base in SIGN_OF:
        return SIGN_OF[base], after, True
    if len(base) == 3 and base.isupper():
        return f"{base} ", after, True
    if base in ("", "ratio", "count", "number"):
        return "", after, per == "share"
    return "", f" {base}{after}", False
