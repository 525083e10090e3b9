"""A candidate with its test result, before duplicates are merged."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from insightrank.insights.search.panel import Panel, Scope, Siblings
from insightrank.stats.contrast import Floats


class Footprint(NamedTuple):
    """Where in the table a pattern lies, which is what tells whether two insights are one story."""

    rows: int
    measures: int
    shape: Floats | None  # over the periods, signed; None for a difference between siblings
    drift: int  # 1 or -1 for a lasting rise or fall, and for a sibling above or below the rest; else 0
    z: float
    effect: float


@dataclass(frozen=True)
class Finding:
    type: str
    panel: Panel
    row: int  # the subspace, in `panel`
    focus: int  # the period or sibling that it is about
    scope: Scope
    point: float
    significance: float
    description: str
    footprints: tuple[Footprint, ...]  # its own, then those of what else its sentence tells
    share: float | None = None  # of the table, where not its subspace's
    story: tuple = ()  # of findings with the same story, one is told; () leaves that to the footprints
    stated: tuple[int, ...] = ()  # of a plain fact in time: the periods whose figures its sentence gives

    @property
    def subject(self) -> str:
        return self.panel.labels[self.focus] if isinstance(self.panel, Siblings) else self.scope.subject

    @property
    def impact(self) -> float:
        """The cube root of its share of the table, so that a strong pattern in a small part can compete."""
        return float(np.cbrt(self.panel.impact[self.row] if self.share is None else self.share))


def footprint(scope: Scope, shape: Floats, drift: float, z: float, effect: float) -> tuple[Footprint]:
    """The footprint of a pattern in time."""
    shape = shape - shape.mean()
    unit = shape / max(float(np.linalg.norm(shape)), 1e-12)
    return (Footprint(scope.rows, scope.measures, unit, int(np.sign(drift)), abs(z), effect),)


def pair_story(*columns: str) -> tuple:
    """The story of how two columns go together, whichever way it is told."""
    return ("pair", frozenset(columns))


def sibling_story(panel: Siblings, scope: Scope) -> tuple:
    """A table's printed cells have none. A measure that is kept apart has one for each of its kinds."""
    return pair_story(scope.measure, panel.dimension) if panel.dimension else ()


def sibling_footprint(
    panel: Siblings, scope: Scope, sibling: int, z: float, effect: float
) -> tuple[Footprint]:
    rows, measures = panel.covers(sibling)
    return (
        Footprint(scope.rows & rows, scope.measures & measures, None, 1 if z >= 0 else -1, abs(z), effect),
    )
