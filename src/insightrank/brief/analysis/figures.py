"""A table's figures for two periods, and the items that are worked out from such figures."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from insightrank.brief.items import Figures, Insight, Item
from insightrank.brief.stories import Change
from insightrank.finance.analysed_lines import Line
from insightrank.insights import figure_words
from insightrank.insights.cell_columns import Cells
from insightrank.insights.period_words import When


class Pair(NamedTuple):
    """A row's figures for the earlier and the later period. One that is left blank is 0."""

    old: float
    new: float
    cells: tuple[int, ...]

    @classmethod
    def of(cls, change: Change) -> Pair:
        return cls(change.old, change.new, tuple(change.insight.members[-2:]))

    @property
    def cell(self) -> int:
        return self.cells[-1]

    @property
    def move(self) -> float:
        return self.new - self.old


def pairs_beside(cells: Cells, change: Change) -> list[Pair]:
    """Each row of the table of `change` that has a figure of its unit, series and periods, in order."""
    table, row, months = cells.array("table"), cells.array("row"), cells.array("period_months", 0)
    compared, focus = change.insight.members[-2:], change.focus
    if len(compared) < 2 or row[compared[0]] != row[focus]:
        return []
    usable = (table == table[focus]) & (months == months[focus]) & ~cells.array("derived", False)
    found: dict[int, dict[int, int]] = defaultdict(dict)
    for cell in np.flatnonzero(usable & np.isfinite(cells.array("value"))).tolist():
        for side, like in enumerate(compared):
            if all(own[cell] == own[like] for own in (cells.day, cells.series, cells.unit, cells.basis)):
                found[row[cell]].setdefault(side, cell)
    return [
        Pair(
            cells.value[own[0]] if 0 in own else 0,
            cells.value[own[1]] if 1 in own else 0,
            tuple(own[side] for side in sorted(own)),
        )
        for own in found.values()
    ]


def fitting(line: Line, cells: Cells, pairs: Sequence[Pair]) -> list[Pair]:
    return [own for own in pairs if line.fits(cells.concept[own.cell], cells.label[own.cell])]


def periods(cells: Cells, change: Change) -> tuple[When, When]:
    return cells.period[change.insight.members[-2]], cells.period[change.focus]


def amount(size: float, unit: str) -> str:
    return figure_words.figure(abs(size), unit)


def listed(parts: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(parts[:-1]), parts[-1]]))


def worked_item(
    cells: Cells, kind: str, subject: str, description: str, used: Sequence[Pair], figures: Figures
) -> Item:
    """An item about the first of the `used` rows, whose values are those of all their cells."""
    members, focus = list(dict.fromkeys(cell for own in used for cell in own.cells)), used[0].cell
    (cell,) = cells.arrow.slice(focus, 1).to_pylist()
    name = "-".join([kind, *subject.split(), *(str(cell[own]) for own in ("table", "row", "column"))])
    insight = Insight(
        cell["table"], name, kind, False, subject, [], cell["period_end"], cell["period_months"],
        [cells.value[own] for own in members],
        [f"{cells.name(own)}, {cells.period[own].noun}".rstrip(", ") for own in members],
        members, focus, figures.values[-1],
        interest=None, description=description, probability=None, significance=0.0, mention=None,
    )  # fmt: skip
    return Item(insight, 0.0, description, None, figures=figures, worked_out=True)
