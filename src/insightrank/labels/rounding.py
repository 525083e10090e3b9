"""Which figures of the text are a fact's value, change or percentage, at their writer's precision."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from insightrank.labels.facts import ANY_UNIT, Fact
from insightrank.parse.quoted_figures import Figure

VALUE, EARLIER, CHANGE, PERCENT = range(4)
SPAN_KINDS = ("value", "value", "change", "percent")
AS_READ, AS_PRINTED = 0, 1  # readings of a table's scale; the rest are guesses at an unknown one
GUESSED_SCALES = (1e3, 1e6)
MOST_MATCHES = 300  # a figure that equals more quantities picks out none, and would make the cost quadratic


def equal_figures(facts: Sequence[Fact], figures: Sequence[Figure]) -> tuple[NDArray[Any], ...]:
    """The figure, fact, kind and doubt of each match. Doubt is the points lost to a loose reading."""
    targets = _targets(facts)
    _, _, quoted, steps, digits, units, scaled = map(np.array, zip(*figures, strict=True))
    # Writers also cut digits off, and subtract figures that are already rounded.
    figure, place = _within(
        targets.ravel(), quoted, steps * np.select([digits > 3, digits > 2], [1.000001, 0.999999], 0.500001)
    )
    reading, kind, fact = np.unravel_index(place, targets.shape)

    unit, fact_unit = units[figure], np.array([fact.unit or "" for fact in facts])
    is_rate, is_any = (fact_unit == "percent")[fact], (fact_unit == ANY_UNIT)[fact]
    is_money = np.array([(fact.unit or "")[:3].isupper() for fact in facts])[fact]  # "USD", "EUR/share"
    is_cross = np.array([fact.naming.is_cross for fact in facts])[fact]
    as_rate = (unit == "percent") | ((unit == "points") & (kind != EARLIER))
    fits = np.where(as_rate, (is_rate | is_any) & (reading == AS_READ), ~is_rate & (unit != "points"))
    fits |= is_cross & is_rate & (unit == "plain") & (digits[figure] >= 3)  # mixed units under one header
    fits = np.where(kind == PERCENT, unit == "percent", fits)
    fits &= (reading != AS_PRINTED) | ~scaled[figure]

    error = np.abs(targets.ravel()[place] - quoted[figure]) / steps[figure]
    doubt = 1.0 * (error > 0.500001)
    # The text beside a cross table copies its figures, and a rounded match is usually another cell's.
    doubt += (is_cross & (kind == VALUE)) * np.where(error < 1e-6, -1.5, 0.5)
    doubt += 0.5 * (reading != AS_READ)
    doubt += 1.0 * (is_money & (unit == "plain") & ~scaled[figure])
    doubt += 2.0 * (((fact_unit == "shares")[fact] | is_rate) & (unit == "money"))
    doubt += 0.5 * (np.round(quoted / steps) % 100 == 0)[figure]  # $500 million is everywhere
    doubt -= 1.0 * ((error < 1e-6) & (steps >= 1000)[figure] & ~scaled[figure])  # $10,000,000 to the dollar
    doubt += 1.0 * (is_rate & (kind == PERCENT))
    return figure[fits], fact[fits], kind[fits], doubt[fits]


def _targets(facts: Sequence[Fact]) -> NDArray[np.float64]:
    """Readings x kinds x facts; not finite where there is no such quantity."""
    value, earlier, scale = np.array([(fact.value, fact.earlier, fact.scale) for fact in facts], float).T
    factors = [np.ones(len(facts)), np.where(scale > 1, 1 / scale, np.nan)]
    factors += [np.where(np.isnan(scale), guess, np.nan) for guess in GUESSED_SCALES]
    with np.errstate(all="ignore"):
        amounts = np.abs([value, earlier, value - earlier, 100 * (value - earlier) / earlier])
        targets = amounts * np.array(factors)[:, None, :]
    targets[AS_PRINTED:, PERCENT] = np.nan
    targets[:, EARLIER, value == earlier] = np.nan  # the same figure twice is no more evidence
    targets[:, CHANGE, earlier == 0] = np.nan
    return targets


def _within(
    targets: NDArray[np.float64], centres: NDArray[np.float64], slack: NDArray[np.float64]
) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Each (centre, target) pair, by position, that is no more than the centre's slack apart."""
    places = np.flatnonzero(np.isfinite(targets))
    places = places[np.argsort(targets[places], kind="stable")]
    first, last = np.searchsorted(targets[places], [centres - slack, centres + slack])
    counts = np.where(last - first > MOST_MATCHES, 0, last - first)
    centre = np.repeat(np.arange(len(centres)), counts)
    return centre, places[np.arange(len(centre)) + np.repeat(last - np.cumsum(counts), counts)]
