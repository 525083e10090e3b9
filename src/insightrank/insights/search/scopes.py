"""The subspaces of a table of records: their names, and the records that they cover."""

from collections.abc import Sequence

import numpy as np

from insightrank.finance.name import Name
from insightrank.insights.search.cube import RATE, ROW_COUNT, Cube
from insightrank.insights.search.panel import Flags, Scope, Words
from insightrank.insights.search.phrases import Phrases, plain
from insightrank.read.records.column_names import mentions
from insightrank.read.records.table import Dimension, Measure
from insightrank.stats.association import correlations

SAMPLE_ROWS = 30_000
ALIKE, ALIKE_WHEN_EXACT = 0.8, 0.9  # measures whose rows correlate this well tell the same stories
MIN_ROWS_A_PERIOD = 20  # with fewer, a shared trend would make any two measures alike
AVERAGES = frozenset({"avg", "average", "mean"})

Filter = tuple[int, int]  # a dimension and one of its codes


class Scopes:
    """Masks are taken over a sample of the records."""

    def __init__(self, cube: Cube, phrases: Phrases) -> None:
        self.cube, self.phrases = cube, phrases
        rows = cube.records.rows
        random = np.random.default_rng(0)
        self.sample = np.arange(rows) if rows <= SAMPLE_ROWS else random.integers(rows, size=SAMPLE_ROWS)
        self.measure_masks = [bits(row) for row in self._alike_measures()]
        self._masks: dict[Filter, int] = {}

    def rows(self, filters: Sequence[Filter]) -> int:
        mask = (1 << len(self.sample)) - 1
        for dimension, code in filters:
            if (dimension, code) not in self._masks:
                codes = self.cube.dimensions[dimension].codes[self.sample]
                self._masks[dimension, code] = bits(codes == code)
            mask &= self._masks[dimension, code]
        return mask

    def scope(self, place: int, filters: Sequence[Filter], aggregated: bool) -> Scope:
        """Measure `place` under `filters`; `aggregated` says whether each figure is of several rows."""
        fixed = [(self.cube.dimensions[dimension], code) for dimension, code in filters]
        masks = self.rows(filters), self.measure_masks[place]
        return named_scope(self.phrases, self.cube.measures[place], fixed, aggregated, *masks)

    def _alike_measures(self) -> Flags:
        cube = self.cube
        same = np.eye(len(cube.measures), dtype=bool)
        if cube.records.rows < MIN_ROWS_A_PERIOD * (cube.periods if cube.records.exact else 1):
            return same
        scores = [
            np.where(np.isnan(measure.values[self.sample]), np.nan, score[self.sample])
            for measure, score in zip(cube.measures, cube.scores, strict=True)
        ]
        return same | (
            correlations(np.array(scores))[0] >= (ALIKE_WHEN_EXACT if cube.records.exact else ALIKE)
        )


def named_scope(
    phrases: Phrases,
    measure: Measure,
    fixed: Sequence[tuple[Dimension, int]],
    aggregated: bool,
    rows: int = 0,
    measures: int = 0,
) -> Scope:
    """`measure` where each of `fixed` has its code, in words: "average price of Tents in the West"."""
    named = {dimension.name: dimension.labels[code] for dimension, code in fixed}
    where, what, verb = phrases.where(named), plain(measure.name), "came to"
    name = what + where
    if measure.column == ROW_COUNT:
        what, verb, name = phrases.noun, "", f"the number of {phrases.noun}{where}"
    elif measure.column == RATE:
        what = f"the {measure.name}"
        name = what + where
    elif aggregated and measure.weights:
        where += f" (weighted by {plain(measure.weights.name)})"
        name, verb = f"{'' if mentions(what, AVERAGES) else 'average '}{what}{where}", "averaged"
    elif aggregated and not measure.summed:
        name, verb = (
            f"{'' if mentions(what, AVERAGES) else 'average '}{what}{phrases.across}{where}",
            "averaged",
        )
    kind = " ".join([*(named[dimension.name] for dimension, _ in fixed if dimension.apart), measure.name])
    subject = list(named.values())[-1] if named else measure.name
    words = Words(what, where, verb, (measure.name,), measure.summed)
    return Scope(Name(name), kind, subject, named, measure.unit, rows, measures, words)


def bits(flags: Flags) -> int:
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")
