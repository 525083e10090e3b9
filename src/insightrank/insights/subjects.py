"""What a filing's row is about, where only the rows around it say: a share of revenue, a part of a total."""

import re
from collections.abc import Callable
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from insightrank.finance.line_items import RESULT
from insightrank.finance.name import Name
from insightrank.insights.names import BY_SEGMENT, MEASURE, RATE
from insightrank.parse.labels import lowered, tidy
from insightrank.parse.words import FILLER, stems

ROUNDING = 0.002  # of a total
LEAST_PARTS = 2
ADJUSTED = re.compile(r"adjusted|non-gaap", re.I)
ALLOCATED = re.compile(r"based compensation|restructuring", re.I)
SAYS_SHARE = re.compile(r"%|percent|share of|\bmix\b|allocation|composition", re.I)
NAMED_TOTAL = re.compile(r"total (\w.*?)(?:,? net\b.*)?", re.I)
REVENUE = re.compile(r"(?:total |net |operating )*(?:revenues?|sales)(?:,? net)?", re.I)
STARTS_A_RATE = re.compile(r"(?:as an? )?(?:%|percent)|(?:current \w+|year.over.year|growth|change)\b", re.I)
# A rate that has only these words names its base, and not what is measured against it.
RATE_WORDS = FILLER | frozenset(
    """a an as percent percentage total net consolidated operating segment revenue revenues sales change
    increase decrease growth rate over vs versus compared with prior previous comparable current year
    quarter period""".split()  # noqa: SIM905
)
STATUTORY = re.compile(r"(?=.*\b(?:tax|rate))(?!.*(?:differen|effect of|change)).*\bstatutory\b", re.I)
ACTUAL_TAX = re.compile(
    r"effective|actual|reported|(?:income )?tax(?:es)? \(?(?:expense|benefit|provision)\W*(?:\w+\W*)?$"
    r"|\W?(?:provision|benefit|expense)\W+(?:\w+\W+)?(?:for|from) (?:income )?taxes|income taxes$",
    re.I,
)


class Line(NamedTuple):
    """A cell of one column."""

    cell: int
    label: str
    value: float
    unit: str
    is_total: bool


class Subjects:
    """Completes the names in one column of a table."""

    def __init__(self, lines: list[Line], is_statement: bool) -> None:
        self.lines, self.is_statement = lines, is_statement
        self.places = {line.cell: place for place, line in enumerate(lines)}

    def completed(self, cell: int, name: Name, name_of: Callable[[int], Name]) -> Name:
        place = self.places[cell]
        line = self.lines[place]
        if place in self._tax_effects:
            return name._replace(scope=("Effect on income taxes",))
        if line.unit == "percent":
            if above := self._measured(place):
                subject = name_of(above.cell)
                return name._replace(scope=(*subject.scope, subject.core)) if subject.core else name
            if place in self._shares and name.core and line.value != 100 and not RATE.search(name.words):
                return name._replace(core=f"{name.core} as a share of revenue")
            if name.core and self._is_share_of_total(place) and not SAYS_SHARE.search(name.words):
                return name._replace(core=f"{name.core} as a share of the total")
        elif line.value < 0 and (adjusted := self._adjusted(place)):
            return name._replace(scope=(*name.scope[:-1], f"Adjustment to reach {lowered(adjusted)}"))
        elif name.core and (whole := self._whole(place)) and _needs(name, whole):
            return name._replace(scope=(whole, *(own for own in name.scope if not BY_SEGMENT.fullmatch(own))))
        return name

    def _measured(self, place: int) -> Line | None:
        """The amount above a row such as "Percent of revenues"."""
        if not _has_no_subject(self.lines[place].label):
            return None
        above = next((own for own in reversed(self.lines[:place]) if not _has_no_subject(own.label)), None)
        return above if above and above.unit != "percent" else None

    @cached_property
    def _shares(self) -> range:
        """In a statement with revenue as 100%, the rows down to its last profit."""
        if any(own.unit != "percent" for own in self.lines):
            return range(0)
        wholes = [own for own in self.lines if own.value == 100 and REVENUE.fullmatch(own.label)]
        profits = [place for place, own in enumerate(self.lines) if RESULT.match(own.label.lower())]
        return range(profits[-1] + 1 if wholes and profits else 0)

    @cached_property
    def _tax_effects(self) -> range:
        """The steps from the statutory tax to the actual: each is an item's tax, and not the item."""
        first = next((place for place, own in enumerate(self.lines) if STATUTORY.match(own.label)), None)
        if first is None:
            return range(0)
        below = enumerate(self.lines[first + 1 :], first + 1)
        last = next((place for place, own in below if own.is_total or ACTUAL_TAX.match(own.label)), first)
        return range(first + 1, last)

    def _adjusted(self, place: int) -> str:
        """The company's own measure just below, if the row is taken from the one above to make it."""
        if not 0 < place < len(self.lines) - 1:
            return ""
        above, own, below = self.lines[place - 1 : place + 2]
        adds_up = abs(above.value + own.value - below.value) < ROUNDING * abs(below.value)
        return tidy(below.label).partition(" (")[0] if adds_up and ADJUSTED.match(below.label) else ""

    def _whole(self, place: int) -> str:
        """What the total measures that the row is added into, if its label says."""
        whole = None if self.is_statement else self._sums.get(place)
        named = NAMED_TOTAL.fullmatch(tidy(whole.label)) if whole else None
        return named[1][0].upper() + named[1][1:] if named and MEASURE.search(named[1]) else ""

    def _is_share_of_total(self, place: int) -> bool:
        return place in self._sums and self._sums[place].value == 100

    @cached_property
    def _sums(self) -> dict[int, Line]:
        """For each row, the next total, if the rows since the last one add up to it."""
        sums: dict[int, Line] = {}
        totals = [place for place, own in enumerate(self.lines) if own.is_total]
        for before, last in pairwise([-1, *totals]):
            whole, parts = self.lines[last], range(before + 1, last)
            gap = sum(self.lines[place].value for place in parts) - whole.value
            if len(parts) >= LEAST_PARTS and abs(gap) < ROUNDING * abs(whole.value):
                sums |= dict.fromkeys(parts, whole)
        return sums


def _needs(name: Name, whole: str) -> bool:
    """Whether it names no measure, or names a line of expenses to which another cost is only allocated."""
    allocated = ALLOCATED.search(whole)
    return allocated[0].lower() not in name.words.lower() if allocated else not MEASURE.search(name.words)


def _has_no_subject(label: str) -> bool:
    return bool(STARTS_A_RATE.match(label)) and not stems(label, RATE_WORDS)
