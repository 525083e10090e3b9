"""Rows matched across two filings with their tags stripped, against the concepts that the filer gave them.

python -m benchmarks.row_matching CORPORA/sec [--part test]

A match is right if both rows have the same concept and segment. One that is not is *retagged* if they have
the same label and print the same figure for a period, so that only the filer's tag differs. A true pair is a
tagged row of the whole filer whose concept the earlier filing also gives to such a row.
"""

from collections import Counter
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
import typer

from benchmarks.answer_key import XBRL_HEADER, is_large_filer, strip_tags, tagged_facts
from insightrank.evaluation.split import part_of
from insightrank.history.earlier import is_before
from insightrank.history.matching import match_rows, shared_periods
from insightrank.history.rows import Rows, remember
from insightrank.insights.candidates import find_insights
from insightrank.read.files import read_bytes


class Keyed(NamedTuple):
    rows: Rows  # read without tags
    concepts: np.ndarray  # of each row, with its segment; "" if it has none
    is_whole: np.ndarray
    is_large: bool


def keyed(path: Path) -> Keyed | None:
    data = path.read_bytes()
    if not XBRL_HEADER.search(data):
        return None
    tagged, plain = (next(read_bytes(own, path.name, with_text=False)) for own in (data, strip_tags(data)))
    insights = find_insights(plain)
    rows, place = remember(plain, insights), ["table", "row", "column", "text"]
    cells = tagged.cells.select([*place, "concept", "owner", "part"]).to_pylist()
    tags = {tuple(cell[name] for name in place): cell for cell in cells if cell["concept"]}
    focus = plain.cells.select(place).take(insights["focus"].take(rows.insight)).to_pylist()
    own = [tags.get(tuple(cell.values())) for cell in focus]
    concepts = np.array([f"{tag['concept']} {tag['owner']}" if tag else "" for tag in own])
    is_whole = np.array([bool(tag and not tag["part"]) for tag in own], bool)
    return Keyed(rows, concepts, is_whole, is_large_filer(tagged_facts(data))) if len(rows) else None


def judge(now: Keyed, then: Keyed) -> Counter[str]:
    matched = match_rows(now.rows, then.rows).then
    known = (matched >= 0) & (now.concepts != "") & (then.concepts[matched] != "")
    right = known & (now.concepts == then.concepts[matched])
    true = now.is_whole & np.isin(now.concepts, then.concepts)
    same_figure = shared_periods(now.rows, then.rows, np.arange(len(matched)), matched)[1].any((1, 2))
    retagged = known & ~right & same_figure & (now.rows.label == then.rows.label[matched])
    bare, other_bare = (np.char.partition(own.concepts, " ")[:, 0] for own in (now, then))
    counts = {
        "concept": known & (bare == other_bare[matched]),
        "retagged": retagged,
        "matched": known,
        "right": right,
        "true": true,
        "found": true & right,
    }
    return Counter({name: int(own.sum()) for name, own in counts.items()} | {"pairs": 1})


def main(folder: Path, part: str = "test") -> None:
    totals: dict[str, Counter[str]] = {}
    for company in sorted(own for own in folder.iterdir() if part_of(own.name) == part):
        paths = sorted(company.glob("*.htm*"))
        filings = filter(None, map(keyed, paths if len(paths) > 1 else []))
        for then, now in pairwise(sorted(filings, key=lambda own: own.rows.edition.day)):
            if is_before(then.rows.edition, now.rows.edition):
                counts, is_like = judge(now, then), now.rows.edition.form == then.rows.edition.form
                for name in ("all", "same form" if is_like else "unlike forms", *["large"] * now.is_large):
                    totals.setdefault(name, Counter()).update(counts)
    for name, own in totals.items():
        print(
            f"{name}: {own['pairs']} pairs; right {own['right'] / own['matched']:.1%} of {own['matched']:,};"
            f" the concept alone {own['concept'] / own['matched']:.1%};"
            f" retagged {own['retagged'] / own['matched']:.1%};"
            f" found {own['found'] / own['true']:.1%} of {own['true']:,}"
        )


if __name__ == "__main__":
    typer.run(main)
