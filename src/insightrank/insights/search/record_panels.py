"""A table of records as panels, with the noise that each figure carries."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

import numpy as np

from insightrank.insights.period_words import When
from insightrank.insights.search.cube import ROW_COUNT, Cube, Moments, Scale
from insightrank.insights.search.panel import OverTime, Scope, Siblings, exact_series
from insightrank.insights.search.plan import TIME, Plan, View
from insightrank.insights.search.scopes import Scopes
from insightrank.parse.dates import MONTHS_IN
from insightrank.read.records.table import Measure
from insightrank.stats.contrast import Floats, Series

MIN_IMPACT = 0.002  # of the rows or of a sum; no smaller subspace is searched
MAX_SUBSPACES = 400  # in one view, the largest first
MIN_RECORDS = 20  # in a subspace
MIN_GROUP = 10  # records behind an average that is compared with its siblings'
PRIOR_RECORDS = 50  # a subspace's noise is drawn towards its panel's, as if by this many more records
CYCLES = {"day": 7, "month": 12, "quarter": 4}


class RecordPanels:
    def __init__(self, cube: Cube, scopes: Scopes, limit: int | None) -> None:
        self.cube, self.scopes, self.limit = cube, scopes, limit
        self.records = cube.records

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
            impact = self._impact(view, Cube.moments(totals, place), place, shape)
            enough = Cube.moments(totals, place).filled >= (2 if self.records.exact else MIN_RECORDS)
            every_item = self.records.exact and len(view.fixed) < 2  # a summary's smallest row is still a row
            kept = np.flatnonzero(enough & (impact >= (0 if every_item else MIN_IMPACT)))
            most = None if every_item and view.along == TIME else MAX_SUBSPACES
            kept = np.sort(kept[np.argsort(-impact[kept], kind="stable")[:most]])
            if not len(kept):
                continue
            moments = Moments(*(moment[kept] for moment in Cube.moments(cuboid, place)))
            codes = np.array(np.unravel_index(kept, shape)) if shape else np.empty((0, 1), dtype=np.int64)
            build = self._over_time if view.along == TIME else self._siblings
            yield build(view, place, moments, codes, {"impact": impact[kept], "allowance": allowance})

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
        values = _values(moments, measure, self.records.exact)
        pace = values / time.exposure if measure.summed else values
        if self.records.exact:
            if not measure.summed:  # an average over other members is another figure
                values[moments.filled < 0.9 * moments.filled.max(axis=1, keepdims=True)] = np.nan
            series = exact_series(pace)
        else:
            series = _noisy_series(moments, measure, self.cube.scales[place], time.exposure)
        comparable = view.fixed and not self.cube.dimensions[view.fixed[-1]].apart
        families = np.unique(np.vstack([np.zeros(len(values)), *codes[:-1]]), axis=1, return_inverse=True)[1]
        return OverTime(
            **fields,
            **self._common(view, place, codes, moments.filled),
            values=values,
            labels=time.labels,
            periods=[When(label, "on" if time.grain == "day" else "in") for label in time.labels],
            numbers_quarters=True,
            steps=time.steps.astype(float),
            ends=time.ends,
            months=MONTHS_IN.get(time.grain),
            cycle=CYCLES.get(time.grain, 0),
            per=f" a {time.grain}" if measure.summed and not measure.level else "",
            pace=pace,
            series=series,
            dimension=self.cube.dimensions[view.fixed[-1]].name if view.fixed else "",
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
        if time and records.exact and (measure.level or not measure.summed or time.grain == "year"):
            counts = moments.filled.sum(axis=(0, 1))[:-1]
            latest = int(np.flatnonzero(counts >= 0.5 * counts.max())[-1])
            periods, during, end = slice(latest, latest + 1), time.labels[latest], time.ends[latest]
        elif time:
            during = time.span
        pooled = Moments(*(moment[..., periods].sum(axis=-1) for moment in moments))
        moments = Moments(*(moment[:, :-1] for moment in pooled))
        values = np.where(moments.rows > 0, _values(moments, measure, records.exact), np.nan)
        complete = len(dimension.labels) == len(records.dimensions[view.along].labels)
        too_few = (
            (moments.filled < MIN_GROUP) & ~np.isnan(values) & (not records.exact and not measure.summed)
        )
        provisos = [f" (among those with {MIN_GROUP} or more records)" * bool(row.any()) for row in too_few]
        if not complete and (view.fixed or not measure.summed):
            provisos = [f" (among the {len(dimension.labels):,} largest)"] * len(values)
        values[too_few] = np.nan
        return Siblings(
            **fields,
            **self._common(view, place, codes, moments.filled),
            values=values,
            labels=dimension.labels,
            dimension=dimension.name,
            during=When(during, "on" if end and time and time.grain == "day" else "in"),
            end=end,
            months=MONTHS_IN.get(time.grain) if time and end else None,
            variance=None if records.exact else _variance(moments, measure),
            whole=pooled.sum.sum(axis=1) if measure.summed else np.full(len(values), np.nan),
            complete=complete,
            covers=lambda sibling: (self.scopes.rows([(view.along, sibling)]), -1),
            provisos=provisos,
        )


def _values(moments: Moments, measure: Measure, exact: bool) -> Floats:
    """Sums or averages. No records make a sum of zero; blanks, and a row that a summary lacks, make none."""
    if not measure.summed:
        return moments.sum / np.where(moments.filled > 0, moments.filled, np.nan)
    if exact:
        return np.where((moments.filled > 0) & (moments.filled == moments.rows), moments.sum, np.nan)
    return np.where((moments.filled > 0) | (moments.rows == 0), moments.sum, np.nan)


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
    if measure.summed:
        expected = moments.rows.mean(axis=1, keepdims=True) * exposure  # a Poisson count's mean and variance
        channels.append((moments.rows / np.maximum(expected, 1e-12), expected, np.ones((len(expected), 1))))
    level, weight, tilt = map(np.array, zip(*channels, strict=True))
    return Series(level, weight, tilt, exact=False)


def _variance(moments: Moments, measure: Measure) -> Floats:
    count = np.maximum(moments.filled, 1)
    within = np.maximum(moments.squares - moments.sum**2 / count, 0)
    if measure.summed:
        by_design = (moments.rows == moments.rows[:, :1]).all(axis=1, keepdims=True) & (count > 5 * MIN_GROUP)
        return np.where(by_design, within, moments.squares)  # a compound Poisson sum's variance is Σ x²
    pooled = within.sum(axis=1, keepdims=True) / np.maximum((count - 1).sum(axis=1, keepdims=True), 1)
    return np.maximum(within / np.maximum(count - 1, 1), pooled) / count
