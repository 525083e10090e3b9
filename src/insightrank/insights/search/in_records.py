"""The search of one table of records."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from insightrank.insights.search.cube import ROW_COUNT, Cube
from insightrank.insights.search.finding import Finding, footprint
from insightrank.insights.search.panel import ALPHA, Flags, OverTime, Panel, exact_series
from insightrank.insights.search.plan import narrowed, plan_days, plan_views
from insightrank.insights.search.record_panels import RecordPanels
from insightrank.insights.search.scopes import Scopes
from insightrank.insights.types import correlation, exception
from insightrank.insights.types.registry import TYPES, find_in_panel
from insightrank.parse.totals import is_total
from insightrank.read.records.column_names import ARITHMETIC, mentions, name_words, names_a_measure
from insightrank.read.records.table import Measure, Records

BESIDE_AVERAGES = 0.6  # the interest of row counts in a table that has measures of its own
MAX_CONFOUNDER_LABELS = 12


def search_records(records: Records, limit: int | None) -> tuple[list[Finding], list[str]]:
    """(all that is found, notes)."""
    records, notes = narrowed(records)
    measures = list(records.measures)
    if not records.exact and not any(measure.summed for measure in measures):
        measures.append(Measure("row count", ROW_COUNT, np.ones(records.rows), summed=True))
    cube = Cube(records, measures)
    scopes, plan = Scopes(cube), plan_views(cube)
    findings: list[Finding] = []
    overall: list[OverTime] = []
    subspaces, types = 0, [own for own in TYPES if own.in_records]
    for panel in RecordPanels(cube, scopes, limit)(plan):
        subspaces += len(panel.values)
        findings += find_in_panel(panel, types)
        if isinstance(panel, OverTime) and len(panel.values) == 1 and not panel.scope(0).filters:
            overall.append(panel)
    spare = (ALPHA - sum(plan.views.values())) / 2
    if records.days and not records.exact:
        findings += _by_day(cube, scopes, spare, limit)
    if len(measures) > len(records.measures) > 0:
        findings = [
            replace(found, significance=found.significance * BESIDE_AVERAGES)
            if found.scope.name.core == measures[-1].name
            else found
            for found in findings
        ]
    if len(records.measures) > 1 and not any(dimension.apart for dimension in records.dimensions):
        allowance = None if records.exact else spare
        findings += _correlations(records, scopes, allowance, limit)
        if records.exact and len(overall) == len(measures):
            findings += _between_columns(records, overall)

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
    if not findings:
        notes.append(_why_nothing(records, subspaces))
    return findings, notes


def _by_day(cube: Cube, scopes: Scopes, allowance: float, limit: int | None) -> Iterator[Finding]:
    """Single days that stand out, and weekly cycles."""
    time, days = cube.records.time, cube.records.days
    assert time and days
    daily = cube.along(days)
    for panel in RecordPanels(daily, scopes, limit)(plan_days(daily, allowance)):
        for found in find_in_panel(panel, [own for own in TYPES if own.by_day]):
            if found.type == "outlier":  # placed in its month, whose own spike it may be
                own, period = found.footprints[0], time.codes[np.argmax(days.codes == found.focus)]
                assert own.shape is not None
                shape = (np.arange(len(time.labels)) == period) * own.shape[found.focus]
                found = replace(found, footprints=footprint(found.scope, shape, 0, own.z, own.effect))
            yield found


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
    yield from correlation.find_over_time(together, _expected(records.measures))
    if not records.dimensions and not any(map(names_a_measure, parts)):
        yield from exception.find(together)


def _correlations(
    records: Records, scopes: Scopes, allowance: float | None, limit: int | None
) -> Iterator[Finding]:
    measures, time = records.measures, records.time
    expected = _expected(measures)
    rows: slice | Flags = slice(None)
    across = f"{records.rows:,} {'rows' if records.exact else 'records'}"
    if records.exact and time:  # rows of different periods would only show a shared trend
        rows = time.codes == len(time.labels) - 1
        across = f"the {np.sum(rows):,} rows of {time.labels[-1]}"
    if records.exact:  # a larger country has more of everything
        summed = np.array([measure.summed for measure in measures])
        expected = expected | np.outer(summed, summed)
    panel = Panel(
        records.table,
        np.empty((len(measures), 0)),
        [],
        np.ones(len(measures)),
        lambda row: scopes.scope(row, [], aggregated=False),
        allowance,
        None,
        limit,
        None,
    )
    groups = [d.codes[rows] for d in records.dimensions if len(d.labels) <= MAX_CONFOUNDER_LABELS]
    groups += [time.codes] if time and not records.exact else []
    columns = [measure.values[rows] for measure in measures]
    yield from correlation.find(correlation.Paired(panel, columns, groups, expected, across))


def _expected(measures: list[Measure]) -> Flags:
    """Pairs such as units and revenue: an amount and what it is worked out from; or two of one name."""
    tied = np.outer(
        [mentions(measure.name, ARITHMETIC) for measure in measures], [m.summed for m in measures]
    )
    tied[[is_total(measure.name) for measure in measures]] = True
    words = [{word for word in name_words(measure.name) if len(word) > 2} for measure in measures]
    return tied | tied.T | np.array([[bool(first & second) for first in words] for second in words])


def _why_nothing(records: Records, subspaces: int) -> str:
    if not records.dimensions and not records.time:
        return "nothing to compare: there is no time or dimension; name one with --time or --dimension"
    if not subspaces:
        return f"nothing stands out: {records.rows:,} records are too few to tell a pattern from chance"
    return (
        f"nothing stands out: no pattern in any subspace ({subspaces:,} searched) is stronger than "
        "the records' own noise would give by chance"
    )
