"""With DART's own ontologies and columns, do we write DART's triples? And how often is a highlight doubted?

python -m benchmarks.dart_triples CORPUS/triples [--show]
"""

import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

import typer

from insightrank.rdf.gold import Gold, read_gold
from insightrank.rdf.pivot import Pivot
from insightrank.rdf.table import TITLE
from insightrank.rdf.wikitables import json_records
from insightrank.rdf.workbook.align import seems_used

Triples = Iterable[Sequence[str]]


def folded(text: str) -> str:
    return text.lower().replace("_", " ")


def without_spaces(text: str) -> str:
    return "".join(folded(text).split())


def letters_and_digits(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", folded(text))))


def compare(ours: Triples, theirs: Triples) -> str:
    """The least that must be overlooked for the two sets to be equal."""

    def same(reduce: Callable[[str], str], places: Sequence[int] = (0, 1, 2)) -> bool:
        first, second = (
            {tuple(reduce(t[place]) for place in places) for t in side} for side in (ours, theirs)
        )
        return first == second

    if same(folded):
        return "equal, case and underscores aside"
    if same(without_spaces):
        return "spacing differs"
    if same(letters_and_digits):
        return "dashes, accents or punctuation differ"
    if same(letters_and_digits, (0, 2)):
        return "a header differs"
    if same(letters_and_digits, (1,)):
        return "a cell's text differs"
    return "the edges differ"


def convert(gold: Gold, record: dict[str, Any], sentence: dict[str, Any]) -> Triples:
    """The title counts as highlighted where DART's triples state it, as `columns` lists only columns."""
    pivot = Pivot(gold.table, gold.parents)
    nodes = {record["header"].index(column) for column in sentence["columns"]}
    entities = {triple[0] for triple in sentence["triples"]} - set(gold.table.rows[sentence["row"]])
    if record["dart_title"] in entities or any(triple[1] == TITLE for triple in sentence["triples"]):
        nodes.add(pivot.title)
    return pivot.connect(gold.table.rows[sentence["row"]], nodes)[0].tripleset


def main(corpus: Path, show: bool = False) -> None:
    path = corpus / "ontologies.jsonl"
    outcomes: Counter[str] = Counter()
    doubted: dict[str, list[bool]] = {"its own cells": [], "another row's cells": []}
    for gold, record in zip(read_gold(path), json_records(path.read_bytes()), strict=True):
        table = gold.table
        table.title = record["dart_title"] or table.title
        for sentence in record["sentences"]:
            ours = convert(gold, record, sentence)
            outcomes[outcome := compare(ours, sentence["triples"])] += 1
            if show and not outcome.startswith("equal"):
                print(
                    f"{outcome}\n  ours   {sorted(map(list, ours))}\n  DART's {sorted(sentence['triples'])}"
                )
            if sentence["subtree_was_extended"] is False:  # so every column was highlighted
                row, other = table.rows[sentence["row"]], table.rows[sentence["row"] - 1]
                for column in map(record["header"].index, sentence["columns"]):
                    doubted["its own cells"].append(not seems_used(row[column], sentence["text"]))
                    if other[column] and other[column] != row[column]:
                        doubted["another row's cells"].append(not seems_used(other[column], sentence["text"]))
    for outcome, count in outcomes.most_common():
        print(f"{count:>5} of {outcomes.total():,}  {outcome}")
    for name, flags in doubted.items():
        print(f"a sentence does not seem to use {sum(flags) / len(flags):.1%} of {name} ({len(flags):,})")


if __name__ == "__main__":
    typer.run(main)
