"""Tests of a series' shape against the noise of the records behind it, or against its own scatter."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from insightrank.stats.distributions import f_tail, normal_tail, t_tail

Floats = NDArray[np.float64]

TINY = 1e-12
MAX_Z = 1e4  # a perfect fit's


class Series(NamedTuple):
    """Series along the last axis. A missing level has weight 0."""

    level: Floats
    weight: Floats  # 1 / variance of each level; for exact figures, 1
    tilt: Floats  # one record's skewness / its standard deviation, for each series
    exact: bool  # there is no noise to judge by, only the scatter about the shape

    @property
    def periods(self) -> NDArray[np.int64]:
        return (self.weight > 0).sum(axis=-1, keepdims=True)


class Test(NamedTuple):
    z: Floats  # signed, in standard errors
    p: Floats  # two-sided, for one test
    explained: Floats  # the shape's share of the series' variation
    evidence: Floats  # |z| against the records' noise alone, by which subspaces can be compared


def centred(values: Floats, weight: Floats) -> Floats:
    return values - _sum(weight * values) / np.maximum(_sum(weight), TINY)


def contrast(series: Series, shapes: Floats) -> Test:
    """How strongly each series follows each row x of `shapes`: z = Σ w (x - x̄) y / √(Σ w (x - x̄)²)."""
    weight, level = series.weight, centred(series.level, series.weight)
    total = np.maximum(_sum(weight), TINY)
    first, second, third = (weight @ (shapes**power).T for power in (1, 2, 3))
    mean = first / total
    variance = second - first * mean
    variance = np.where(variance > 1e-9 * total, variance, np.inf)
    z = (weight * level) @ shapes.T / np.sqrt(variance)
    skewness = series.tilt * (third - 3 * mean * second + 2 * mean**2 * first) / variance**1.5
    return _judged(series, z, skewness, _sum(weight * level**2) - z**2, series.periods - 2)


def detrended(series: Series, steps: Floats) -> tuple[Floats, Floats]:
    """(residuals about the weighted line, each point's leverage)."""
    weight = series.weight
    x, level = centred(steps, weight), centred(series.level, weight)
    spread = np.maximum(_sum(weight * x**2), TINY)
    leverage = weight * (1 / np.maximum(_sum(weight), TINY) + x**2 / spread)
    return level - x * _sum(weight * x * level) / spread, leverage


def peak(series: Series, steps: Floats) -> tuple[NDArray[np.int64], Test, Floats]:
    """(the point farthest from the line, its test, how many times as far as the next it is).

    Up to two neighbours on either side that lean the same way count as the same event, not as scatter.
    """
    residual, leverage = detrended(series, steps)
    scores = residual * np.sqrt(series.weight / np.maximum(1 - leverage, 1e-6))
    place = np.abs(scores).argmax(axis=-1, keepdims=True)
    z = np.take_along_axis(scores, place, -1)
    event = (np.abs(np.arange(len(steps)) - place) <= 2) & (scores * z >= 0.5 * z**2)
    rest = series._replace(weight=series.weight * ~event)
    others = detrended(rest, steps)[0] * np.sqrt(rest.weight)
    skewness = series.tilt / np.sqrt(np.maximum(np.take_along_axis(series.weight, place, -1), TINY))
    lead = np.abs(z) / np.maximum(np.abs(others).max(axis=-1, keepdims=True), TINY)
    return place, _judged(series, z, skewness, _sum(others**2), rest.periods - 2), lead


def seasons(series: Series, steps: Floats, cycle: int) -> tuple[Floats, Test]:
    """(each period's seasonal effect, the F test that all are zero), about a line."""
    member = (steps[:, None] % cycle == np.arange(cycle)).astype(float)
    weight, within = series.weight, np.maximum(series.weight @ member, TINY)

    def season_means(values: Floats) -> Floats:
        return ((weight * values) @ member / within) @ member.T

    x, level = steps - season_means(steps), series.level - season_means(series.level)
    slope = _sum(weight * x * level) / np.maximum(_sum(weight * x**2), TINY)
    left = _sum(weight * (level - slope * x) ** 2)
    gain = np.maximum(_sum(weight * detrended(series, steps)[0] ** 2) - left, 0)
    present = _sum(within > TINY)
    effects_df, df = np.maximum(present - 1, 1), series.periods - present - 1
    scatter = np.maximum(left / np.maximum(df, 1), TINY if series.exact else 1)
    p = np.where(df >= effects_df, f_tail(effects_df, np.maximum(df, 1), gain / effects_df / scatter), 1)
    test = Test(
        np.minimum(np.sqrt(gain / scatter), MAX_Z), p, gain / np.maximum(gain + left, TINY), np.sqrt(gain)
    )
    return centred(season_means(series.level - slope * steps), weight), test


def less_local_mean(series: Series, width: int) -> Series:
    """Each level less the weighted mean of the `width` around it, which takes out all slower movement."""
    places = np.arange(series.level.shape[-1])
    starts = np.clip(places - width // 2, 0, max(len(places) - width, 0))

    def window_sums(values: Floats) -> Floats:
        running = np.insert(values.cumsum(axis=-1), 0, 0, axis=-1)
        return running[..., np.minimum(starts + width, len(places))] - running[..., starts]

    local = window_sums(series.weight * series.level) / np.maximum(window_sums(series.weight), TINY)
    return series._replace(level=series.level - local)


def two_sided(z: Floats, skewness: Floats | float = 0.0) -> Floats:
    """The p of z. On its long side a skewed statistic gets a gamma tail (Wilson and Hilferty, 1931)."""
    size, lean = np.abs(z), np.maximum(skewness * np.sign(z), 1e-6)
    normal = 6 / lean * (np.cbrt(1 + lean * size / 2) - 1) + lean / 6
    return normal_tail(np.minimum(size, normal))


def _judged(series: Series, z: Floats, skewness: Floats, left: Floats, df: NDArray[np.int64]) -> Test:
    """Judge z by the scatter `left` about the shape too, where that clearly exceeds the noise."""
    explained = z**2 / np.maximum(z**2 + np.maximum(left, 0), TINY)
    evidence = np.abs(z)
    some = np.maximum(df, 1)
    scatter = np.maximum(left / some, TINY)
    if series.exact:
        t = np.where(df > 0, np.clip(z / np.sqrt(scatter), -MAX_Z, MAX_Z), 0)
        return Test(t, t_tail(some, t), explained, evidence)
    z = z / np.sqrt(np.where((df > 0) & (scatter > 1 + 3 * np.sqrt(2 / some)), scatter, 1))
    return Test(z, two_sided(z, skewness), explained, evidence)


def _sum(values: NDArray) -> Floats:
    return values.sum(axis=-1, keepdims=True)
