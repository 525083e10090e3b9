"""What a table of records is about: its outcome, and the order in which its measures matter."""

import re
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from insightrank.errors import InputError
from insightrank.insights.search.cube import ROW_COUNT
from insightrank.insights.search.outcome import Outcome, as_outcome, likely_outcome
from insightrank.read.records import column_names as names
from insightrank.read.records.table import PROBE_ROWS, Measure, Records, combined
from insightrank.stats.association import correlations

MAX_CASES = 1_000_000  # that a table of frequencies is expanded to
MAX_COMPARED = 100  # measures, for copies of one another
FEW_VALUES = 10
KINDS_OF_FIGURE = names.RATES | names.LEVELS | names.AMOUNTS
# What a pattern in another measure is worth, beside one in the lead.
OTHER_MEASURE, BESIDE_AN_OUTCOME, COUNT_BESIDE_MEASURES = 0.5, 0.25, 0.5
BACKGROUND = 0.2  # such as age

# A table is likeliest to be about a measure with the first of these in its name, and then the second.
LEADING = (
    re.compile(r"(?i)revenue|sales|amount|turnover|umsatz"),
    re.compile(
        r"(?i)profit|salary|wage|earn|spend|close|outcome|cost|score|rating|total|price|bill$|^value$|^y$"
    ),
)


class Focus(NamedTuple):
    records: Records  # with the measures to search: the lead first, and any rate and count among them
    outcome: Outcome | None
    weights: dict[str, float]  # by measure

    @property
    def lead(self) -> Measure:
        return self.records.measures[0]


def has_column(records: Records, name: str) -> bool:
    return any(own.name.casefold() == name.casefold() for own in records.columns)


def choose_focus(records: Records, about: str | None) -> Focus:
    records = _as_cases(records)
    wanted = (about or "").casefold()
    measures = sorted(map(_at_period_ends, records.measures), key=lambda own: _precedence(own, wanted))
    if (
        records.time
        and records.exact
        and not (about or any(names.mentions(own.name, KINDS_OF_FIGURE) for own in measures))
    ):
        measures.sort(key=lambda own: -np.nanmean(np.abs(own.values)))  # series side by side: the largest
    if records.time and records.exact and not about:
        measures.sort(key=lambda own: _never_moves(own, records))
    measures = _without_copies(measures)

    asked = next((own for own in records.dimensions if own.name.casefold() == wanted), None)
    if asked and records.exact:
        raise InputError(f"column {asked.name!r} names the rows, so it is no outcome; give --about a measure")
    column = asked or (None if about or records.exact else likely_outcome(records))
    outcome = as_outcome(column) if column else None

    weights = {own.name: BESIDE_AN_OUTCOME if outcome else OTHER_MEASURE for own in measures}
    weights |= {own.name: BACKGROUND for own in measures if names.is_only(own.name, names.BACKGROUND)}
    weights |= {own.name: 1.0 for own in measures if own.sources or names.mentions(own.name, names.PROFITS)}
    weights |= {own.name: 1.0 for own in measures[:1] if LEADING[0].search(own.name)}
    if _counts_rows(records):
        count = Measure("row count", ROW_COUNT, np.ones(records.rows), summed=True)
        measures.insert(0 if not about and all(own.sources for own in measures) else len(measures), count)
        weights[count.name] = BESIDE_AN_OUTCOME if outcome else COUNT_BESIDE_MEASURES
    measures = [outcome.rate, *measures] if outcome else measures
    return Focus(replace(records, measures=measures), outcome, weights | {measures[0].name: 1.0})


def _never_moves(measure: Measure, records: Records) -> bool:
    """Whether each member of a panel has one value in all its periods, as a country has one area."""
    known = np.flatnonzero(~np.isnan(measure.values))
    members = combined(records.dimensions, records.rows)[known]
    order = members.argsort()
    moves = np.diff(measure.values[known][order])[np.diff(members[order]) == 0]
    return len(moves) > 0 and not moves.any()


def _counts_rows(records: Records) -> bool:
    """Whether their number is news: in a log of events, or where there is nothing else to measure."""
    if records.exact or any(own.summed for own in records.measures):
        return False
    head = np.empty(0) if records.dates is None else records.dates[:PROBE_ROWS]
    keys = [own.codes[: len(head)] for own in records.dimensions if len(own.labels) * 5 <= len(head)]
    keys.append(np.zeros(len(head), np.int32))
    are_readings = any(len(np.unique(head + 1e6 * key)) == len(head) for key in keys)  # one a day of each
    return all(own.sources for own in records.measures) or not are_readings


def _at_period_ends(measure: Measure) -> Measure:
    """A level, with blanks in the rows that are not their period's last."""
    if measure.closing is None:
        return measure
    return replace(measure, values=np.where(measure.closing, measure.values, np.nan))


def _precedence(measure: Measure, wanted: str) -> tuple:
    name, sample = measure.name, measure.values[:: max(1, len(measure.values) // PROBE_ROWS)]
    is_short = len(names.name_words(name)) < 4
    tier: float = next((n for n, own in enumerate(LEADING) if own.search(name) and is_short), len(LEADING))
    if measure.weights or measure.sources:  # a rate beside its count; a duration
        tier = 0.5 if measure.weights else 1.5 if len(sample) and np.nanmedian(sample) > 4 else 2.5
    is_axis = len(sample) > FEW_VALUES and np.ptp(np.diff(sample)) < 1e-9  # evenly spaced
    is_background = names.is_only(name, names.BACKGROUND) or (name.lower().endswith("age") and len(name) < 5)
    return (
        name.casefold() != wanted,
        np.isnan(sample).mean() > 0.5 or is_axis,
        tier + 0.1 * (tier < len(LEADING) and not measure.summed),
        is_background and tier == len(LEADING),
        len(np.unique(sample)) <= min(FEW_VALUES, len(sample) / 4),
        measure.column,
    )


def _without_copies(measures: list[Measure]) -> list[Measure]:
    """Without those that are an earlier one again, to within a few percent: a day's high, low and close."""
    if not 1 < len(measures) <= MAX_COMPARED:
        return measures
    step = max(1, len(measures[0].values) // PROBE_ROWS)
    samples = np.array([own.values[::step] for own in measures])
    r, n = correlations(samples)
    are_statistics = [names.mentions(own.name, names.STATISTICS) for own in measures]
    r = np.where(np.outer(are_statistics, are_statistics), r + 0.03, r)
    copies = {
        later
        for earlier, later in np.argwhere(np.triu((r > 0.995) & (n >= 2 * FEW_VALUES), 1)).tolist()
        if np.nanmean(np.abs(samples[earlier] - samples[later])) < 0.05 * np.nanmean(np.abs(samples[earlier]))
    }
    return [own for place, own in enumerate(measures) if place not in copies]


def _as_cases(records: Records) -> Records:
    """A cross table of frequencies, as one record for each case that it counts."""
    counts = next((own for own in records.measures if names.is_only(own.name, names.FREQUENCIES)), None)
    if counts is None or records.time:
        return records
    others = [own for own in records.measures if own is not counts]
    is_crossed = counts.name.lower().startswith("freq") if others else len(records.dimensions) > 1
    is_whole = (
        (counts.values >= 0) & (counts.values % 1 == 0)
    ).all() and 0 < counts.values.sum() <= MAX_CASES
    if not (is_crossed and is_whole):
        return records
    rows = np.repeat(np.arange(records.rows), counts.values.astype(int))
    return replace(
        records,
        rows=len(rows),
        dimensions=[replace(own, codes=own.codes[rows]) for own in records.dimensions],
        measures=[replace(own, values=own.values[rows], summed=False, weights=None) for own in others],
        exact=False,
        noun="cases",
        row_names=None,
    )
