"""Figures that a table says are per head, in its header, its title or a column of units."""

import re

from insightrank.read.records import column_names as names
from insightrank.read.records.columns import Column
from insightrank.read.records.roles import aggregation
from insightrank.read.sheets.sheet import Block

# Not "per person": a list of sales per person adds up.
PER_HEAD = re.compile(
    r"(?i)(?:\bper[ -]?|/ ?)(?:capita|head|inhabitant|resident)\b|/ ?person\b|\bper 10{0,2}[, ]?000\b"
)
COUNTS = names.QUANTITIES | names.word_set("pop population total")  # not per head, whatever the title says


def per_head_columns(block: Block, columns: list[Column]) -> set[int]:
    """Their places. A title or a constant column names none, so it counts only where one can be meant."""
    figures = [own for own in columns if own.kind == "figures"]
    headed = {own.place for own in figures if any(PER_HEAD.search(row[own.place]) for row in block.header)}
    constants = [own.labels[0] for own in columns if len(own.labels) == 1]
    if headed or not any(map(PER_HEAD.search, [block.title, *constants])):
        return headed
    if any(names.mentions(own.name, names.RATES - {"rank", "change"}) for own in figures):
        return set()
    amounts = [own for own in figures if aggregation(own) != "average"]
    places = {own.place for own in amounts if not names.mentions(own.name, COUNTS)}
    return places if len(places) == 1 else set()
