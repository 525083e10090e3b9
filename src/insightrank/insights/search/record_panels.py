"""A table of records as panels, with the noise that each figure carries."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from typing import Any

import numpy as np

from insightrank.insights.search.cube import ROW_COUNT, Cube, Moments, Scale
from insightrank.insights.search.grouped import has_members, latest_period, like_members, when
from insightrank.insights.search.panel import OverTime, Scope, Siblings, exact_series
from insightrank.insights.search.phrases import Groups, yes_code
from insightrank.insights.search.plan import TIME, Plan, View
from insightrank.insights.search.scopes import Scopes
from insightrank.parse.dates import MONTHS_IN
from insightrank.read.records.column_names import CALENDAR, GROUPS, mentions, names_a_code
from insightrank.read.records.table import Dimension, Measure, Records, implies
from insightrank.read.records.timeline import CYCLES
from insightrank.stats.contrast import Floats, Series

MIN_IMPACT = 0.002  # of the rows or of a sum; no smaller subspace is searched
MAX_SUBSPACES = 400  # in one view, the largest first
MIN_PRESENT = 0.3  # of the periods, in which a subspace has records
MIN_RECORDS = 20  # in a subspace
MIN_DESIGNED = 50  # records in each of groups of one size, for that to be by design
PRIOR_RECORDS = 50  # a subspace's noise is drawn towards its panel's, as if by this many more records


class RecordPanels:
    def __init__(self, cube: Cube, scopes: Scopes, limit: int | None) -> None:
        self.cube, self.scopes, self.limit = cube, scopes, limit
        self.records, self.by_date = cube.records, _following_the_date(cube.records)
        self.overall = cube.cuboid(())

    def __call__(self, plan: Plan) -> Iterator[OverTime | Siblings]:
        views = sorted(plan.views, key=lambda view: (len(view.dimensions), view.dimensions))
        for dimensions, sharing in groupby(views, key=lambda view: view.dimensions):
            cuboid = self.cube.cuboid(dimensions)
            for view in sharing:
                allowance = None if self.records.exact else plan.views[view] / len(self.cube.measures)
                yield from self._panels(view, cuboid, allowance)

    def _panels(self, view: View, cuboid: Floats, allowance: float | None) -> Iterator[OverTime | Siblings]:
        order = [*view.fixed, *([] if view.along == TIME else [view.along])]
        cuboid = cuboid.transpose(0, *(1 + view.dimensions.index(place) for place in order), -1)
        cuboid = cuboid[(slice(None), *[slice(-1)] * len(view.fixed))]
        shape = cuboid.shape[1 : 1 + len(view.fixed)]
        cuboid = cuboid.reshape(len(cuboid), -1, *cuboid.shape[1 + len(view.fixed) :])
        totals = cuboid.reshape(*cuboid.shape[:2], -1).sum(axis=-1)
        for place in range(len(self.cube.measures)):
            if not self._is_searched(view, self.cube.measures[place]):
                continue
            impact = self._impact(view, Cube.moments(totals, place), place, shape)
            enough = Cube.moments(totals, place).filled >= (2 if self.records.exact else MIN_RECORDS)
            if view.along == TIME and view.fixed and not self.records.exact:  # and not a passing one
                enough &= (cuboid[0, :, :-1] > 0).mean(axis=1) >= MIN_PRESENT
            every_item = self.records.exact and len(view.fixed) < 2  # a summary's smallest row is still a row
            kept = np.flatnonzero(enough & (impact >= (0 if every_item else MIN_IMPACT)))
            most = None if every_item and view.along == TIME else MAX_SUBSPACES
            kept = np.sort(kept[np.argsort(-impact[kept], kind="stable")[:most]])
            if not len(kept):
                continue
            moments = Moments(*(moment[kept] for moment in Cube.moments(cuboid, place)))
            codes = np.array(np.unravel_index(kept, shape)) if shape else np.empty((0, 1), dtype=np.int64)
            build = self._over_time if view.along == TIME else self._siblings
            panel = build(view, place, moments, codes, {"impact": impact[kept], "allowance": allowance})
            if isinstance(panel, OverTime) and len(view.fixed) == 1 and self._free(view):
                panel = replace(panel, total=self._total(place))
            if isinstance(panel, OverTime) or np.isfinite(panel.whole).any() or self._are_rows(moments):
                yield panel

    def _are_rows(self, moments: Moments) -> bool:
        """Whether each sibling is one row of a summary, and no average of several."""
        return bool(moments.rows[..., : max(self.cube.periods - 1, 1)].max() <= 1)

    def _free(self, view: View) -> int:
        """How many filters narrow the view, beside those that keep kinds apart."""
        return sum(not self.cube.dimensions[place].apart for place in view.fixed)

    def _is_searched(self, view: View, measure: Measure) -> bool:
        records = self.records
        if any(self.cube.dimensions[place].name in measure.sources for place in view.dimensions):
            return False
        if view.along == TIME and records.time and len(records.time.labels) < 2:
            return False
        if view.along == TIME:  # where the table gives its own whole, ours would differ from it
            if not self.by_date.isdisjoint(view.fixed):
                return False  # they would only follow how often such days came
            is_tally = measure.column == ROW_COUNT and any(own.column >= 0 for own in self.cube.measures)
            if is_tally and any(_is_a_quantity(self.cube.dimensions[place]) for place in view.fixed):
                return False  # the count of rows at one value only says that the value moved
            return not measure.running and not (records.whole and not view.fixed)
        if any(self.cube.dimensions[view.along].name in own.sources for own in self.cube.measures):
            return False  # an outcome is explained, and divides no other measure
        if measure.column == ROW_COUNT:
            is_flag = yes_code(self.cube.dimensions[view.along].labels) is not None
            return not is_flag and not self._free(view)
        return records.exact or measure.summed  # averages of records are compared as drivers

    def _total(self, place: int) -> Floats | None:
        measure, moments = self.cube.measures[place], Cube.moments(self.overall, place)
        if not measure.summed:
            return None
        return _over_periods(Moments(*(moment[None, :-1] for moment in moments)), measure, self.records)[0]

    def _impact(self, view: View, totals: Moments, place: int, shape: tuple[int, ...]) -> Floats:
        """Each subspace's share of the measure's sum or, for an average, of the rows."""
        measure = self.cube.measures[place]
        apart = sum(self.cube.dimensions[fixed].apart for fixed in view.fixed)
        kinds = int(np.prod(shape[:apart]))
        sizes = (np.abs(totals.sum) if measure.summed else totals.rows).reshape(kinds, -1)
        whole = sizes.sum(axis=1, keepdims=True)
        if not apart:  # the labels that were pooled count too
            everything = Cube.moments(self.cube.base, place)
            whole = np.maximum(whole, abs((everything.sum if measure.summed else everything.rows).sum()))
        return (sizes / np.maximum(whole, 1e-300)).ravel()

    def _common(self, view: View, place: int, codes: np.ndarray, count: Floats) -> dict[str, Any]:
        def scope(row: int) -> Scope:
            filters = list(zip(view.fixed, codes[:, row].tolist(), strict=True))
            return self.scopes.scope(place, filters, aggregated=bool(count[row].max() > 1))

        noisy_average = not self.records.exact and not self.cube.measures[place].summed
        spread = self.cube.scales[place].spread if noisy_average else None
        return {
            "table": self.records.table,
            "scope": scope,
            "cells": None,
            "limit": self.limit,
            "spread": spread,
        }

    def _over_time(
        self, view: View, place: int, moments: Moments, codes: np.ndarray, fields: dict
    ) -> OverTime:
        time, measure = self.records.time, self.cube.measures[place]
        assert time
        moments = Moments(*(moment[:, :-1] for moment in moments))
        values = _over_periods(moments, measure, self.records)
        pace = values / time.exposure if measure.summed and not measure.level else values
        if self.records.exact:
            series = exact_series(pace)
        else:
            series = _noisy_series(moments, measure, self.cube.scales[place], time.exposure)
            if self.records.sparse_panel:
                series = series._replace(weight=np.where(np.isnan(values), 0, series.weight))
        is_yearly = self.records.exact and time.grain in ("year", "period")
        is_tally = measure.summed and not measure.level and not self.records.exact
        comparable = view.fixed and not self.cube.dimensions[view.fixed[-1]].apart
        families = np.unique(np.vstack([np.zeros(len(values)), *codes[:-1]]), axis=1, return_inverse=True)[1]
        return OverTime(
            **fields,
            **self._common(view, place, codes, moments.filled),
            values=values,
            labels=time.labels,
            periods=[when(time, period) for period in range(len(time.labels))],
            numbers_quarters=True,
            steps=time.steps.astype(float),
            ends=time.ends,
            months=MONTHS_IN.get(time.grain),
            cycle=CYCLES.get(time.grain, 0),
            per=f" a {time.grain}" if measure.summed and not measure.level and not is_yearly else "",
            pace=pace,
            series=series,
            dimension=self._groups(view.fixed[-1]).plural if view.fixed else "",
            behind=None if measure.summed else moments.weight,
            variance=moments.squares if measure.summed and not self.records.exact else None,
            tallied=f"{time.grain}s" if is_tally and time.grain != "period" else "",
            footnoted=time.footnoted,
            siblings=len(self.records.dimensions[view.fixed[-1]].labels) if view.fixed else 0,
            families=families.ravel() if comparable else np.full(len(values), -1),
        )

    def _siblings(
        self, view: View, place: int, moments: Moments, codes: np.ndarray, fields: dict
    ) -> Siblings:
        records, measure, dimension = (
            self.records,
            self.cube.measures[place],
            self.cube.dimensions[view.along],
        )
        time, periods, during, end = records.time, slice(None), "", None
        if time and (measure.level or (records.exact and (not measure.summed or time.grain == "year"))):
            latest = latest_period(time, moments.filled.sum(axis=(0, 1))[:-1])
            periods, during, end = slice(latest, latest + 1), when(time, latest).phrase, time.ends[latest]
        elif time and records.exact:
            during = f" from {time.span}"
        pooled = Moments(*(moment[..., periods].sum(axis=-1) for moment in moments))
        moments = Moments(*(moment[:, :-1] for moment in pooled))
        values = np.where(moments.rows > 0, _values(moments, measure, records.exact), np.nan)
        is_known = not records.exact or (pooled.filled == pooled.rows).all(axis=1)
        return Siblings(
            **fields,
            **self._common(view, place, codes, moments.filled),
            values=values,
            labels=dimension.labels,
            dimension=dimension.name,
            during=during,
            end=end,
            months=MONTHS_IN.get(time.grain) if time and end else None,
            variance=None if records.exact else _variance(moments),
            whole=np.where(is_known & measure.summed, pooled.sum.sum(axis=1), np.nan),
            complete=len(dimension.labels) == len(records.dimensions[view.along].labels),
            covers=lambda sibling: (self.scopes.rows([(view.along, sibling)]), -1),
            groups=self._groups(view.along),
            records=moments.filled,
        )

    def _groups(self, dimension: int) -> Groups:
        return self.scopes.phrases.groups(self.cube.dimensions[dimension].name)


def _is_a_quantity(dimension: Dimension) -> bool:
    is_named = names_a_code(dimension.name) or mentions(dimension.name, GROUPS)
    return len(dimension.labels) > 2 and not is_named and all(map(str.isdecimal, dimension.labels))


def _following_the_date(records: Records) -> set[int]:
    """The dimensions that are facts about the day, such as its weekday or its weather."""
    days, is_series = records.days, records.is_series
    dates = days and Dimension(days.name, days.labels, days.codes)
    is_dense = dates is not None and records.rows > 1.5 * len(
        dates.labels
    )  # else any label follows by chance
    return {
        place
        for place, own in enumerate(records.dimensions)
        if not own.apart
        and (is_series or mentions(own.name, CALENDAR) or (dates and is_dense and implies(dates, own)))
    }


def _values(moments: Moments, measure: Measure, exact: bool) -> Floats:
    """Sums or averages. No records make a sum of zero; blanks, and a row that a summary lacks, make none."""
    if not measure.summed:
        values = moments.sum / np.where(moments.weight > 0, moments.weight, np.nan)
    elif exact:
        values = np.where((moments.filled > 0) & (moments.filled == moments.rows), moments.sum, np.nan)
    else:
        values = np.where((moments.filled > 0) | (moments.rows == 0), moments.sum, np.nan)
    return values


def _over_periods(moments: Moments, measure: Measure, records: Records) -> Floats:
    values = _values(moments, measure, records.exact)
    if has_members(records, measure):
        return np.where(like_members(moments.filled, measure), values, np.nan)
    return values


def _noisy_series(moments: Moments, measure: Measure, scale: Scale, exposure: Floats) -> Series:
    """A sum moves with the size of its records or with their number; each is a channel, tested on its own."""
    channels = []
    if measure.column != ROW_COUNT:
        mean = moments.score / np.maximum(moments.filled, 1)
        within = np.maximum(moments.score_squares - moments.score * mean, 0).sum(axis=1, keepdims=True)
        df = np.maximum(moments.filled - 1, 0).sum(axis=1, keepdims=True)
        pooled = (within.sum() + 10 * scale.variance) / (df.sum() + 10)
        variance = (within + PRIOR_RECORDS * pooled) / (df + PRIOR_RECORDS)
        channels.append((mean, moments.filled / variance, scale.skewness / np.sqrt(variance)))
    if measure.summed and not measure.level:
        expected = moments.rows.mean(axis=1, keepdims=True) * exposure  # a Poisson count's mean and variance
        channels.append((moments.rows / np.maximum(expected, 1e-12), expected, np.ones((len(expected), 1))))
    level, weight, tilt = map(np.array, zip(*channels, strict=True))
    return Series(level, weight, tilt, exact=False)


def _variance(moments: Moments) -> Floats:
    """Of each sum. A compound Poisson sum's is Σ x², unless the groups have their sizes by design."""
    count = np.maximum(moments.filled, 1)
    by_design = (moments.rows == moments.rows[:, :1]).all(axis=1, keepdims=True) & (count > MIN_DESIGNED)
    return np.where(by_design, np.maximum(moments.squares - moments.sum**2 / count, 0), moments.squares)
