"""How large the filer is, which no part of it can much exceed."""

from collections.abc import Sequence

import numpy as np

from insightrank.read.layout.context import Table
from insightrank.read.layout.figures import Figures, Flags, Floats


def in_statements(figures: Figures, tables: Sequence[Table]) -> Flags:
    return np.array([table.meaning.is_primary for table in tables])[figures.table]


def company_size(figures: Figures, tables: Sequence[Table]) -> float:
    """The largest amount in its statements, or else in the tables that state a scale; or infinity."""
    amounts = figures.has_sign & (figures.decimals < 3)
    for among in (in_statements(figures, tables), figures.is_stated):
        if (largest := np.abs(figures.value[amounts & among]).max(initial=0)) > 0:
            return float(largest)
    return np.inf


def usual_scales(figures: Figures, tables: Sequence[Table]) -> Floats:
    """For each figure, the scale of its own table, else of its section's, else of the statements; else 1."""
    own = [table.scale.amounts for table in tables]
    by_section: dict[str | None, list[float]] = {None: []}
    for table, scale in zip(tables, own, strict=True):
        if scale:
            by_section.setdefault(table.context.section, []).append(scale)
        if table.meaning.is_primary:
            by_section[None].append(scale or 1)
    common = {name: max(scales, key=scales.count, default=1.0) for name, scales in by_section.items()}
    usual = [
        scale or common.get(table.context.section, common[None])
        for table, scale in zip(tables, own, strict=True)
    ]
    return np.where(figures.noted_amounts > 1, figures.noted_amounts, np.array(usual)[figures.table])
