"""How much of a change was volume and how much was price, where the filing prints that."""

import re
from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from insightrank.brief.analysis.figures import Pair, listed, worked_item
from insightrank.brief.items import Figures, Item
from insightrank.insights import figure_words, wording
from insightrank.insights.cell_columns import Cells
from insightrank.parse.labels import lowered, tidy
from insightrank.parse.totals import is_total

_OF = (
    r"(?:(?:change|increase|decrease|impact|effect|contributions?)\S* (?:\S+ )?(?:in|of|from|due to) )?"
    r"(?:net |sales |organic |selling |local )*"
)
_MORE = r"(?: ?(?:/|and|&) ?[\w ]{1,20}| growth| realization| changes?| impact)?"
VOLUME = re.compile(rf"{_OF}volumes?{_MORE}", re.IGNORECASE)
PRICE = re.compile(rf"{_OF}(?:price|prices|pricing){_MORE}", re.IGNORECASE)


def volume_and_price(cells: Cells) -> Iterator[Item]:
    """Of the first table that has both. The sentence quotes the table's own words for what they are of."""
    headers = [path[-1] for path in cells.column_paths]
    for names, across in ((cells.label, "column"), (headers, "row")):
        kinds = {own: _kind(own) for own in set(names)}
        found: dict[tuple[int, int], dict[str, int]] = defaultdict(dict)
        place = cells.array(across)
        for cell in np.flatnonzero([bool(kinds[own]) for own in names]).tolist():
            found[cells.table[cell], place[cell]].setdefault(kinds[names[cell]], cell)
        both = [own for own in found.values() if len(own) == 2 and _is_usable(cells, *own.values())]
        if both := [own for own in both if cells.table[own["price"]] == cells.table[both[0]["price"]]]:
            others = cells.label if across == "row" else cells.series
            chosen = next((own for own in both if is_total(others[own["price"]])), both[0])
            yield _item(cells, names, sorted(chosen.values()))
            return


def _kind(name: str) -> str:
    name = tidy(name)
    return "volume" if VOLUME.fullmatch(name) else "price" if PRICE.fullmatch(name) else ""


def _is_usable(cells: Cells, one: int, other: int) -> bool:
    """Two steps of one bridge have one unit, where tons sold and the price of a ton have two."""
    unit, sizes = cells.unit[one], [abs(cells.value[own]) for own in (one, other)]
    return bool(unit) and unit == cells.unit[other] and "/" not in unit and max(sizes) > 0


def _item(cells: Cells, names: list[str], steps: list[int]) -> Item:
    first, unit = steps[0], cells.unit[steps[0]]
    words = [*cells.path[first], *cells.column_paths[first]]
    of = ", ".join(dict.fromkeys(own for own in words if own and own != names[first]))
    title = tidy(cells.document.tables["title"][cells.table[first]].as_py() or "")
    where = " ".join(filter(None, [title and f"under “{title}”", of and f"({of})"]))
    signed = {
        own: "+" * (cells.value[own] > 0) + figure_words.figure(cells.value[own], unit) for own in steps
    }
    parts = [f"{lowered(tidy(names[own]))} at {figure}" for own, figure in signed.items()]
    text = wording.sentence(f"the filing's own breakdown {where} puts {listed(parts)}".replace("  ", " "))
    figures = Figures(
        "changes", [tidy(names[own]) for own in steps], [cells.value[own] for own in steps], unit
    )
    item = worked_item(
        cells, "bridge", "volume and price", text, [Pair(0, 0, (own,)) for own in steps], figures
    )
    item.worked_out = False
    return item
