"""What the order sees of each cell: its place, its standing among its neighbours, and its headers' words.

The shipped trees follow the order of these features: after a change, refit them with experiments.cell_order.
"""

import re

import numpy as np

from insightrank.insights.cell_columns import Cells
from insightrank.parse.words import FILLER, stems
from insightrank.stats.groups import Floats, Groups, divide

# Headers of what writers seldom quote (a figure's precision, a sample's size, a remainder), and often do.
CUES = [
    re.compile(cue, re.IGNORECASE)
    for cue in (
        r"confidence|\bc\.?i\b|limit|lower|upper|error|\bs\.?e\b|p.value|variation|deviation|^from$|\bto$",
        r"\bnumber\b|sample|\bn\b|\bcount\b|thousand|000",
        r"\bother|unknown|not stated|missing|\bref|\bno\b|\bnon\b|\bnot\b",
        r"total|\ball\b|\bboth\b|overall",
        r"percent|%|\brate\b|share|proportion",
        r"change|differ|growth|\bgap\b|ratio",
        r"women|female|girl",
    )
]
FLAGGED = re.compile(r"[*†‡a-zA-Z]")  # a figure marked as significant, or as unreliable


def cell_features(cells: Cells) -> Floats:
    """[cell, feature]."""
    table, row, column = (cells.array(name) for name in ("table", "row", "column"))
    value, unit = np.nan_to_num(cells.array("value")), cells.codes("unit")
    total_row, total_column = cells.array("total_row", False), cells.array("total_column", False)
    headings: dict[tuple[str, ...], int] = {}
    heading = np.array([headings.setdefault(path[:-1], len(headings)) for path in cells.path])
    tables, rows, columns = Groups(table), Groups(table, row), Groups(table, column)
    siblings = Groups(table, column, heading, unit, total_row)
    across = Groups(table, row, unit, total_column, cells.array("derived", False))
    is_percent = np.array(cells.unit) == "percent"

    is_flagged = np.array([FLAGGED.search(text) is not None for text in cells.text("text")])
    whole = divide(columns.sum(value * total_row), columns.sum(total_row))
    spread = divide(across.max(value) - across.min(value), across.max(np.abs(value)))
    features = [
        *_place(row, columns),
        *_place(column, rows),
        *_place(row, siblings),
        *_place(heading, tables),
        *_place(cells.days, rows),
        *_standing(value, siblings),
        *_standing(value, Groups(table, column, unit, total_row)),
        *_standing(value, across),
        *_standing(value, Groups(table, unit, total_row | total_column)),
        *_standing(spread, siblings),
        *_standing(across.max(value) - across.min(value), columns),
        spread,
        divide(value - whole, np.abs(whole)),
        is_flagged,
        rows.mean(is_flagged),
        cells.array("bold", False),
        rows.mean(siblings.rank(value) == 0),
        total_row,
        total_column,
        tables.mean(total_row),
        tables.mean(total_column),
        cells.array("derived", False),
        cells.array("indent", 0),
        is_percent,
        tables.mean(is_percent),
        np.arcsinh(value),
        np.abs(value) % 100 == 0,
        value % 1 != 0,
        Groups(table, value).size,
        np.full(len(value), cells.document.kind == "spreadsheet"),
        *_words(cells, tables),
    ]
    return np.array(features, dtype=float).T


def _place(places: np.ndarray, lines: Groups) -> list[Floats]:
    """How many of its line come before it and after it, and how far along it is."""
    before, after = lines.rank(-places.astype(float)), lines.rank(places.astype(float))
    return [before, after, divide(before, before + after)]


def _standing(values: Floats, lines: Groups) -> list[Floats]:
    """How many of its line are larger and smaller, its share of the largest, and its standard score."""
    off = values - lines.mean(values)
    sizes = lines.share(np.abs(values))
    return [lines.rank(values), lines.rank(-values), sizes, divide(off, np.sqrt(lines.mean(off**2)))]


def _words(cells: Cells, tables: Groups) -> list[Floats]:
    """For its label, its headings and its column: the cues in them, and how much of them the title has."""
    titles = [stems(title or "", FILLER) for title in cells.document.tables["title"].to_pylist()]
    features: list[Floats] = []
    for texts in (cells.label, [" ".join(path[:-1]) for path in cells.path], cells.text("column_label")):
        keys = list(zip(cells.table, texts, strict=True))
        known = {}
        for table, text in set(keys):
            own = stems(text, FILLER)
            in_title = len(own & titles[table]) / max(len(own), 1)
            known[table, text] = [in_title, len(own), *(bool(cue.search(text)) for cue in CUES)]
        found = np.array([known[key] for key in keys], dtype=float).T
        features += [*found, found[0] - tables.mean(found[0])]
    return features
