"""The plain facts that set whole columns beside one another, or follow one down the rows."""

from collections import defaultdict

import numpy as np

from insightrank.insights import figure_words, wording
from insightrank.insights.search.facts import Facts
from insightrank.insights.search.finding import Finding
from insightrank.insights.search.phrases import plain, yes_code
from insightrank.insights.search.sibling_words import ranked
from insightrank.read.records.column_names import name_words
from insightrank.read.records.table import Measure
from insightrank.stats.association import drift

MAX_SHOWN = 30
MIN_FLAGS, MIN_ALIKE = 5, 3
ALIKE_SIZES = 10
MIN_ORDERED, DRIFTING = 12, 0.85


def commonest_flag(facts: Facts) -> Finding | None:
    """Among many yes-or-no columns, those that are most often yes."""
    flags = [(own, code) for own in facts.records.dimensions if (code := yes_code(own.labels)) is not None]
    if len(flags) < MIN_FLAGS:
        return None
    counts = np.array([np.sum(own.codes == code) for own, code in flags], dtype=float)
    order, rows = ranked(counts)[:MAX_SHOWN], facts.records.rows
    (first, yes), (second, _) = (flags[place] for place in order[:2])
    most, next_most = counts[order[:2]]
    text = (
        f"of the {figure_words.count(len(flags))} yes-or-no columns, {plain(first.name)} is most often "
        f"{first.labels[yes]}: in {most:,.0f} of the {rows:,} {facts.records.noun}, "
        f"{'level with' if most == next_most else 'ahead of'} {plain(second.name)} with {next_most:,.0f}"
    )
    scope = facts.scope(facts.records.measures[0], aggregated=True)._replace(subject=first.name)
    labels = [flags[place][0].name for place in order]
    return facts.fact(scope, wording.sentence(text), labels, counts[order], 0, ("columns",))


def alike_columns(facts: Facts, lead: Measure) -> Finding | None:
    """The highest and lowest average of columns that share a word and a scale: "price a", "price b" ..."""
    families: dict[str, list[Measure]] = defaultdict(list)
    for own in facts.records.measures:
        words = name_words(own.name)
        if len(words) == 2 and own.unit == lead.unit and not own.weights and not np.isnan(own.values).all():
            families[words[0]].append(own)
    stem = next(iter(name_words(lead.name)), "")
    means = np.array([np.nanmean(own.values) for own in families[stem]])
    if (
        len(means) < MIN_ALIKE
        or len(set(means)) < len(means)
        or not 0 < means.max() < ALIKE_SIZES * means.min()
    ):
        return None
    if 2 * len(means) <= len(facts.records.measures) or not (
        len(stem) > 3 and len(name_words(lead.name)) == 2
    ):
        return None
    order, scope = ranked(means)[:MAX_SHOWN], facts.scope(lead, aggregated=True)
    high, low = (families[stem][place] for place in (means.argmax(), means.argmin()))
    top, bottom = scope.figures(means.max(), means.min())
    text = (
        f"of the {figure_words.count(len(means))} {stem} columns{scope.words.where}, "
        f"{plain(high.name)} has the highest average, at {top}, "
        f"and {plain(low.name)} the lowest, at {bottom}"
    )
    labels = [families[stem][place].name for place in order]
    scope = scope._replace(subject=high.name)
    return facts.fact(scope, wording.sentence(text), labels, means[order], 0, ("columns",))


def down_the_rows(facts: Facts, measure: Measure) -> Finding | None:
    """Where undated readings drift as a series does, the first and the last."""
    records, values = facts.records, measure.values
    if records.time or records.dimensions or records.rows < MIN_ORDERED or np.isnan(values[[0, -1]]).any():
        return None
    steps = np.diff(values)
    is_sorted = ((steps >= 0).all() or (steps <= 0).all()) and (
        (steps == 0).any() or len(records.measures) == 1
    )
    if is_sorted or np.ptp(steps) < 1e-9 or values[0] == values[-1] or drift(values) < DRIFTING:
        return None
    scope, peak = facts.scope(measure, aggregated=False), int(np.nanargmax(values))
    last, first = scope.figures(values[-1], values[0])
    text = f"{scope.name} went from {first} in the first row to {last} in the last of {records.rows:,}"
    if values[peak] - max(values[0], values[-1]) > 0.15 * (values[peak] - np.nanmin(values)):
        text += f", with a high of {scope.figure(values[peak])} in row {peak + 1:,}"
    shown = np.union1d(np.linspace(0, records.rows - 1, MAX_SHOWN).astype(int), peak)
    shown = shown[~np.isnan(values[shown])]
    labels = [f"row {row + 1:,}" for row in shown]
    return facts.fact(
        scope, wording.sentence(text), labels, values[shown], len(shown) - 1, ("rows", scope.measure)
    )
