"""`driver`: an outcome or average is higher in one group, or at one end of another measure, than elsewhere.

Null hypothesis: the ranks of its values are spread alike over the groups. It says nothing of causes.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from insightrank.insights import figure_words, wording
from insightrank.insights.search.cube import MAX_LABELS, RATE, ROW_COUNT
from insightrank.insights.search.finding import Finding, Footprint, pair_story
from insightrank.insights.search.focus import Focus
from insightrank.insights.search.grouped import figures_by
from insightrank.insights.search.panel import ALPHA, Scope, Stated, relative, weight_of
from insightrank.insights.search.phrases import Groups, plain
from insightrank.insights.search.scopes import Scopes, bits, named_scope
from insightrank.insights.types.correlation import fifth_words, outer_fifths
from insightrank.read.records.column_names import shares_a_word
from insightrank.read.records.table import Dimension, Measure
from insightrank.stats.contrast import Floats
from insightrank.stats.group_ranks import GroupTest, compare_groups, standard_ranks

MAX_TOLD = 60
MIN_GROUP, SURE_GROUP = 4, 30  # records of a group that is named: the least, and enough in any table
NAMED_THING = 1.2  # of two columns with much the same groups, the one that reads better tells
OF_A_SUM = 0.6  # what a difference in the size of its records is worth
CLEAR_Z = 2.5
OUTSIZED = 0.3  # of a group's sum, in one record: then its average says little of the group
MIN_DIFFERENCE, MIN_EXPLAINED = 0.04, 0.003
BY_CONSTRUCTION = 0.8  # of an outcome, explained by a column that only says it again

DEATH = re.compile(r"(?i)surviv|\b(?:dead|died|death)\b")  # which ends the time that a study follows someone


class Split(NamedTuple):
    """The records in groups: by a dimension, or by the ends of a measure."""

    by: Dimension
    is_measure: bool = False


def find_drivers(focus: Focus, scopes: Scopes, allowance: float) -> Iterator[Finding]:
    records, sample = focus.records, scopes.sample
    splits = [
        Split(own) for own in records.dimensions if len(own.labels) <= min(MAX_LABELS, records.rows / 3)
    ]
    if focus.outcome:
        splits = [own for own in splits if own.by.name not in focus.lead.sources]
        splits += [Split(ends, True) for own in records.measures if own.column >= 0 and (ends := _ends(own))]
    pairs = [
        (place, split)
        for place, measure in enumerate(records.measures)
        if measure.column != ROW_COUNT
        and not measure.level
        and (not measure.summed or (focus.weights[measure.name] == 1 and not records.exact))
        for split in splits
        if (measure.column == RATE or not split.is_measure) and not _restates(measure, split.by)
    ]
    least = int(np.clip(len(sample) / 50, MIN_GROUP, SURE_GROUP))
    ranks = {place: standard_ranks(records.measures[place].values[sample]) for place in {p for p, _ in pairs}}
    tests, passed = Counter(place == 0 for place, _ in pairs), []  # the lead has half of the allowance
    for place, split in pairs:
        test = compare_groups(ranks[place], split.by.codes[sample], len(split.by.labels), least)
        corrected = test.p * len(tests) * tests[place == 0] * ALPHA / allowance
        if corrected <= ALPHA and test.explained >= MIN_EXPLAINED:
            passed.append((float((1 - corrected) * weight_of(np.sqrt(test.explained))), place, split, test))
    passed.sort(key=lambda own: -own[0] * focus.weights[records.measures[own[1]].name])
    for significance, place, split, test in passed[:MAX_TOLD]:
        if found := _finding(focus, scopes, place, split, test):
            # A rare outcome explains little variance, however much its rate differs.
            by_ratio = weight_of(np.array(found.footprints[0].effect / 3)) * (found.scope.unit == "percent")
            weight = OF_A_SUM if records.measures[place].summed else 1
            yield replace(found, significance=weight * max(significance, float(by_ratio)))


def _ends(measure: Measure) -> Dimension | None:
    known = measure.values[~np.isnan(measure.values)]
    if not (len(known) and (limits := outer_fifths(known))):
        return None
    codes = np.where(measure.values <= limits[0], 0, np.where(measure.values >= limits[1], 1, -1))
    return Dimension(measure.name, fifth_words(known, limits, measure.unit), codes.astype(np.int32))


def _restates(measure: Measure, dimension: Dimension) -> bool:
    """Whether their names show that one is made from the other, as "age group" is from "age"."""
    if measure.column == RATE:
        is_time_to_it = dimension.name.lower().endswith("time") and DEATH.search(measure.name) is not None
        return is_time_to_it or shares_a_word(measure.sources[0], dimension.name)
    return not measure.sources and shares_a_word(measure.name, dimension.name)


def _finding(focus: Focus, scopes: Scopes, place: int, split: Split, test: GroupTest) -> Finding | None:
    records, by = focus.records, split.by
    measure = replace(records.measures[place], summed=False)
    values = figures_by(measure, by.codes, len(by.labels))[0]
    # Of the groups that clearly rank above the rest, the highest; and likewise the lowest.
    above, below = (sign * test.z >= min(CLEAR_Z, np.nanmax(sign * test.z)) for sign in (1, -1))
    high, low = int(np.where(above, values, -np.inf).argmax()), int(np.where(below, values, np.inf).argmin())
    if not values[high] > values[low] or _misleads(measure, by, scopes, test, (high, low)):
        return None
    own, other = _contrast(np.where(np.isnan(test.z), np.nan, values), high, low)
    rest = figures_by(measure, np.where(by.codes < 0, -1, by.codes == own).astype(np.int32), 2)[0][0]
    pair = np.array([values[own], rest if other is None else values[other]])
    if not relative(pair[0], pair[1]) >= MIN_DIFFERENCE or (pair[0] > pair[1]) != (own == high):
        return None
    groups = Groups(plain(by.name)) if split.is_measure else scopes.phrases.groups(by.name)
    labels = [by.labels[own], "the rest" if other is None else by.labels[other]]
    scope = named_scope(scopes.phrases, measure, [], True, -1, scopes.measure_masks[place])
    text = _sentence(focus, scope, groups, labels, pair, other is None, records.measures[place])
    scope = scope._replace(subject=labels[0], filters={by.name: labels[0]})
    panel = Stated.of(records.table, scope, labels, pair, allowance=0)  # not None: these are no exact figures
    rows, z = (
        bits(by.codes[scopes.sample] == high),
        float(test.z[high]) * (NAMED_THING if groups.thing else 1),
    )
    marks = (Footprint(rows, scope.measures, None, 1, z, float(relative(pair[0], pair[1]))),)
    story = pair_story(measure.sources[0] if measure.column == RATE else measure.name, by.name)
    return Finding("driver", panel, 0, 0, scope, pair[0] - pair[1], 0, text, marks, story=story)


def _misleads(
    measure: Measure, by: Dimension, scopes: Scopes, test: GroupTest, ends: tuple[int, int]
) -> bool:
    """Whether the groups are bands of the measure, or one has a single value of it, or an outsized one."""
    values, codes = measure.values[scopes.sample], by.codes[scopes.sample]
    values, codes = values[~np.isnan(values)], codes[~np.isnan(values)]
    is_fixed = [np.ptp(own) == 0 and len(own) >= SURE_GROUP for own in (values[codes == end] for end in ends)]
    if measure.column == RATE:
        return test.explained > BY_CONSTRUCTION or all(is_fixed) or (any(is_fixed) and test.explained > 0.3)
    sizes = [np.abs(values[codes == end]) for end in ends]
    if any(len(own) >= 10 and own.max() > OUTSIZED * own.sum() for own in sizes):
        return True
    lows, highs = np.full(len(by.labels) + 1, np.inf), np.full(len(by.labels) + 1, -np.inf)
    np.minimum.at(lows, codes, values)
    np.maximum.at(highs, codes, values)
    order = [code for code in lows[:-1].argsort() if np.isfinite(lows[code])]
    are_bands = len(values) >= 2 * SURE_GROUP and (highs[order[:-1]] <= lows[order[1:]]).all()
    return bool(are_bands or any(is_fixed))


def _contrast(values: Floats, high: int, low: int) -> tuple[int, int | None]:
    """(the group to tell of, the one to set it against). None is all the rest, if it stands apart."""
    ordered = np.sort(values[~np.isnan(values)])
    if (
        len(ordered) > 3
        and values[high] == ordered[-1]
        and ordered[-1] - ordered[-2] > ordered[-2] - ordered[0]
    ):
        return high, None
    if len(ordered) > 3 and values[low] == ordered[0] and ordered[1] - ordered[0] > ordered[-1] - ordered[1]:
        return low, None
    return high, low


def _sentence(
    focus: Focus,
    scope: Scope,
    groups: Groups,
    labels: list[str],
    pair: Floats,
    of_rest: bool,
    measure: Measure,
) -> str:
    noun, way = focus.records.noun, "higher" if pair[0] > pair[1] else "lower"
    own, other = (
        (rate_words(pair[0]), rate_words(pair[1])) if measure.column == RATE else scope.figures(*pair)
    )
    others = f" for the other {groups.plural}" if groups.thing else " for the rest"
    against = f"against {other}{others if of_rest else groups.where(labels[1], again=True)}"
    if measure.column != RATE:
        each = f" per {noun[:-1]}" if measure.summed else ""
        what = f"{scope.words.what}{scope.words.where}"
        return wording.sentence(f"{what} averaged {own}{each}{groups.where(labels[0])}, {against}")
    assert focus.outcome
    members = groups.members(labels[0], noun)
    if focus.outcome.verb:
        return wording.sentence(f"{own} of {members} {focus.outcome.verb}, {against}")
    ratio = pair[0] / pair[1] if pair[1] else 0
    times = f"{ratio:.{int(ratio < 10)}f} times as high" if ratio >= 2 else way
    return wording.sentence(f"{scope.words.what} is {times} among {members}: {own}, {against}")


def rate_words(rate: float) -> str:
    """ "74%", and "2.8%" where the digit matters."""
    return (
        f"{rate:.0f}%"
        if 10 <= rate <= 99 or rate in (0, 100)
        else f"{figure_words.trimmed(rate, 2 if rate > 99.9 else 1)}%"
    )
