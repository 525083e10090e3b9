"""The subspaces of a table of records: their names, and the records that they cover."""

from collections.abc import Sequence

import numpy as np

from insightrank.insights.search.cube import Cube
from insightrank.insights.search.panel import Scope
from insightrank.read.sheets.names import RATES, mentions
from insightrank.stats.association import correlations

SAMPLE_ROWS = 30_000
ALIKE = 0.8  # measures whose records correlate this well tell the same stories
ROW_COUNT = -1  # the `column` of the measure that counts rows

Filter = tuple[int, int]  # a dimension and one of its codes


class Scopes:
    def __init__(self, cube: Cube) -> None:
        self.cube = cube
        rows = cube.records.rows
        self.sample = (
            np.arange(rows)
            if rows <= SAMPLE_ROWS
            else np.random.default_rng(0).integers(rows, size=SAMPLE_ROWS)
        )
        self.everything = (1 << len(self.sample)) - 1
        self._masks: dict[Filter, int] = {}
        scores = [
            np.where(np.isnan(m.values[self.sample]), np.nan, s[self.sample])
            for m, s in zip(cube.measures, cube.scores, strict=True)
        ]
        alike = (correlations(np.array(scores))[0] >= ALIKE) | np.eye(len(scores), dtype=bool)
        self.measure_masks = [_bits(row) for row in alike]

    def rows(self, filters: Sequence[Filter]) -> int:
        mask = self.everything
        for dimension, code in filters:
            if (dimension, code) not in self._masks:
                self._masks[dimension, code] = _bits(
                    self.cube.dimensions[dimension].codes[self.sample] == code
                )
            mask &= self._masks[dimension, code]
        return mask

    def scope(self, place: int, filters: Sequence[Filter], aggregated: bool) -> Scope:
        """Measure `place` under `filters`; `aggregated` says whether its figures are each of several rows."""
        measure, dimensions = self.cube.measures[place], self.cube.dimensions
        named = {
            dimensions[dimension].name: dimensions[dimension].labels[code] for dimension, code in filters
        }
        name = measure.name
        if aggregated and not measure.summed and not mentions(name, RATES & {"avg", "average", "mean"}):
            name = f"average {name}"
        if named:
            name += f" ({', '.join(f'{dimension}: {label}' for dimension, label in named.items())})"
        kinds = [named[dimensions[place].name] for place, _ in filters if dimensions[place].apart]
        subject = list(named.values())[-1] if named else measure.name
        return Scope(
            name, " ".join([*kinds, measure.name]), subject, named, measure.unit, self.rows(filters), self.measure_masks[place]
        )


def _bits(flags: np.ndarray) -> int:
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")
