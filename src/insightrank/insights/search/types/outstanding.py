"""`outstanding`: one sibling is the highest or the lowest.

Null hypothesis, in records: it is no farther out than the next. For exact figures: sizes follow a power law.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from insightrank.insights import wording
from insightrank.insights.search.finding import Finding, sibling_footprint
from insightrank.insights.search.panel import Siblings, mean_where
from insightrank.insights.subspaces import Codes
from insightrank.stats.contrast import Floats, two_sided
from insightrank.stats.point import fit_power_law, point_significance

INTEREST = {1: 0.8, -1: 0.6}  # of the highest and of the lowest
SMALLEST_PART = 0.5  # the smallest of the parts of a sum is seldom news


class Lead(NamedTuple):
    first: Codes
    second: Codes
    z: Floats  # of the gap between them


def lead(panel: Siblings, sign: int) -> Lead:
    """Each subspace's highest two siblings, or with `sign` -1 its lowest two."""
    first, second = np.argsort(-sign * panel.values, axis=1, kind="stable")[:, :2].T
    rows = np.arange(len(first))
    if panel.variance is None:
        return Lead(first, second, np.zeros(len(rows)))
    error = np.sqrt(np.maximum(panel.variance[rows, first] + panel.variance[rows, second], 1e-300))
    return Lead(
        first,
        second,
        np.minimum(sign * (panel.values[rows, first] - panel.values[rows, second]) / error, 1e4),
    )


def find(panel: Siblings) -> Iterator[Finding]:
    siblings = (~np.isnan(panel.values)).sum(axis=1)
    yield from _extremes(panel, 1, siblings)
    if panel.complete:
        yield from _extremes(panel, -1, siblings)


def _extremes(panel: Siblings, sign: int, siblings: Codes) -> Iterator[Finding]:
    first, second, z = lead(panel, sign)
    rows = np.arange(len(first))
    value, next_value = panel.values[rows, first], panel.values[rows, second]
    rest = mean_where(panel.values, np.arange(len(panel.labels)) != first[:, None])
    effect = (panel.effect(value, next_value) + panel.effect(value, rest)) / 2
    fits = siblings >= (2 if sign > 0 else 3)
    p = _power_law_p(panel.values, value, sign) if panel.exact else two_sided(z)
    for row, significance in panel.passing(p, 2, effect, fits):
        scope, focus, count = panel.scope(row), int(first[row]), int(siblings[row])
        tied, place = bool(value[row] == next_value[row]), 1 if sign > 0 else count
        text = wording.outstanding_sentence(
            panel.opening(focus), scope.name, float(value[row]), scope.unit, place, count, panel.during, tied
        ).removesuffix(".")
        if not tied:
            text += f", against {scope.figure(next_value[row])} for {panel.called(second[row])}"
        interest = INTEREST[sign] * (SMALLEST_PART if sign < 0 and panel.whole[row] > 0 else 1)
        marks = sibling_footprint(panel, scope, focus, sign * (z[row] + 1e-9), effect[row])
        text = f"{text}{panel.proviso}."
        yield Finding(
            "outstanding", panel, row, focus, scope, value[row], interest * significance, text, marks
        )


def _power_law_p(values: Floats, extreme: Floats, sign: int) -> Floats:
    """The point test applies to the largest of four or more sizes; any other extreme gets an even chance."""
    p = np.full(len(values), 0.5)
    for row in np.flatnonzero(sign * extreme >= np.fmax.reduce(np.abs(values), axis=1)).tolist():
        if law := fit_power_law(values[row]):
            p[row] = min(0.5, 1 - point_significance(extreme[row : row + 1], law)[0])
    return p
