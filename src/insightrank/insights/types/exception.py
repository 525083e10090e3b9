"""`exception`: one subspace falls while its siblings rise, or the reverse (the paper's Figure 1).

Null hypothesis: its slope is that of its siblings. Each side must also move on its own account.
"""

from collections.abc import Iterator

import numpy as np

from insightrank.insights import figure_words, wording
from insightrank.insights.search.finding import Finding, footprint
from insightrank.insights.search.panel import OverTime, mean_where, strongest
from insightrank.insights.types.insight_type import SUMMARIES, InsightType
from insightrank.insights.types.trend import BEYOND_SCATTER, MIN_JUDGED, ends, span
from insightrank.stats.contrast import centred, contrast, two_sided

MIN_SIBLINGS = 2
MIN_AGREEMENT = 0.8  # of the siblings
OWN_Z, SIBLINGS_Z, CAP_Z = 2, 3.5, 3
MIN_EXPLAINED = 0.3  # for exact figures


def find(panel: OverTime) -> Iterator[Finding]:
    family, series = panel.families + 1, panel.adjusted
    if np.bincount(family)[1:].max(initial=0) <= MIN_SIBLINGS:
        return

    def siblings_sum(values: np.ndarray) -> np.ndarray:
        return np.bincount(family, values)[family] - values

    test = contrast(series, panel.steps[None])
    own = test.z[..., 0]
    precision = np.sqrt((series.weight * centred(panel.steps, series.weight) ** 2).sum(axis=-1)) + 1e-12
    rest_precision = np.sqrt(np.maximum([siblings_sum(channel**2) for channel in precision], 1e-24))
    rest = np.array([siblings_sum(channel) for channel in own * precision]) / rest_precision
    gap = (own / precision - rest / rest_precision) / np.hypot(1 / precision, 1 / rest_precision)
    best = strongest(two_sided(gap)[..., None], gap[..., None])[:2]

    early, late = ends(panel)
    first, last = mean_where(panel.pace, early), mean_where(panel.pace, late)
    # Siblings are compared over one span: that of the subspace with the most periods.
    fullest = (~np.isnan(panel.values)).sum(axis=1).argmax()
    known = ((early == early[fullest]) & (late == late[fullest])).all(axis=1) & (early != late).any(axis=1)
    first_told, last_told = panel.mean(early), panel.mean(late)
    sign = np.where(known, np.sign(last_told - first_told), 0)
    others = siblings_sum(known.astype(float))
    opposed = np.where(sign > 0, siblings_sum(1.0 * (sign < 0)), siblings_sum(1.0 * (sign > 0)))
    fits = (family > 0) & (sign != 0) & (others >= MIN_SIBLINGS) & (opposed >= MIN_AGREEMENT * others)
    if panel.exact:
        fits &= (test.explained[0, :, 0] >= MIN_EXPLAINED) & (own[0] * sign >= 0)
        fits &= (test.p[0, :, 0] < BEYOND_SCATTER * 10) | (len(panel.steps) < MIN_JUDGED)
        p = (others - opposed + 1) / (others + 1)  # its rank among the siblings
    else:
        # Capped, so that one sibling's strong trend does not pass for a move of them all.
        agreed = np.array([siblings_sum(np.clip(z, -CAP_Z, CAP_Z)) for z in own])[best] / np.sqrt(
            others + 1e-9
        )
        fits &= (own[best] * sign >= OWN_Z) & (agreed * sign <= -SIBLINGS_Z)
        p = two_sided(gap[best])
    own_effect = np.nan_to_num(panel.effect(first, last))
    rest_effect = siblings_sum(own_effect) / np.maximum(others, 1)
    effect = np.minimum(own_effect + np.minimum(rest_effect, 2 * own_effect), 1)
    family_share = np.minimum(np.bincount(family, panel.impact)[family], 1)

    for row, significance in panel.passing(p, len(own), effect, fits):
        scope, way = panel.scope(row), sign[row]
        moved, countered = ("rose", "fell") if way > 0 else ("fell", "rose")
        total, against = figure_words.count(int(others[row])), figure_words.count(int(opposed[row]))
        left_out = int(max(np.sum(family == family[row]), panel.siblings) - others[row] - 1)
        rest_of = f"the other {total}"
        whom = rest_of if against == total else f"{against} of {rest_of}"
        words = span(panel, row, scope.unit, early[row], late[row])[2]
        lines = panel.dimension or ("columns" if panel.cells is None else "rows")
        old, new = first_told[row], last_told[row]
        has_ratio = min(old, new) > 0 and new < wording.MAX_GROWTH * old and scope.unit != "percent"
        size = f" {figure_words.percent(new / old - 1)}" if has_ratio else ""
        if left_out:
            lines += " that can be compared"
            words += f"; {figure_words.count(left_out)} more had too few figures over that span"
        text = wording.sentence(f"{scope.name} {moved}{size} while {whom} {lines} {countered}, going {words}")
        # It tells the subspace's own trend too, so it must come before that trend.
        z = max(abs(gap[best][row]), test.evidence[best][row, 0]) + 1
        marks: tuple = footprint(scope, panel.steps * way, way, z, own_effect[row])
        for sibling in np.flatnonzero((family == family[row]) & (sign == -way))[: MIN_SIBLINGS + 2].tolist():
            if others[row] <= MIN_SIBLINGS + 2:  # a few siblings' own trends would only say it again
                marks += footprint(panel.scope(sibling), -panel.steps * way, -way, z, own_effect[sibling])
        focus, share = (
            int(np.flatnonzero(late[row])[-1]),
            float(np.sqrt(panel.impact[row] * family_share[row])),
        )
        yield Finding(
            "exception", panel, row, focus, scope, last[row] - first[row], significance, text, marks, share
        )


TYPE = InsightType("exception", SUMMARIES, over_time=True, chart="line", in_panel=find)
