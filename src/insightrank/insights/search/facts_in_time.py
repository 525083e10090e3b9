"""The plain facts of a measure over time: its latest value and change, its high and low, its whole span."""

from collections.abc import Iterator
from datetime import date, timedelta

import numpy as np

from insightrank.document import EPOCH
from insightrank.insights import figure_words, wording
from insightrank.insights.period_words import When, day
from insightrank.insights.search.facts import Facts
from insightrank.insights.search.finding import Finding
from insightrank.insights.search.grouped import figures_by, has_members, latest_period, like_members, when
from insightrank.insights.search.panel import Scope, relative
from insightrank.insights.types.change import like_period
from insightrank.read.records.column_names import mentions, word_set
from insightrank.read.records.table import Measure
from insightrank.read.records.timeline import CYCLES
from insightrank.stats.contrast import Floats

MIN_RECORDS = 8  # in a period, for its figure to be worth telling
PROVISIONAL = 0.2  # a last, footnoted figure this near the one before is no part of a year
TEMPERATURES = word_set("temp temperature tmin tmax")  # whose zero is arbitrary
MAX_SHOWN = 60  # days
UNEVEN = 30  # times the median: members that differ so much have no typical value


def period_facts(facts: Facts, measure: Measure) -> Iterator[Finding]:
    records, time = facts.records, facts.records.time
    if not time:
        return
    values, counts = figures_by(measure, time.codes, len(time.labels))
    if has_members(records, measure):
        values[~like_members(counts, measure)] = np.nan
    elif np.median(counts) < MIN_RECORDS:
        return
    else:
        values[counts < (1 if measure.summed else MIN_RECORDS)] = np.nan
    known = np.flatnonzero(~np.isnan(values))
    if not len(known) or (records.exact and counts.max() > 1 and _has_no_typical_value(measure)):
        return
    scope = facts.scope(measure, aggregated=bool(counts.max() > 1))
    periods = [when(time, period) for period in known.tolist()]
    last = int(known.searchsorted(latest_period(time, 1.0 * ~np.isnan(values))))
    if last == len(known) - 2 and len(time.footnoted) == 1 and relative(*values[known[-2:]]) < PROVISIONAL:
        last += 1
    end = time.ends[known[last]]
    is_ahead = end is not None and end.year > date.today().year
    before = like_period(time.steps[known[: last + 1]], CYCLES.get(time.grain, 0))
    among = _among(known[: last + 1], periods, len(known) < len(values) or bool((time.codes < 0).any()))
    found = _series_facts(scope, values[known], periods, last, before, among, is_ahead)
    for text, focus, beside, stop, story in found:
        shown = [period.noun for period in periods[:stop]]
        yield facts.fact(scope, text, shown, values[known[:stop]], focus, story, int(known[focus]), beside)


def daily_facts(facts: Facts, measure: Measure) -> Iterator[Finding] | None:
    """The same by day, for a level or a reading that is taken once a day. None for other measures."""
    dates = facts.records.dates
    if dates is None or not ((facts.records.is_series and not measure.summed) or measure.running):
        return None
    dated = ~np.isnan(dates + measure.values)
    days, codes = np.unique(dates[dated], return_inverse=True)
    members = np.bincount(codes)
    if len(days) < 2:
        return None
    full = members == members.max()
    days, values = days[full], np.bincount(codes, measure.values[dated])[full]
    scope = facts.scope(measure, aggregated=False)
    periods = [When(day(EPOCH + timedelta(int(own))), "on") for own in days]
    is_yearly = len(days) > 1 and not measure.running
    before = int(np.abs(days[:-1] - (days[-1] - 365)).argmin()) if is_yearly else len(days) - 2
    among = _among(np.flatnonzero(full), periods, not full.all())
    found = list(_series_facts(scope, values, periods, len(days) - 1, before, among))
    found = found[: 1 if measure.running else 2]

    def fact(text: str, focus: int, beside: int, story: tuple) -> Finding:
        shown = np.union1d(np.linspace(0, len(days) - 1, MAX_SHOWN).astype(int), [focus, beside])
        labels = [periods[place].noun for place in shown]
        focus, beside = shown.searchsorted([focus, beside]).tolist()
        return facts.fact(scope, text, labels, values[shown], focus, story, beside=beside)

    return (fact(text, focus, beside, story) for text, focus, beside, _, story in found)


def _among(places: np.ndarray, periods: list[When], is_partial: bool) -> str:
    """The periods that a high and a low are taken from, where the table has others too."""
    if not is_partial:
        return ""
    if np.ptp(places) < len(places):
        return f"from {periods[0].noun} to {periods[len(places) - 1].noun}, "
    return f"among the {figure_words.count(len(places))} periods with enough figures to compare, "


def _series_facts(
    scope: Scope,
    values: Floats,
    periods: list[When],
    last: int,
    before: int,
    among: str,
    is_ahead: bool = False,
) -> Iterator[tuple[str, int, int, int, tuple]]:
    """(a sentence, the period that it is about, the other that it gives, how many go with it, its story).

    `is_ahead` says that the last period is yet to come, so that nothing has risen or fallen to it.
    """
    name, where = scope.name, (scope.measure, *scope.filters.items())
    has_no_ratio = scope.unit != "percent" and (values.min() < 0 or mentions(scope.measure, TEMPERATURES))

    def change(since: int) -> str:
        old, new = values[[since, last]].tolist()
        if not (has_no_ratio or is_ahead):
            return wording.change_sentence(name, old, new, scope.unit, periods[since], periods[last])
        (now, then), verb = scope.figures(new, old), "is given as" if is_ahead else "came to"
        return wording.sentence(
            f"{name} {verb} {now}{periods[last].phrase}, against {then}{periods[since].phrase}"
        )

    alone = wording.sentence(f"{name} came to {scope.figure(values[last])}{periods[last].phrase}")
    yield change(before) if before >= 0 else alone, last, max(before, 0), last + 1, ("change", *where)
    if last < len(values) - 1:  # a forecast, or part of a year
        text = f"{name} is given as {scope.figure(values[-1])} for {periods[-1].noun}"
        yield wording.sentence(text), len(values) - 1, len(values) - 1, len(values), ("footnoted", *where)
    values, until = (
        values[: last + 1],
        f" up to {periods[last].noun}" * (last < len(values) - 1 and not among),
    )
    high, low = int(values.argmax()), int(values.argmin())
    if last < 2 or values[high] == values[low]:
        return
    if {high, low} != {0, last}:
        top, bottom = scope.figures(values[high], values[low])
        first = [", first" * bool(np.sum(values == values[end]) > 1) for end in (high, low)]
        text = (
            f"{among}{name}{until} reached a high of {top}{first[0]}{periods[high].phrase}, "
            f"and a low of {bottom}{first[1]}{periods[low].phrase}"
        )
        yield wording.sentence(text), high, low, last + 1, ("range", *where)
    if before > 0 and values[0] != values[last]:
        yield change(0), last, 0, last + 1, ("trend", *where)


def _has_no_typical_value(measure: Measure) -> bool:
    sizes = np.abs(measure.values[~np.isnan(measure.values)])
    return not measure.summed and not measure.weights and bool(sizes.max() > UNEVEN * np.median(sizes))
