"""What a writer could quote of an insight."""

import re
from collections.abc import Hashable, Sequence
from datetime import date
from typing import NamedTuple

import pyarrow as pa
from disjoint_set import DisjointSet

from insightrank.document import Document
from insightrank.labels.naming import Header, header_of, is_generic, needed_terms
from insightrank.parse.caches import cached_by_label
from insightrank.parse.periods import YEAR

ANY_UNIT = "any"  # the table gives no unit, and it may be a percentage
COMPARING_TYPES = ("change", "trend")
LEAD_IN = re.compile(r":$|\bfollow|\bbelow")
_FIELDS = [
    "table",
    "value",
    "scale",
    "unit",
    "row_path",
    "series",
    "period_end",
    "period_months",
    "period_label",
    "owner",
    "part",
]
MOVEMENT = re.compile(r"\b(?:changes?|increase|decrease|growth)\b|cash flow", re.IGNORECASE)
RATE = re.compile(r"%|percent|\b(?:rate|ratio|margin|yield|return|growth|factor)s?\b", re.IGNORECASE)


class Naming(NamedTuple):
    """The words for a cell."""

    label: str  # the row's own, or its heading's when it has none to speak of
    headers: list[Header]  # the label's, then any other that a writer may use in its place
    context: Header  # what else tells it from its neighbours: headings, series and title
    terms: frozenset[str]  # one of which a sentence must have, unless its figure is a long one
    needed: list[str]  # those without which the label is not named
    is_movement: bool  # its value is itself a change, as in a cash flow statement
    may_be_rate: bool
    is_cross: bool  # of a statistical table, whose columns name a cell as much as its rows do


class Fact(NamedTuple):
    """A cell and the earlier one that it is compared with. A row's change and its trend are one fact."""

    value: float
    earlier: float | None
    scale: float | None
    unit: str | None
    naming: Naming
    period_end: date | None
    period_months: int | None
    years: frozenset[str]  # what a sentence may call its period; empty when unknown
    table: int
    paragraph: int  # where its table stands
    cell: int = 0  # its position among the cells
    is_part: bool = False  # of the filer, by its tag

    @property
    def direction(self) -> int:
        """1 for a rise and -1 for a fall. 0 when writers may say either, as of a loss or a cash flow."""
        if self.earlier is None or min(self.value, self.earlier) < 0:
            return 0
        return (self.value > self.earlier) - (self.value < self.earlier)


def find_facts(document: Document, insights: pa.Table) -> tuple[list[Fact], list[int]]:
    """The distinct facts, and for each insight the position of its own."""
    keys: dict[tuple[int, int | None], int] = {}
    places = []
    for kind, focus, members in zip(
        *insights.select(["type", "focus", "members"]).to_pydict().values(), strict=True
    ):
        compared = kind in COMPARING_TYPES and len(members) > 1 and members[-1] == focus
        places.append(keys.setdefault((focus, members[-2] if compared else None), len(keys)))
    return _facts(document, list(keys)), places


def copy_groups(facts: Sequence[Fact]) -> list[int]:
    """A number for each fact, the same for all the copies of one figure."""
    copies: DisjointSet[Hashable] = DisjointSet()
    for number, fact in enumerate(facts):
        for key in _copy_keys(fact):
            copies.union(number, key)
    numbers: dict[Hashable, int] = {}
    return [numbers.setdefault(copies.find(number), len(numbers)) for number in range(len(facts))]


def _copy_keys(fact: Fact) -> list[Hashable]:
    """Facts that share a key are one figure printed twice. A short figure needs more in common."""
    size = abs(fact.value)
    if fact.naming.is_cross or not (size or fact.earlier):
        return []
    digits = len(f"{size:.12g}".replace(".", "").strip("0"))
    earlier = abs(fact.earlier or 0)
    keys: list[Hashable] = [(size, fact.period_end, fact.naming.terms, 0 if size else earlier)]
    if digits >= 4:
        keys.append((size, fact.period_end))
    elif digits >= 2 and earlier and earlier != size:
        keys.append((size, fact.period_end, earlier))
    return keys


def _facts(document: Document, pairs: Sequence[tuple[int, int | None]]) -> list[Fact]:
    """A fact for each (position of a cell, position of the earlier cell or None)."""
    cells = document.cells.select(_FIELDS).take(pa.array([focus for focus, _ in pairs], pa.int32()))
    earlier = document.cells["value"].take(pa.array([other for _, other in pairs], pa.int32())).to_pylist()
    tables = _table_settings(document)
    facts = []
    for (focus, _), before, cell in zip(
        pairs, earlier, zip(*cells.to_pydict().values(), strict=True), strict=True
    ):
        table, value, scale, unit, path, series, end, months, period, owner, is_part = cell
        title, lead_in, paragraph = tables[table]
        names = (*reversed(path or [""]), series or "", owner or "", title)
        naming = _naming(names, lead_in, document.kind != "filing")
        if unit is None and naming.may_be_rate and (scale or 1) == 1:
            unit = ANY_UNIT
        facts.append(
            Fact(
                value,
                before,
                scale,
                unit,
                naming,
                end,
                months,
                _years(period, end),
                table,
                paragraph,
                focus,
                bool(is_part),
            )
        )
    return facts


def _table_settings(document: Document) -> dict[int, tuple[str, str, int]]:
    """Each table's title, the sentence that leads into it ("... were as follows:"), and its place."""
    texts, settings = document.paragraphs["text"], {}
    for table in document.tables.to_pylist():
        place = table["paragraph"] or 0
        before = texts[place - 1].as_py() if 0 < place <= len(texts) else ""
        lead_in = before.rpartition(". ")[2] if LEAD_IN.search(before[-200:]) else ""
        settings[table["table"]] = table["title"] or "", lead_in, place
    return settings


@cached_by_label
def _years(period: str | None, end: date | None) -> frozenset[str]:
    return frozenset(YEAR.findall(f"{period} {end.year if end else ''}"))


@cached_by_label
def _naming(names: tuple[str, ...], lead_in: str, is_cross: bool) -> Naming:
    """`names` run outwards: the row's label, its headings, its series, its segment and its table's title."""
    headers = [header_of(name) for name in names]
    place = next((place for place, header in enumerate(headers) if not is_generic(header)), 0)
    label = f"{names[place]} {names[0]}".strip() if place else names[0]
    header = headers[place] | headers[0]
    context = {term: weight for outer in headers[place + 1 :] for term, weight in outer.items()}
    others = [header_of(lead_in)] if lead_in and is_generic(headers[0]) else []
    wording = " ".join(names)
    return Naming(
        label,
        [header, *others],
        context,
        frozenset(header).union(*others, context if is_cross else ()),
        needed_terms(header),
        bool(MOVEMENT.search(wording)),
        is_cross or bool(RATE.search(wording)),
        is_cross,
    )
