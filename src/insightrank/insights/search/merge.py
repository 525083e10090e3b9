"""One insight for each story, and an order that does not dwell on one kind."""

from collections import defaultdict
from dataclasses import replace

import numpy as np

from insightrank.insights.search.finding import Finding, Footprint
from insightrank.insights.search.panel import OverTime, Siblings

MAX_CANDIDATES = 1_000  # of one table
SAME_SHAPE = 0.4  # correlation over the periods
INSIDE = 0.8  # of a subspace's records, for it to lie within another
SAME_RECORDS = 0.6  # of two subspaces' records together
STANDS_OUT = 2  # times the log ratio of the whole that it is part of
NEARLY = 0.5
MIN_MIRRORED = 6  # periods
REPEAT, REPEAT_Z = 1.5, 3.5

# What is left of a score for each insight above it that shares these with it.
SAME_TYPE, SAME_MEASURE, SAME_SUBJECT, SAME_TYPE_AND_MEASURE = 0.8, 0.85, 0.8, 0.75


def distinct(findings: list[Finding], rows: int) -> list[Finding]:
    """The findings of one table, without those that another accounts for. `rows` is the width of the masks.

    In records the strongest evidence speaks first: a rise in one product also shows, more faintly, in the
    total and in every region. Exact figures have no evidence to weigh, and go by score.
    """
    findings = sorted(findings, key=lambda found: -score(found))[:MAX_CANDIDATES]
    if findings and not findings[0].panel.exact:
        findings.sort(key=lambda found: -found.footprints[0].z if found.footprints else 0)
    else:
        findings.sort(key=lambda found: found.type != "exception")  # it tells its subspace's trend too
    kept: list[Finding] = []
    for found in findings:
        lead_story = next((n for n, earlier in enumerate(kept) if _accounts_for(earlier, found, rows)), None)
        if lead_story is None:
            kept.append(found)
        elif _tells_it_better(found, kept[lead_story]):
            kept[lead_story] = replace(found, footprints=found.footprints + kept[lead_story].footprints)
    kept = [part for part in kept if not any(_is_part_of(part, whole) for whole in kept if whole is not part)]
    told: set[tuple] = set()
    once = []
    for found in sorted(kept, key=lambda found: -score(found)):
        if told.isdisjoint(stories(found)):
            once.append(found)
            told.update(stories(found))
    return once


def stories(found: Finding) -> list[tuple]:
    """What it tells. Sums move together, so a pattern in sales and in units is one story."""
    own = [found.story] if found.story else []
    if found.type == "correlation" and found.story:  # of measures that are nearly one, a pair tells for all
        return [*own, ("alike", found.scope.measures)]
    is_listed = found.panel.exact and isinstance(found.panel, Siblings) and found.scope.words.columns
    if not ((found.scope.words.adds or is_listed) and found.footprints):
        return own
    drift, kinds = found.footprints[0].drift, found.scope.measure.removesuffix(found.scope.words.columns[0])
    if isinstance(found.panel, Siblings):
        return [*own, ("stands", kinds, found.panel.dimension, found.subject, drift, found.type == "loss")]
    if found.panel.exact or found.type == "driver":  # columns side by side may be different things altogether
        return own
    return [
        *own,
        (
            *found.scope.filters.items(),
            drift or (found.type, found.focus if found.type == "outlier" else len(found.panel.labels)),
        ),
    ]


def score(found: Finding) -> float:
    return found.impact * found.significance


def varied(findings: list[Finding], top: int) -> list[tuple[Finding, float]]:
    """The best `top` with their scores, each discounted for its likeness to those above it."""
    order = varied_order(
        [score(found) for found in findings], [_likenesses(found) for found in findings], top
    )
    return [(findings[place], discounted) for place, discounted in order]


def varied_order(
    scores: list[float], likenesses: list[dict[tuple, float]], top: int
) -> list[tuple[int, float]]:
    """(place, score) of the best `top`. Choosing one discounts all that share a key of its likenesses."""
    left = np.array(scores)
    groups: dict[tuple, list[int]] = defaultdict(list)
    for place, own in enumerate(likenesses):
        for key in own:
            groups[key].append(place)
    chosen = []
    for _ in range(min(top, len(scores))):
        best = int(left.argmax())
        chosen.append((best, float(left[best])))
        for key, discount in likenesses[best].items():
            left[groups[key]] *= discount
        left[best] = -np.inf
    return chosen


def _likenesses(found: Finding) -> dict[tuple, float]:
    table, measure = found.panel.table, found.scope.measure
    kind = "outstanding" if found.type == "share" else found.type
    return {
        ("type", table, kind): SAME_TYPE,
        ("measure", table, measure): SAME_MEASURE,
        ("subject", table, found.subject): SAME_SUBJECT,
        ("both", table, kind, kind == "correlation" or measure): SAME_TYPE_AND_MEASURE,
    }


def _accounts_for(earlier: Finding, found: Finding, rows: int) -> bool:
    if "loss" in (earlier.type, found.type) and earlier.type != found.type:
        return False
    if not found.footprints or not earlier.footprints:
        return earlier.type == found.type and earlier.scope.measures == found.scope.measures
    if _mirrors(earlier, found):
        return True
    own, exact = found.footprints[0], found.panel.exact
    for mark in earlier.footprints:
        alike = _likeness(mark, own)
        if not alike:
            continue
        if isinstance(found.panel, Siblings) and _sibling(earlier) == _sibling(found):
            return True
        first, second, both = mark.rows.bit_count(), own.rows.bit_count(), (mark.rows & own.rows).bit_count()
        if not both:
            continue
        if both >= SAME_RECORDS * (first + second - both):
            return found.type != "exception" or earlier.type == "exception"
        if earlier.type == found.type == "driver":  # each column's groups are a finding of their own
            continue
        overlap = both / np.sqrt(first * second)
        if own.shape is None:  # two unrelated siblings overlap too, as much as chance has them
            chance = first * second / rows
            overlap = (both - chance) / np.sqrt(
                max(first * second * (1 - first / rows) * (1 - second / rows), 1)
            )
        if not exact and overlap > 0.05 and own.z < REPEAT * alike * overlap * mark.z + REPEAT_Z:
            return True
    return False


def _mirrors(earlier: Finding, found: Finding) -> bool:
    """Whether their two series always add up to the same, as two sides' margins or shares do."""
    panel = found.panel
    if panel is not earlier.panel or found.type != earlier.type or not isinstance(panel, OverTime):
        return False
    own, other = panel.values[[found.row, earlier.row]]
    both = ~np.isnan(own + other)
    return bool(both.sum() >= MIN_MIRRORED and np.ptp((own + other)[both]) < 1e-6 * np.ptp(own[both]))


def _sibling(found: Finding) -> tuple[str, str]:
    return found.panel.dimension if isinstance(found.panel, Siblings) else "", found.subject


def _tells_it_better(found: Finding, earlier: Finding) -> bool:
    """Whether `found` says the same of the same subject, nearly as surely, and more plainly or forcefully."""
    same = found.type == earlier.type and (
        found.subject == earlier.subject or found.scope.filters == earlier.scope.filters == {}
    )
    if not (same and found.footprints and score(found) > score(earlier)):
        return False
    return (
        found.footprints[0].z > NEARLY * earlier.footprints[0].z
        and found.scope.filters.items() <= earlier.scope.filters.items()
    )


def _is_part_of(part: Finding, whole: Finding) -> bool:
    """Whether `part` only follows a pattern in time that a wider subspace has too."""
    if (
        not part.footprints
        or not whole.footprints
        or (part.type == "exception" and whole.type != "exception")
    ):
        return False
    small, large = part.footprints[0], whole.footprints[0]
    if (
        small.shape is None
        or not _likeness(small, large)
        or 1 - small.effect < (1 - large.effect) ** STANDS_OUT
    ):
        return False
    inside = (small.rows & large.rows).bit_count() >= INSIDE * small.rows.bit_count()
    return inside and large.rows.bit_count() > small.rows.bit_count()


def _likeness(a: Footprint, b: Footprint) -> float:
    """How alike two patterns are, wherever they lie: 0 for other measures, shapes or directions."""
    if not a.measures & b.measures or (a.shape is None) != (b.shape is None):
        return 0
    same_drift = a.drift == b.drift != 0
    if a.shape is None or b.shape is None:
        return float(same_drift)
    correlation = float(a.shape @ b.shape) if len(a.shape) == len(b.shape) else 0
    return max(correlation, SAME_SHAPE) if same_drift or correlation >= SAME_SHAPE else 0
