"""Panels: subspaces that run along the same periods or siblings, tested together as one matrix."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from insightrank.finance.name import Name
from insightrank.insights import figure_words
from insightrank.insights.period_words import When
from insightrank.insights.search.phrases import NAMED, Groups
from insightrank.stats.contrast import Floats, Series, seasons
from insightrank.stats.subspaces import Codes

Flags = NDArray[np.bool_]

ALPHA = 0.05  # the chance, at most, that a table of pure noise yields any insight
PANEL_LIMIT = 50  # insights of one type from one panel
MIN_EFFECT = 0.03  # among many records a smaller difference is significant, and no news
HALF_EFFECT = 0.2
TEMPER = 0.8  # how much of an exact figure's significance its p can take
CLEAR_P = 0.001  # of a shape in exact figures, however much they scatter


class Words(NamedTuple):
    what: str = ""  # "sales"; for a count of rows, what they are: "orders"
    where: str = ""  # " in the West"
    verb: str = ""  # "came to", "averaged"; "" for a count of rows
    columns: tuple[str, ...] = ()  # the measure's name, or the two of a correlation
    adds: bool = False  # it is a sum or a count, which moves with the table's other sums


NO_WORDS = Words()


class Scope(NamedTuple):
    """A subspace. The masks have one bit for each record (or row), and for each measure, that it covers."""

    name: Name  # the measure and its filters
    measure: str
    subject: str
    filters: dict[str, str]
    unit: str | None
    rows: int
    measures: int
    words: Words = NO_WORDS  # of records: `name` in the parts that a sentence is made from

    def figure(self, value: float) -> str:
        return figure_words.figure(float(value), self.unit)

    def figures(self, new: float, old: float) -> tuple[str, str]:
        return figure_words.figures(float(new), float(old), self.unit)


@dataclass(frozen=True)
class Panel:
    table: int
    values: Floats  # [subspace, period or sibling], as a sentence states them; NaN where there is none
    labels: list[str]
    impact: Floats  # each subspace's share of the table
    scope: Callable[[int], Scope]
    allowance: float | None  # this panel's part of ALPHA for each type; None when the figures are exact
    cells: Codes | None  # each value's place in the document's cells; None when it was aggregated
    limit: int | None  # the most insights of one type to take
    spread: float | None  # the standard deviation of the records, when the values are their averages

    @property
    def exact(self) -> bool:
        return self.allowance is None

    def effect(self, a: Floats, b: Floats) -> Floats:
        """The size of a difference, from 0 to 1. Averages are also held against their records' spread."""
        if not self.spread:
            return relative(a, b)
        standardised = np.minimum(np.abs(a - b) / (2 * self.spread), 1)
        return np.sqrt(np.minimum(relative(a, b), 2 * standardised) * standardised)

    def passing(self, p: Floats, tests: int, effect: Floats, fits: Flags) -> list[tuple[int, float]]:
        """(subspace, significance) of those that fit the type and, in records, are beyond noise.

        `p` is corrected for `tests` tests of each subspace (Bonferroni). For exact figures it only tempers
        the significance. Significance is (1 - p) times a measure of the effect, since p alone says nothing
        among a million records.
        """
        if self.allowance is None:
            significance = exact_significance(p, effect)
        else:
            corrected = p * tests * len(p) * ALPHA / self.allowance
            significance = (1 - corrected) * weight_of(effect)
            fits = fits & (corrected <= ALPHA) & (effect >= MIN_EFFECT)
        rows = np.flatnonzero(fits & np.isfinite(significance))
        rows = rows[np.argsort(-(significance * np.cbrt(self.impact))[rows], kind="stable")[: self.limit]]
        return list(zip(rows.tolist(), significance[rows].tolist(), strict=True))


@dataclass(frozen=True)
class OverTime(Panel):
    periods: list[When]
    numbers_quarters: bool  # its labels are the calendar's Q1 to Q4
    steps: Floats  # each period's number
    ends: list[date | None]
    months: int | None
    cycle: int  # periods in a year (or days in a week); 0 when there is no such cycle
    per: str  # " a month", for the average of sums
    pace: Floats  # `values`, with sums put on periods of equal length
    series: Series  # [channel, subspace, period]: what is tested
    dimension: str  # what its siblings are, "regions"; "" in a printed table
    families: Codes  # subspaces with the same code are siblings; -1 for none
    behind: Floats | None = None  # the records, or their weight, behind each average
    variance: Floats | None = None  # of each sum of records
    total: Floats | None = None  # by period, where the subspaces are all parts of one sum
    footnoted: frozenset[int] = frozenset()
    siblings: int = 0  # in each family, where some may be too small to be here
    tallied: str = ""  # "days", where the values are sums of records and a day without any is absent

    def proviso(self, chosen: Flags | None = None) -> str:
        """What a sentence adds if its averages skip a period, from the first to the last of the `chosen`."""
        steps = self.steps if chosen is None else self.steps[chosen]
        skips = self.tallied and np.ptp(steps) >= len(steps)
        return f", counting only {self.tallied} with records" if skips else ""

    def mean(self, chosen: Flags) -> Floats:
        """Each subspace's figure over its `chosen` periods. Averages are pooled, as over their records."""
        if self.behind is None:
            return mean_where(self.values, chosen)
        behind = np.where(np.isnan(self.values), np.nan, self.behind)
        return mean_where(self.values * behind, chosen) / np.maximum(mean_where(behind, chosen), 1e-300)

    @cached_property
    def adjusted(self) -> Series:
        """`series`, less the seasonal pattern where there clearly is one."""
        if not self.cycle or len(self.steps) < 2 * self.cycle:
            return self.series
        effects, test = seasons(self.series, self.steps, self.cycle)
        return self.series._replace(level=self.series.level - effects * (test.p < CLEAR_P))


@dataclass(frozen=True)
class Stated(Panel):
    """Figures that go with a sentence, and the period that it is about."""

    end: date | None
    months: int | None

    @staticmethod
    def of(
        table: int,
        scope: Scope,
        labels: Sequence[str],
        values: Floats | Sequence[float],
        end: date | None = None,
        months: int | None = None,
        allowance: float | None = None,
    ) -> Stated:
        """The one subspace of a sentence that was worked out from records, with no test left to make."""
        return Stated(
            table=table,
            values=np.array([values], dtype=float),
            labels=list(labels),
            impact=np.ones(1),
            scope=lambda _: scope,
            allowance=allowance,
            cells=None,
            limit=None,
            spread=None,
            end=end,
            months=months,
        )


@dataclass(frozen=True)
class Siblings(Stated):
    dimension: str  # what the siblings are values of; "" in a printed table
    during: str  # " in 2023", " from January 2021 to May 2023", or ""
    variance: Floats | None  # of each value; None when exact
    whole: Floats  # what each subspace's siblings add up to; NaN where they do not add
    complete: bool  # whether all the siblings are here, or only the largest
    covers: Callable[[int], tuple[int, int]]  # a sibling's masks of rows and of measures
    groups: Groups = NAMED  # how a sentence names them
    records: Floats | None = None  # behind each value


def exact_significance(p: Floats, effect: Floats) -> Floats:
    return (1 - TEMPER * np.minimum(p, 1)) * weight_of(effect)


def weight_of(effect: Floats | float) -> Floats:
    return np.maximum((1 + HALF_EFFECT) * effect / (effect + HALF_EFFECT), 0.01)


def relative(a: Floats, b: Floats) -> Floats:
    """|a - b| as a share of the larger, at most 1: an effect size that survives zeros and signs."""
    return np.minimum(np.abs(a - b) / np.maximum(np.maximum(np.abs(a), np.abs(b)), 1e-300), 1)


def mean_where(values: Floats, chosen: Flags | np.bool_ = np.True_) -> Floats:
    """Each row's mean over its `chosen` values that are present; NaN when there are none."""
    chosen = chosen & ~np.isnan(values)
    return np.where(chosen, values, 0).sum(axis=-1) / np.where(
        chosen.any(axis=-1), chosen.sum(axis=-1), np.nan
    )


def strongest(p: Floats, z: Floats) -> tuple[Codes, Codes, Codes]:
    """An index into [channel, subspace, shape] arrays of each subspace's best channel and shape."""
    order = np.log(np.maximum(p, 1e-100)) - 1e-6 * np.abs(z)
    channel, shape = np.divmod(order.swapaxes(0, 1).reshape(p.shape[1], -1).argmin(axis=1), p.shape[2])
    return channel, np.arange(p.shape[1]), shape


def exact_series(values: Floats) -> Series:
    """Exact figures to test: their logarithms where all are positive, so that steady growth is a line."""
    present = ~np.isnan(values)
    positive = ~(values <= 0).any(axis=-1, keepdims=True)
    size = np.maximum(np.abs(np.nan_to_num(values)).max(axis=-1, keepdims=True), 1e-300)
    level = np.where(positive, np.log(np.where(values > 0, values, 1)), np.nan_to_num(values) / size)
    return Series(level[None], present[None].astype(float), np.zeros((1, len(values), 1)), exact=True)
