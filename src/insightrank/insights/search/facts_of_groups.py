"""The plain facts of groups and rows: the leader, the total, an outcome's rate, a measure's range."""

from dataclasses import replace

import numpy as np

from insightrank.insights import wording
from insightrank.insights.search.cube import RATE, ROW_COUNT
from insightrank.insights.search.drivers import MIN_DIFFERENCE, SURE_GROUP, rate_words
from insightrank.insights.search.facts import Facts
from insightrank.insights.search.finding import Finding, pair_story
from insightrank.insights.search.grouped import figures_by, latest_period, when
from insightrank.insights.search.panel import relative
from insightrank.insights.search.phrases import NAMED, Groups, plain
from insightrank.insights.search.sibling_words import leader_sentence, ranked, share_sentence
from insightrank.read.records.column_names import shares_a_word
from insightrank.read.records.table import Dimension, Measure, Records, combined

MAX_SHOWN = 30
MAX_GROUPS, MAX_AVERAGED_GROUPS = 300, 12
MIN_AVERAGED = 2  # records in each group
MIN_UNEVEN = 0.05  # of a sum, by which its largest part is beyond an equal share


def leader(facts: Facts, measure: Measure) -> Finding | None:
    """The group with the largest sum or average, or in a summary the row with the highest figure."""
    records, time, period, during = facts.records, facts.records.time, None, ""
    if time and (records.exact or measure.level):
        period = latest_period(time, figures_by(measure, time.codes, len(time.labels))[1])
        measure = replace(measure, values=np.where(time.codes == period, measure.values, np.nan))
        during = when(time, period).phrase
    by, groups = _row_labels(facts) if records.exact and not measure.summed else _groups(facts, measure)
    if by is None:
        return None
    values, counts = figures_by(measure, by.codes, len(by.labels))
    order = ranked(values)
    if len(order) < 2:
        return None
    scope, whole = facts.scope(measure, aggregated=bool(counts.max() > 1)), np.nansum(measure.values)
    if measure.column == RATE:
        values = values.round(1)
        if (np.isin(values, (0, 100)) & (counts >= SURE_GROUP)).any():  # as likely by definition as not
            return None
    has_gaps = records.exact and np.isnan(measure.values[time.codes == period if time else slice(None)]).any()
    if measure.summed and values[order[-1]] >= 0 and whole > 0 and not has_gaps:
        text = share_sentence(scope, groups, by.labels, values, float(whole), during)
    elif counts.max() > 1 and relative(values[order[0]], values[order[-1]]) < MIN_DIFFERENCE:
        high, low = (
            scope.figure(values[own]) + groups.where(by.labels[own], True) for own in (order[0], order[-1])
        )
        column = groups.column or plain(by.name)
        text = wording.sentence(f"{scope.name} hardly differed by {column}{during}: from {low} to {high}")
    else:
        text = leader_sentence(scope, groups, by.labels, values, during)
    labels, shown = [by.labels[place] for place in order[:MAX_SHOWN]], values[order[:MAX_SHOWN]]
    story = pair_story(measure.sources[0] if measure.column == RATE else scope.measure, by.name)
    scope = scope._replace(subject=labels[0], filters=scope.filters | {by.name: labels[0]})
    return facts.fact(scope, text, labels, shown, 0, story, period)


def _groups(facts: Facts, measure: Measure) -> tuple[Dimension | None, Groups]:
    """The dimension to tell `measure` by: of known things, with several groups, and the most uneven."""
    records, merits = facts.records, []
    step = max(1, records.rows // 20_000)
    sample = replace(measure, values=measure.values[::step], weights=None)
    for own in records.dimensions:
        values, counts = figures_by(sample, own.codes[::step], len(own.labels))
        values, counts = values[counts > 0], counts[counts > 0]
        if len(counts) < 2 or own.name in measure.sources or shares_a_word(own.name, measure.name):
            continue
        if measure.column == ROW_COUNT:
            fits = bool(counts.max() > max(counts.min() + 1, 2))
        elif measure.summed:
            fits = records.exact or len(counts) <= MAX_GROUPS
        else:
            fits = len(counts) <= MAX_AVERAGED_GROUPS and bool(counts.min() >= MIN_AVERAGED)
        is_thing = bool(facts.phrases.groups(own.name).thing)
        if measure.summed:
            uneven = np.abs(values).max() / max(np.abs(values).sum(), 1e-300) - 1 / len(values)
        else:
            uneven = counts @ (values - np.average(values, weights=counts)) ** 2 / len(counts)
        if fits and counts.sum() >= np.sum(~np.isnan(sample.values)) / 2:
            merit = (
                (is_thing and uneven > MIN_UNEVEN, len(counts) <= MAX_GROUPS, len(counts) > 2, uneven)
                if measure.summed
                else (uneven,)
            )
            merits.append((merit, own))
    best = max(merits, key=lambda pair: pair[0], default=(None, None))[1]
    return best, facts.phrases.groups(best.name) if best else NAMED


def _row_labels(facts: Facts) -> tuple[Dimension | None, Groups]:
    """The dimension that names a summary's rows; where it takes several, their labels together."""
    records, keys = facts.records, list[Dimension]()
    periods = [Dimension("", records.time.labels, records.time.codes)] if records.time else []
    for own in sorted(records.dimensions, key=lambda own: -len(own.labels)):
        if len(np.unique(combined([*periods, *keys], records.rows))) < records.rows:
            keys.append(own)
    if len(keys) < 2:
        return (keys[0], facts.phrases.groups(keys[0].name)) if keys else (None, NAMED)
    _, first, codes = np.unique(combined(keys, records.rows), return_index=True, return_inverse=True)

    def called(key: Dimension, row: int) -> str:
        label, groups = key.labels[key.codes[row]], facts.phrases.groups(key.name)
        return "" if key.codes[row] < 0 else groups.called(label) or f"{groups.column} {label}"

    labels = [" / ".join(filter(None, (called(key, row) for key in keys))) for row in first.tolist()]
    return Dimension(" and ".join(key.name for key in keys), labels, codes.astype(np.int32)), NAMED


def total(facts: Facts, measure: Measure) -> Finding | None:
    records, time, filled = facts.records, facts.records.time, int(np.sum(~np.isnan(measure.values)))
    if not measure.summed or not filled or (time and (measure.level or records.exact)):
        return None
    scope, value = facts.scope(measure, aggregated=True), float(np.nansum(measure.values))
    span = f" from {time.span}" if time else ""
    if measure.column == ROW_COUNT:
        text = f"there are {filled:,} {records.noun}{scope.words.where}{span}"
        counts = figures_by(measure, time.codes, len(time.labels))[1] if time else np.zeros(2)
        if time and np.sum(counts == counts.max()) == 1 and counts.max() >= filled - counts.sum():
            text += f", with the most{when(time, int(counts.argmax())).phrase}: {counts.max():,.0f}"
    else:
        text = f"{scope.name} totalled {scope.figure(value)} over {_rows(records, measure, filled)}{span}"
    return facts.fact(scope, wording.sentence(text), ["total"], [value], 0, ("total", scope.measure))


def outcome_rate(facts: Facts, rate: Measure, verb: str) -> Finding | None:
    known, events = int(np.sum(~np.isnan(rate.values))), int(np.sum(rate.values > 0))
    if not known:
        return None
    scope, share, noun = facts.scope(rate, aggregated=True), 100 * events / known, facts.records.noun
    rows = f"{known:,} {noun}{scope.words.where}"
    if verb:
        text = f"{rate_words(share)} of the {rows} {verb} ({events:,})"
    else:
        text = f"{scope.words.what} is {rate_words(share)}: {events:,} of the {rows}"
    return facts.fact(scope, wording.sentence(text), ["rate"], [share], 0, ("total", scope.measure))


def spread(facts: Facts, measure: Measure) -> Finding | None:
    """The average, median and range, with the name of the highest row if rows have names."""
    records, known = facts.records, measure.values[~np.isnan(measure.values)]
    if not len(known):
        return None
    scope = facts.scope(replace(measure, summed=False), aggregated=True)
    if np.ptp(known) == 0:
        text = f"{scope.words.what}{scope.words.where} came to {scope.figure(known[0])}"
        return facts.fact(scope, wording.sentence(text), ["value"], known[:1], 0, ("total", scope.measure))
    mean = figures_by(replace(measure, summed=False), np.zeros(records.rows, np.int32), 1)[0][0]
    figures = [known.min(), float(np.median(known)), mean, known.max()]
    low, median, average, high = map(scope.figure, figures)
    rows = _rows(records, measure, len(known))
    if measure.unread:  # any of them may be the highest or the lowest, and move the average at will
        text = wording.sentence(f"{scope.words.what}{scope.words.where} had a median of {median} over {rows}")
        return facts.fact(scope, text, ["median"], figures[1:2], 0, ("spread", scope.measure))
    text = (
        f"{scope.words.what}{scope.words.where} averaged {average} over {rows}, "
        f"with a median of {median} and a range of {low} to {high}{_highest_row(records, measure)}"
    )
    labels = ["lowest", "median", "average", "highest"]
    return facts.fact(scope, wording.sentence(text), labels, figures, 2, ("spread", scope.measure))


def _rows(records: Records, measure: Measure, count: int) -> str:
    rows = f"{count:,} {'rows' if records.exact else records.noun}"
    return f"the {rows} whose figure could be read" if measure.unread else rows


def _highest_row(records: Records, measure: Measure) -> str:
    names = records.row_names or next(
        (own for own in records.dimensions if len(own.labels) > 0.9 * records.rows), None
    )
    rows = np.flatnonzero(measure.values == np.nanmax(measure.values))
    if not names or len(rows) > 1 or names.codes[rows[0]] < 0:
        return ""
    label = names.labels[names.codes[rows[0]]]
    return f" (the highest is {f'{plain(names.name)} ' * label.isdecimal()}{label})"
