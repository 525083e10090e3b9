"""The search of one table of records."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from insightrank.insights.search.comparable import comparable
from insightrank.insights.search.cube import Cube
from insightrank.insights.search.drivers import find_drivers
from insightrank.insights.search.finding import Finding, footprint
from insightrank.insights.search.focus import Focus, choose_focus
from insightrank.insights.search.overview import overview
from insightrank.insights.search.panel import ALPHA, Flags, OverTime, Panel, Siblings, exact_series
from insightrank.insights.search.phrases import Phrases
from insightrank.insights.search.plan import narrowed, plan_days, plan_views
from insightrank.insights.search.record_panels import RecordPanels
from insightrank.insights.search.scopes import Scopes
from insightrank.insights.types import correlation, exception, seasonality
from insightrank.insights.types.registry import TYPES, find_in_panel
from insightrank.parse.totals import is_total
from insightrank.read.records.column_names import (
    ARITHMETIC,
    STATISTICS,
    is_only,
    mentions,
    names_a_measure,
    shares_a_word,
)
from insightrank.read.records.table import Measure, Records
from insightrank.stats.association import few_sums, near_copies, tied_rows

MAX_CONFOUNDER_LABELS = 12
PROBE_ROWS = 2_000
NEARLY_ALL = 0.9  # of the records and of their sum
NARROWER = 0.6  # what siblings are worth for each filter, if only two, and if sums of records
SIZED = 5  # times its median: a measure whose largest is beyond that goes with the size of its row


class Searched(NamedTuple):
    facts: list[Finding]
    patterns: list[Finding]
    notes: list[str]


def search_records(records: Records, limit: int | None, about: str | None = None) -> Searched:
    """With `about`, only what concerns that column."""
    focus = choose_focus(records, about)
    records, notes = comparable(focus.records)
    records, unsearched = narrowed(records)
    notes += unsearched
    focus, phrases = focus._replace(records=records), Phrases(records)
    cube = Cube(records, records.measures)
    scopes, plan = Scopes(cube, phrases), plan_views(cube)
    findings: list[Finding] = []
    overall: list[OverTime] = []
    subspaces, types = 0, [own for own in TYPES if own.in_records]
    for panel in RecordPanels(cube, scopes, limit)(plan):
        subspaces += len(panel.values)
        findings += find_in_panel(panel, types)
        if isinstance(panel, OverTime) and len(panel.values) == 1 and not panel.scope(0).filters:
            overall.append(panel)
    spare = ALPHA - sum(plan.views.values())
    if not records.exact:
        findings += _by_day(cube, scopes, spare / 4, limit)
        findings += _by_month(cube, scopes, spare / 12, limit)
    if not any(dimension.apart for dimension in records.dimensions):
        findings = [found for found in findings if not _is_nearly_all(found, scopes)]
        findings += _correlations(records, scopes, None if records.exact else spare / 6, limit)
        if not (records.exact and records.time):
            findings += find_drivers(focus, scopes, spare / 2)
        elif len(overall) == len(records.measures) > 1 and not records.dimensions:
            findings += _between_columns(records, overall)
    facts = overview(focus, phrases)
    if about:
        facts, findings = (
            [own for own in found if focus.lead.name in own.scope.words.columns]
            for found in (facts, findings)
        )
    if focus.outcome and not about:
        notes.append(f"the outcome explained is {focus.lead.sources[0]}; choose another with --about")

    notes += [
        f"{own.name}: only its {len(kept.labels):,} largest values are searched"
        for own, kept in zip(records.dimensions, cube.dimensions, strict=True)
        if len(kept.labels) < len(own.labels)
    ]
    gaps = [m.name for m in records.measures if records.exact and m.summed and np.isnan(m.values).any()]
    if gaps and records.dimensions:
        notes.append(f"totals that would have a blank among their parts are left out: {', '.join(gaps)}")
    if plan.left_out:
        notes.append(
            f"{plan.left_out:,} combinations of dimensions were not searched; narrow them with --dimension"
        )
    if not findings and not records.exact:
        notes.append(_why_nothing(records, subspaces))
    return Searched(facts, [_weighed(found, focus) for found in findings], notes)


def _is_nearly_all(found: Finding, scopes: Scopes) -> bool:
    """Whether its filter keeps so many of the records that its cycle is only the whole table's."""
    if found.type != "seasonality" or found.panel.exact or not found.scope.filters:
        return False
    share = found.scope.rows.bit_count() / len(scopes.sample)
    return bool(min(share, found.panel.impact[found.row]) > NEARLY_ALL)


def _weighed(found: Finding, focus: Focus) -> Finding:
    """`found`, worth less if it is not about what the table is about."""
    weights = [focus.weights[column] for column in found.scope.words.columns]
    weight = max(weights)
    if found.type == "loss":
        weight *= NARROWER ** len(found.scope.filters)
    elif isinstance(found.panel, Siblings):
        weight *= NARROWER ** (
            len(found.scope.filters) + (len(found.panel.labels) == 2) + (not found.panel.exact)
        )
    return replace(found, significance=found.significance * weight)


def _by_day(cube: Cube, scopes: Scopes, allowance: float, limit: int | None) -> Iterator[Finding]:
    """Single days that stand out, and weekly cycles."""
    time, days = cube.records.time, cube.records.days
    if not (time and days):
        return
    daily = cube.along(days)
    for panel in RecordPanels(daily, scopes, limit)(plan_days(daily, allowance)):
        for found in find_in_panel(panel, [own for own in TYPES if own.by_day]):
            if found.type == "outlier":  # placed in its month, whose own spike it may be
                own, period = found.footprints[0], time.codes[np.argmax(days.codes == found.focus)]
                assert own.shape is not None
                shape = (np.arange(len(time.labels)) == period) * own.shape[found.focus]
                found = replace(found, footprints=footprint(found.scope, shape, 0, own.z, own.effect))
            yield found


def _by_month(cube: Cube, scopes: Scopes, allowance: float, limit: int | None) -> Iterator[Finding]:
    """Yearly cycles, which a roll-up to quarters or years would blur or hide."""
    if cube.records.months:
        monthly = cube.along(cube.records.months)
        for panel in RecordPanels(monthly, scopes, limit)(plan_days(monthly, allowance)):
            yield from find_in_panel(panel, [seasonality.TYPE])


def _between_columns(records: Records, overall: list[OverTime]) -> Iterator[Finding]:
    """The exact series of all the measures, side by side. If none names a measure, they are siblings."""
    pace = np.concatenate([panel.pace for panel in overall])
    parts = [measure.name for measure in records.measures if not is_total(measure.name)]
    together = replace(
        overall[0],
        values=np.concatenate([panel.values for panel in overall]),
        pace=pace,
        series=exact_series(pace),
        impact=np.ones(len(overall)),
        scope=lambda row: overall[row].scope(0),
        families=np.array([0 if measure.name in parts else -1 for measure in records.measures]),
    )
    are_shares = np.array([measure.unit == "percent" for measure in records.measures])  # perhaps of one whole
    tied = _tied(records.measures) | np.outer(are_shares, are_shares)
    yield from correlation.find_over_time(together, _expected(records.measures), tied)
    if not any(map(names_a_measure, parts)):
        yield from exception.find(together)


def _correlations(
    records: Records, scopes: Scopes, allowance: float | None, limit: int | None
) -> Iterator[Finding]:
    places = [place for place, measure in enumerate(records.measures) if measure.column >= 0]
    measures, time = [records.measures[place] for place in places], records.time
    if len(measures) < 2:
        return
    expected = _expected(measures)
    rows: slice | Flags = slice(None)
    across = "rows" if records.exact else records.noun
    if records.exact and time:  # rows of different periods would only show a shared trend
        rows = time.codes == len(time.labels) - 1
        across = f"rows of {time.labels[-1]}"
    sized = np.array([(measure.summed and records.exact) or _is_sized(measure) for measure in measures])
    sized[0] &= records.exact or len(measures) > 4
    expected = expected | np.outer(sized, sized)  # a larger country has more of everything
    panel = Panel(
        table=records.table,
        values=np.empty((len(measures), 0)),
        labels=[],
        impact=np.ones(len(measures)),
        scope=lambda row: scopes.scope(places[row], [], aggregated=False),
        allowance=allowance,
        cells=None,
        limit=limit,
        spread=None,
    )
    groups = [d.codes[rows] for d in records.dimensions if len(d.labels) <= MAX_CONFOUNDER_LABELS]
    groups += [time.codes] if time and not records.exact else []
    columns = [measure.values[rows] for measure in measures]
    yield from correlation.find(correlation.Paired(panel, columns, groups, expected, across, _tied(measures)))


def _expected(measures: list[Measure]) -> Flags:
    """Pairs such as units and revenue: an amount and what it is worked out from; or two of one name."""
    tied = np.outer(
        [mentions(measure.name, ARITHMETIC) for measure in measures], [m.summed for m in measures]
    )
    tied[[mentions(measure.name, frozenset({"total", "sum", "overall"})) for measure in measures]] = True
    summaries = [is_only(measure.name, STATISTICS) for measure in measures]
    tied |= np.outer(summaries, summaries)
    alike = np.array([[shares_a_word(own.name, other.name) for own in measures] for other in measures])
    return tied | tied.T | alike | _tied(measures)


def _tied(measures: list[Measure]) -> Flags:
    step = max(1, len(measures[0].values) // PROBE_ROWS)
    samples = np.array([measure.values[::step] for measure in measures])
    return tied_rows(samples) | few_sums(samples) | near_copies(samples)


def _is_sized(measure: Measure) -> bool:
    known = measure.values[~np.isnan(measure.values)]
    return bool(len(known) and known.min() >= 0 and known.max() > SIZED * np.median(known))


def _why_nothing(records: Records, subspaces: int) -> str:
    if not records.dimensions and not records.time:
        return "nothing to compare: there is no time or dimension; name one with --time or --dimension"
    if not subspaces:
        return f"nothing stands out: no difference among these {records.rows:,} records is beyond chance"
    return (
        f"nothing stands out: no pattern in any subspace ({subspaces:,} searched) is stronger than "
        "the records' own noise would give by chance"
    )
