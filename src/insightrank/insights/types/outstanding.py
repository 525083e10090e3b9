"""`outstanding`: one sibling is the highest or the lowest.

Null hypothesis, in records: it is no farther out than the next or, among many, than the middle one.
For exact figures: sizes follow a power law.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from insightrank.insights.largest_parts import largest_parts
from insightrank.insights.search.finding import Finding, sibling_footprint, sibling_story
from insightrank.insights.search.panel import MIN_EFFECT, Siblings, mean_where
from insightrank.insights.search.sibling_words import leader_sentence, share_sentence
from insightrank.insights.sibling_rank import column_ranks, game_ranks
from insightrank.insights.timelines import Timelines
from insightrank.insights.types.insight_type import SUMMARIES, Candidate, InsightType
from insightrank.stats.contrast import MAX_Z, Floats, two_sided
from insightrank.stats.point import fit_power_law, point_significance
from insightrank.stats.subspaces import Codes

INTEREST = {1: 0.9, -1: 0.7}  # of the highest and of the lowest
NEAR_TIE = 0.6
OWN_SHARE = 0.75  # the power to which the sibling's own share counts
CROWD = 30  # in a list of exact figures, the top of thousands is no less news than the top of this many
MANY = 5  # siblings
SMALLEST_PART = 0.5  # the smallest of the parts of a sum is seldom news


class Lead(NamedTuple):
    first: Codes
    second: Codes
    z: Floats  # of the gap between them


def lead(panel: Siblings, sign: int, place: Codes | int = 1) -> Lead:
    """Each subspace's highest sibling (with `sign` -1, its lowest), over the one `place` places behind."""
    order = np.argsort(-sign * panel.values, axis=1, kind="stable")
    rows = np.arange(len(order))
    first, second = order[:, 0], order[rows, place]
    if panel.variance is None:
        return Lead(first, second, np.zeros(len(rows)))
    error = np.sqrt(np.maximum(panel.variance[rows, first] + panel.variance[rows, second], 1e-300))
    gap = sign * (panel.values[rows, first] - panel.values[rows, second])
    return Lead(first, second, np.minimum(gap / error, MAX_Z))


def in_cells(timelines: Timelines) -> Iterator[Candidate]:
    """In a report or spreadsheet, each cell that has no like period before it stands among its siblings."""
    cells = timelines.cells
    if cells.document.kind == "game":
        return game_ranks(cells)
    if cells.document.kind == "filing":
        return largest_parts(cells)
    unchanged = np.ones(len(cells), dtype=bool)
    unchanged[[cell for timeline in timelines.found for cell in timeline[1:]]] = False
    return column_ranks(cells, unchanged)


def in_panel(panel: Siblings) -> Iterator[Finding]:
    siblings = (~np.isnan(panel.values)).sum(axis=1)
    if panel.complete or np.isfinite(panel.whole).all():
        yield from _extremes(panel, 1, siblings)
    if panel.complete and not panel.exact:  # there, the sentence of the highest tells the lowest too
        yield from _extremes(panel, -1, siblings)


def _extremes(panel: Siblings, sign: int, siblings: Codes) -> Iterator[Finding]:
    first, second, z = lead(panel, sign)
    rows = np.arange(len(first))
    value, next_value = panel.values[rows, first], panel.values[rows, second]
    rest = mean_where(panel.values, np.arange(len(panel.labels)) != first[:, None])
    effect = (panel.effect(value, next_value) + panel.effect(value, rest)) / 2
    fits = siblings >= 2 if sign > 0 else (siblings >= 3) & (value < rest)
    near_tie = (z < 2) & (not panel.exact)
    if panel.exact:
        p, fits = _power_law_p(panel.values, value, sign), fits & (effect >= 2 * MIN_EFFECT)
    else:
        over_middle = np.where(siblings >= MANY, lead(panel, sign, np.maximum(siblings // 2, 1)).z, 0)
        p, z = np.fmin(two_sided(z), siblings * two_sided(over_middle)), np.maximum(z, over_middle)
    for row, significance in panel.passing(p, 4, effect, fits):
        scope, focus = panel.scope(row), int(first[row])
        if sign > 0 and panel.whole[row] > 0 and np.nanmin(panel.values[row]) >= 0:
            text = share_sentence(
                scope, panel.groups, panel.labels, panel.values[row], panel.whole[row], panel.during
            )
        else:
            text = leader_sentence(scope, panel.groups, panel.labels, panel.values[row], panel.during, sign)
        interest = INTEREST[sign] * (SMALLEST_PART if sign < 0 and panel.whole[row] > 0 else 1)
        marks = sibling_footprint(panel, scope, focus, sign * (z[row] + 1e-9), effect[row])
        significance *= interest * (NEAR_TIE if near_tie[row] else 1)
        # One of a hundred matters less than one of three, unless it holds much of their sum.
        own = np.fmax(
            1 / min(siblings[row], CROWD if panel.exact else np.inf),
            value[row] / panel.whole[row] if panel.whole[row] > 0 else 0,
        )
        share = float(panel.impact[row] * min(own, 1) ** OWN_SHARE)
        story = sibling_story(panel, scope)
        yield Finding(
            "outstanding", panel, row, focus, scope, value[row], significance, text, marks, share, story
        )


def _power_law_p(values: Floats, extreme: Floats, sign: int) -> Floats:
    """The point test applies to the largest of four or more sizes; any other extreme gets an even chance."""
    p = np.full(len(values), 0.5)
    for row in np.flatnonzero(sign * extreme >= np.fmax.reduce(np.abs(values), axis=1)).tolist():
        if law := fit_power_law(values[row]):
            p[row] = min(0.5, 1 - point_significance(extreme[row : row + 1], law)[0])
    return p


TYPE = InsightType(
    "outstanding",
    ("filing", "game", *SUMMARIES),
    over_time=False,
    chart="bars",
    in_cells=in_cells,
    in_panel=in_panel,
)
