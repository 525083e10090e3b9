"""`outstanding` candidates: a value among its siblings. A total is never a sibling of its parts."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from numpy.typing import NDArray

from insightrank.insights import figure_words, wording
from insightrank.insights.cell_columns import Cells
from insightrank.insights.types.insight_type import Candidate
from insightrank.parse.words import singular
from insightrank.stats.subspaces import Codes, subspaces

MAX_SIBLINGS = 60  # the highest of a longer column stand for it, so that cost stays linear in the cells
HEADLINE_STATISTICS = ("points", "rebounds", "assists", "steals", "blocks")
BOX_SCORE = 0

Describe = Callable[[Cells, int, int, int, bool], str]  # cells, focus, place, siblings, tied


def game_ranks(cells: Cells) -> Iterator[Candidate]:
    """Each figure of a game among the other players' (or the other team's)."""
    for candidate in _ranks(cells, np.ones(len(cells), dtype=bool), _game_sentence):
        focus = candidate.focus
        headline = cells.table[focus] == BOX_SCORE and cells.series[focus] in HEADLINE_STATISTICS
        yield candidate if headline else candidate._replace(primary=False)


def column_ranks(cells: Cells, wanted: NDArray[np.bool_]) -> Iterator[Candidate]:
    """Each `wanted` cell among the cells of its column that share its heading and unit."""
    return _ranks(cells, wanted, _column_sentence, cells.parents)


def _ranks(
    cells: Cells, wanted: NDArray[np.bool_], describe: Describe, *groups: Codes
) -> Iterator[Candidate]:
    values = cells.array("value")
    fixed = [cells.array("table"), cells.array("column"), cells.array("total", False), cells.codes("unit")]
    for column in subspaces([*fixed, *groups], cells.array("row")):
        focuses = column[wanted[column]].tolist()
        if cells.is_large and focuses:  # only the ends of the column
            focuses = sorted({end(focuses, key=cells.value.__getitem__) for end in (min, max)})
        if not focuses:
            continue
        ascending = np.sort(values[column]).tolist()
        highest = column[np.argsort(-values[column], kind="stable")[:MAX_SIBLINGS]]
        shown = sorted(highest.tolist())
        labels = [cells.label[cell] for cell in shown]
        for focus in focuses:
            value = cells.value[focus]
            below, not_above = bisect_left(ascending, value), bisect_right(ascending, value)
            place = len(column) if below == 0 and not_above < len(column) else len(column) - not_above + 1
            text = partial(describe, cells, focus, place, len(column), not_above - below > 1)
            if len(column) <= MAX_SIBLINGS or focus in shown:
                yield Candidate(focus, True, shown, labels, value, text)
            else:
                members, names = [*shown, focus], [*labels, cells.label[focus]]
                yield Candidate(focus, True, members, names, value, text)


def _column_sentence(cells: Cells, focus: int, place: int, siblings: int, tied: bool) -> str:
    told = f"{cells.name(focus)} came to {figure_words.figure(cells.value[focus], cells.unit[focus])}"
    told += cells.period[focus].phrase
    if siblings > 1 and not cells.total[focus]:  # one total may hold another
        standing = f"the {wording.standing(place, siblings, tied)} of {figure_words.count(siblings)}"
        told += f", tied for {standing}" if tied else f", {standing}"
    return wording.sentence(told)


def _game_sentence(cells: Cells, focus: int, place: int, siblings: int, tied: bool) -> str:
    value, statistic, path = cells.value[focus], cells.series[focus], cells.path[focus]
    is_player = cells.table[focus] == BOX_SCORE
    who = f"{path[-1]} ({path[0]})" if is_player else f"The {path[-1]}"
    if cells.unit[focus] == "percent":
        return f"{who} had a {statistic} of {value:g}%."
    what = f"{value:g} {_singular(statistic) if value == 1 else statistic}"
    if not value or place > 3 or place == siblings or not is_player:
        return f"{who} had {what}."
    most = "most" if place == 1 else f"{figure_words.ordinal(place)} most"
    return f"{who} had {what}, {'tied for ' if tied else ''}the {most} in the game."


def _singular(statistic: str) -> str:
    """ "field goals made" is "field goal made"."""
    return "loss" if statistic == "losses" else " ".join(map(singular, statistic.split()))
