"""The sentences of changes, trends and standings, from plain values."""

import re
from collections.abc import Sequence
from itertools import pairwise

from insightrank.finance.name import Name
from insightrank.finance.signs import Reading, read_signs
from insightrank.insights.figure_words import figure, figures, ordinal, percent, trimmed, without_per
from insightrank.insights.period_words import NO_PERIOD, When

MAX_GROWTH = 10  # beyond 1,000% a percentage says less than the two figures do

PER_UNIT = re.compile(r"\bper\b|\beps\b", re.IGNORECASE)


def has_percentage(old: float, new: float) -> bool:
    """Whether a change can be told in percent: both figures are positive, and the growth is not huge."""
    return old > 0 and 0 < new <= old * (1 + MAX_GROWTH)


def change_sentence(
    name: Name, old: float, new: float, unit: str | None, before: When, after: When, ending: str = ""
) -> str:
    """ "Revenue rose 12.4% to $3.1 billion in 2023, from $2.76 billion in 2022", and any `ending`.

    A zero or negative base gives an absolute change, a rate moves in points, a loss widens or narrows, and an
    outflow printed as a negative is told by its size.
    """
    reading = read_signs(name, min(old, new), max(old, new))
    unit = without_per(unit) if PER_UNIT.search(name.words) else unit
    return sentence(f"{reading.name} {change_clause(reading, old, new, unit, before, after)}{ending}")


def level_sentence(name: Name, value: float, unit: str | None, period: When) -> str:
    reading = read_signs(name, value, value)
    amount = figure(reading.told(value), without_per(unit) if PER_UNIT.search(name.words) else unit)
    return sentence(f"{reading.name} came to {amount}{period.phrase}")


def change_clause(
    reading: Reading,
    old: float,
    new: float,
    unit: str | None,
    before: When = NO_PERIOD,
    after: When = NO_PERIOD,
) -> str:
    """The sentence of a change without its subject."""
    now, then = after.phrase, " a year earlier" if before.is_a_year_before(after) else before.phrase
    if reading.is_negated:
        old, new = 0.0 - old, 0.0 - new
    if reading.sides:
        return f"swung to {_side(reading, new, unit)}{now}, from {_side(reading, old, unit)}{then}"
    has_ratio = has_percentage(old, new)
    if reading.by_size:
        old, new = abs(old), abs(new)
    new_text, old_text = figures(new, old, unit)
    if new == old:
        return f"held at {new_text}{now}" + (f", the same as{then}" if then else "")
    if min(old, new) < 0 and unit != "percent":
        return f"came to {new_text}{now}, against {old_text}{then}"
    if unit == "percent":
        points = trimmed(abs(new - old), 2)
        amount = f" {points} point{'' if points == '1' else 's'}" if points != "0" else ""
    elif has_ratio:
        amount = f" {percent(new / old - 1)}"
    else:
        amount = f" by {figure(abs(new - old), unit)}" if old and new else ""
    return f"{reading.verbs[new < old]}{amount} to {new_text}{now}, from {old_text}{then}"


def trend_sentence(
    name: Name, values: Sequence[float], unit: str | None, first: When, last: When, is_clear: bool = False
) -> str:
    """ "Sales rose in every period, from 13 in 2015 to 20 in 2017." Only a series that never falls rises.

    One that does both has "trended" if its direction `is_clear`.
    """
    low, high = min(values), max(values)
    reading = read_signs(name, low, high)
    values = [*map(reading.told, values)]
    end_text, start_text = figures(values[-1], values[0], unit)
    span = f"from {start_text}{first.phrase} to {end_text}{last.phrase}"
    if low == high:
        return sentence(f"{reading.name} held at {end_text} from {first.noun} to {last.noun}")
    steps = [after - before for before, after in pairwise(values)]
    ups, downs = sum(step > 0 for step in steps), sum(step < 0 for step in steps)
    if ups and downs:
        how = trended(values[0], values[-1], unit) if is_clear else "moved up and down"
        return sentence(f"{reading.name} {how}, {span}")
    how = " in every period" if ups + downs == len(steps) else ""
    return sentence(f"{reading.name} {reading.verbs[downs > 0]}{how}, {span}")


def trended(old: float, new: float, unit: str | None) -> str:
    """ "trended up 20.0%", or without the percentage where it would mislead."""
    has_ratio = has_percentage(old, new) and unit != "percent"
    return f"trended {'up' if new > old else 'down'}{f' {percent(new / old - 1)}' if has_ratio else ''}"


def standing(place: int, siblings: int, tied: bool = False) -> str:
    """ "highest", "second highest" ... "lowest"; of two, "higher" or "lower"."""
    if place in (1, siblings):
        return ("high" if place == 1 else "low") + ("er" if siblings == 2 and not tied else "est")
    return f"{ordinal(place)} highest"


def sentence(text: str) -> str:
    """`text` with a full stop, and a capital unless its first word has one of its own ("iPhone")."""
    return f"{text}." if text[1:2].isupper() else f"{text[:1].upper()}{text[1:]}."


def _side(reading: Reading, value: float, unit: str | None) -> str:
    assert reading.sides
    return f"{reading.sides[value < 0]} of {figure(abs(value), unit)}"
