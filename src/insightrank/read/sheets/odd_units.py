"""Figures whose unit is not their neighbours': "2 GB" among "500 MB", "120 DR" among "200 CR"."""

from collections import Counter, defaultdict

from insightrank.document import Grid
from insightrank.parse.numbers import parse_number

NOT_READ = "?"


def blank_odd_units(grid: Grid, along_rows: bool) -> list[str]:
    """Blank the figures that cannot be compared with the rest of their row (or column). Returns notes."""
    units = {
        (row, place): number.unit
        for row in range(grid.header_rows or 0, len(grid.rows))
        for place, box in enumerate(grid.rows[row])
        if box.column and box.text[-1].isalpha()
        if (number := parse_number(box.text, in_column=True)) and number.unit and not number.money
    }
    lines = {(row, place): row if along_rows else grid.rows[row][place].column for row, place in units}
    overall, by_line = Counter(units.values()), defaultdict[int, Counter[str]](Counter)
    for cell, unit in units.items():
        by_line[lines[cell]][unit] += 1
    odd = []
    for (row, place), unit in units.items():
        own = by_line[lines[row, place]]
        usual = max(own, key=lambda other: (own[other], overall[other]))
        if unit != usual and len(own) == 2:  # with more, the column lists codes or different measures
            odd.append((grid.rows[row][place].text, usual))
            grid.rows[row][place] = grid.rows[row][place]._replace(text=NOT_READ)
    return [
        f"figures such as {text!r} are not in {usual} like the rest, and count as blank: {len(odd):,}"
        for text, usual in odd[:1]
    ]
