"""The name of a filing's cell: from its own labels, then from the rows around it, then from its tag."""

from collections import defaultdict
from typing import TYPE_CHECKING

from insightrank.finance.name import Name
from insightrank.insights.names import open_headings, row_name, with_tag
from insightrank.insights.subjects import Line, Subjects

if TYPE_CHECKING:
    from insightrank.insights.cell_columns import Cells


class FilingNames:
    """It is given the cells at each call and does not keep them, so that they are in no reference cycle."""

    def __init__(self, cells: Cells) -> None:
        self._rows, self._columns = (_sharing(cells.table, cells.column(own)) for own in ("row", "column"))
        self._is_total: list[bool] = cells.array("total_row", False).tolist()
        self._subjects: dict[int, Subjects] = {}  # by the first cell of a column

    def of(self, cells: Cells, cell: int) -> Name:
        path = open_headings(cells.path[cell], cells.unit[cell])
        name = row_name(path, cells.part(cell), cells.titles[cells.table[cell]])
        if not name.is_cash_adjustment and not name.is_cash_effect:
            name = self._around(cells, cell).completed(cell, name, cells.name)
        name = with_tag(name, cells.concept[cell], self._owner(cells, cell), cells.document.company)
        return name._replace(is_negated=True) if cells.negated[cell] and not name.is_cash_effect else name

    def _around(self, cells: Cells, cell: int) -> Subjects:
        column = self._columns[cell]
        if column[0] not in self._subjects:
            lines = [
                Line(own, cells.label[own], cells.value[own], cells.unit[own], self._is_total[own])
                for own in column
            ]
            self._subjects[column[0]] = Subjects(lines, bool(cells.titles[cells.table[cell]].statement))
        return self._subjects[column[0]]

    def _owner(self, cells: Cells, cell: int) -> str:
        """The tag's, unless each column has its own: a tag may keep a name that the segment once had."""
        if not (cells.owner[cell] and cells.part(cell)):
            return cells.owner[cell]
        owners = {cells.series[own]: cells.owner[own] for own in self._rows[cell] if cells.owner[own]}
        return "" if len(set(owners.values())) == len(owners) > 1 else cells.owner[cell]


def _sharing(tables: list[int], places: list[int]) -> list[list[int]]:
    """For each cell, all those of its table that have its place: its row, or its column."""
    groups = defaultdict[tuple[int, int], list[int]](list)
    mates = [groups[key] for key in zip(tables, places, strict=True)]
    for cell, own in enumerate(mates):
        own.append(cell)
    return mates
