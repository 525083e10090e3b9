"""The subspaces of a table of records: their names, and the records that they cover."""

from collections.abc import Sequence

import numpy as np

from insightrank.finance.name import Name
from insightrank.insights.search.cube import Cube
from insightrank.insights.search.panel import Flags, Scope
from insightrank.read.records.column_names import mentions
from insightrank.stats.association import correlations

SAMPLE_ROWS = 30_000
ALIKE, ALIKE_WHEN_EXACT = 0.8, 0.9  # measures whose rows correlate this well tell the same stories
MIN_ROWS_A_PERIOD = 20  # with fewer, a shared trend would make any two measures alike
AVERAGES = frozenset({"avg", "average", "mean"})

Filter = tuple[int, int]  # a dimension and one of its codes


class Scopes:
    """Masks are taken over a sample of the records."""

    def __init__(self, cube: Cube) -> None:
        self.cube = cube
        rows = cube.records.rows
        random = np.random.default_rng(0)
        self.sample = np.arange(rows) if rows <= SAMPLE_ROWS else random.integers(rows, size=SAMPLE_ROWS)
        self.measure_masks = [_bits(row) for row in self._alike_measures()]
        self._masks: dict[Filter, int] = {}

    def rows(self, filters: Sequence[Filter]) -> int:
        mask = (1 << len(self.sample)) - 1
        for dimension, code in filters:
            if (dimension, code) not in self._masks:
                codes = self.cube.dimensions[dimension].codes[self.sample]
                self._masks[dimension, code] = _bits(codes == code)
            mask &= self._masks[dimension, code]
        return mask

    def scope(self, place: int, filters: Sequence[Filter], aggregated: bool) -> Scope:
        """Measure `place` under `filters`; `aggregated` says whether each figure is of several rows."""
        measure = self.cube.measures[place]
        fixed = [(self.cube.dimensions[dimension], code) for dimension, code in filters]
        named = {dimension.name: dimension.labels[code] for dimension, code in fixed}
        name = measure.name
        if aggregated and not measure.summed and not mentions(name, AVERAGES):
            name = f"average {name}"
        where = ", ".join(f"{dimension}: {label}" for dimension, label in named.items())
        kind = " ".join([*(named[dimension.name] for dimension, _ in fixed if dimension.apart), measure.name])
        subject = list(named.values())[-1] if named else measure.name
        return Scope(
            Name(name, filters=where),
            kind,
            subject,
            named,
            measure.unit,
            self.rows(filters),
            self.measure_masks[place],
        )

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


def _bits(flags: Flags) -> int:
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")
