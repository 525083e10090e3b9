"""Records aggregated once, to count, sum and sum of squares, and shared by every subspace."""

import math
from copy import copy
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from insightrank.read.records.table import Dimension, Measure, Records, Timeline
from insightrank.stats.contrast import Floats

MAX_LABELS = 200  # of a dimension of records; the rest are pooled, and count only towards totals
MAX_EXACT_LABELS = 5_000
BASE_NUMBERS = 4_000_000
SAMPLE_ROWS = 50_000
ROW_COUNT, RATE = -1, -2  # the `column` of the measure that counts rows, and of an outcome's rate
MOMENTS = 6  # for each measure


class Moments(NamedTuple):
    """Sums over the records of each cell. A score is a value on a scale where no single record dominates."""

    rows: Floats
    filled: Floats  # the rows that have a value
    weight: Floats  # of those rows: their number, unless the measure is a weighted average
    sum: Floats
    squares: Floats
    score: Floats
    score_squares: Floats


class Cube:
    """A cuboid is an array [statistic, *dimensions, period], with a last slot on each axis for "none"."""

    def __init__(self, records: Records, measures: list[Measure]) -> None:
        self.records, self.measures = records, measures
        most = MAX_EXACT_LABELS if records.exact else MAX_LABELS
        self.dimensions = [_largest(dimension, measures, most) for dimension in records.dimensions]
        self.periods = len(records.time.labels) + 1 if records.time else 1
        self.statistics = 1 + MOMENTS * len(measures)
        self.scales = [_scale(measure) for measure in measures]
        self.scores = [scale.of(measure.values) for scale, measure in zip(self.scales, measures, strict=True)]
        self._aggregate_core()

    def _aggregate_core(self) -> None:
        """The smallest dimensions share one cuboid, from which their combinations are summed."""
        core: list[int] = []
        for place in sorted(
            range(len(self.dimensions)), key=lambda place: len(self.dimensions[place].labels)
        ):
            if self.size((*core, place)) <= min(
                BASE_NUMBERS, max(self.records.rows, 20_000) * self.statistics
            ):
                core.append(place)
        self.core = tuple(sorted(core))
        self.base = self._aggregate(self.core)

    def along(self, time: Timeline) -> Cube:
        """The same records along another timeline."""
        cube = copy(self)
        cube.records, cube.periods = replace(self.records, time=time), len(time.labels) + 1
        cube._aggregate_core()
        return cube

    def size(self, dimensions: tuple[int, ...]) -> int:
        slots = math.prod(len(self.dimensions[place].labels) + 1 for place in dimensions)
        return self.statistics * slots * self.periods

    def cost(self, dimensions: tuple[int, ...]) -> int:
        """Roughly how many numbers making the cuboid touches."""
        shared = set(dimensions) <= set(self.core)
        return self.base.size if shared else self.records.rows * self.statistics + self.size(dimensions)

    def cuboid(self, dimensions: tuple[int, ...]) -> Floats:
        """`dimensions` are in ascending order."""
        if not set(dimensions) <= set(self.core):
            return self._aggregate(dimensions)
        return self.base.sum(
            axis=tuple(1 + axis for axis, place in enumerate(self.core) if place not in dimensions)
        )

    @staticmethod
    def moments(cuboid: Floats, measure: int) -> Moments:
        return Moments(cuboid[0], *cuboid[1 + MOMENTS * measure : 1 + MOMENTS * (measure + 1)])

    def _aggregate(self, dimensions: tuple[int, ...]) -> Floats:
        axes = [
            (self.dimensions[place].codes, len(self.dimensions[place].labels) + 1) for place in dimensions
        ]
        time = self.records.time
        cell = np.zeros(self.records.rows, dtype=np.int64)
        for codes, slots in [*axes, *([(time.codes, self.periods)] if time else [])]:
            cell *= slots
            cell += np.where(codes < 0, slots - 1, codes)
        shape = (*(slots for _, slots in axes), self.periods)
        cells = math.prod(shape)
        sums: list[np.ndarray] = [np.bincount(cell, minlength=cells)]
        for measure, score in zip(self.measures, self.scores, strict=True):
            values, blank = measure.values, np.isnan(measure.values)
            if blank.any():
                sums.append(np.bincount(cell, ~blank, cells))
                values = np.where(blank, 0, values)
            else:
                sums.append(sums[0])
            weight = np.where(blank, 0, measure.weights.values) if measure.weights else None
            sums.append(sums[-1] if weight is None else np.bincount(cell, weight, cells))
            summed = values if weight is None else values * weight
            sums += [np.bincount(cell, own, cells) for own in (summed, values**2, score, score**2)]
        return np.array(sums, dtype=np.float64).reshape(-1, *shape)


class Scale(NamedTuple):
    """score = asinh(value / unit) - centre: a logarithm for amounts that also takes zeros and negatives."""

    unit: float
    centre: float
    variance: float
    skewness: float
    spread: float  # of the values themselves

    def of(self, values: Floats) -> Floats:
        scores = np.arcsinh(values / self.unit) - self.centre
        scores[np.isnan(scores)] = 0
        return scores


def _scale(measure: Measure) -> Scale:
    sample = measure.values[:: max(1, len(measure.values) // SAMPLE_ROWS)]
    sample = sample[~np.isnan(sample)]
    sizes = np.abs(sample[sample != 0])
    if not len(sizes):
        return Scale(1, 0, 1, 0, 0)
    unit = float(np.quantile(sizes, 0.1) / 4 if (sample > 0).all() else np.median(sizes))
    scores = np.arcsinh(sample / max(unit, 1e-100))
    deviations = scores - scores.mean()
    variance = max(float((deviations**2).mean()), 1e-18)
    return Scale(
        max(unit, 1e-100),
        float(scores.mean()),
        variance,
        float((deviations**3).mean()) / variance**1.5,
        float(sample.std()),
    )


def _largest(dimension: Dimension, measures: list[Measure], most: int) -> Dimension:
    """The dimension with only the labels of most impact: by their share of the rows, or of any sum."""
    count = len(dimension.labels)
    if count <= most:
        return dimension
    slots = dimension.codes + 1
    weights = [None, *(np.abs(np.nan_to_num(measure.values)) for measure in measures if measure.summed)]
    totals = np.array([np.bincount(slots, weight, count + 1)[1:] for weight in weights], dtype=float)
    shares = (totals / np.maximum(totals.sum(axis=1, keepdims=True), 1e-300)).max(axis=0)
    shares[totals.argmax(axis=1)] = 1
    kept = np.sort(np.argsort(-shares, kind="stable")[:most])
    codes = np.full(count + 1, -1, np.int32)
    codes[kept] = np.arange(most)
    return replace(dimension, labels=[dimension.labels[code] for code in kept], codes=codes[dimension.codes])
