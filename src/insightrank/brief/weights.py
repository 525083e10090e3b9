"""How much a change matters to a reader, whatever the chance that the filing's text quotes it."""

import math
import re
from collections import Counter

import numpy as np

from insightrank.finance.name import Name
from insightrank.insights.cell_columns import Cells
from insightrank.insights.names import MEASURE, RATE
from insightrank.parse.currencies import is_money

MATERIAL_SHARE = 0.05  # of the filing's 90th-percentile amount
MATERIAL_POINTS = 3.0
MATERIAL_RATIO = 0.25
NOT_MONEY = 0.4  # the most that a rate, a count or a figure per share can weigh against an amount
ASIDE = 0.3  # what is left of the weight of a change that is out of date, unclear or mechanical
ROUTINE = 0.5  # the same for rows that nearly every filing recites
STALE_DAYS = 45
MAX_OVER_STATEMENTS = 5  # a figure far above all in the statements is a notional amount, or was misread

ROUTINE_ROW = re.compile(r"cash .*(?:investing|financing) activities|deferred tax|valuation allowance", re.I)
SHARE_COUNT = re.compile(r"(?:weighted|average) (?:[\w-]+ ){0,4}shares?\b|shares (?:outstanding|used)", re.I)
SIDE_MATTER = re.compile(r"item (?:5|1[0-4])\b", re.I)  # share prices, buybacks by month, pay and audit fees
MECHANICAL = re.compile(
    r"\b(?:beginning|opening)\b|end of (?:the )?(?:year|period)|total liabilities (?:and|&)"
    r"|(?:increase|decrease|change)\W* in cash|accumulated deficit|deficit accumulated|retained earnings"
    r"|prior.year",
    re.I,
)
BRIDGE_STEP = re.compile(r"(?:organic|impact of|volume|price|mix)\b", re.I)  # from one year to the next
AS_IF_COMBINED = re.compile(r"acquisition|combination|pro forma", re.I)
TOP_OR_BOTTOM_LINE = re.compile(r"(?:total |net )*(?:revenue|sales|income|loss)", re.I)


class Weights:
    """The yardsticks of one filing."""

    def __init__(self, cells: Cells) -> None:
        self.cells = cells
        self.annual = (cells.document.form or "").startswith(("10-K", "20-F", "40-F"))
        self.months: list[int] = cells.array("period_months", 0).tolist()
        sections = cells.document.tables["section"].to_pylist()
        self.side_matter = [bool(SIDE_MATTER.match(section or "")) for section in sections]
        units = Counter(unit for unit in cells.unit if is_money(unit))
        self.currency = max(units, key=units.__getitem__, default="")
        sizes = np.abs(cells.array("value"))
        amounts = sizes[(np.array(cells.unit, dtype=object) == self.currency) & (sizes > 0)]
        self.large_amount = float(np.percentile(amounts, 90)) if len(amounts) else 1.0
        primary = np.isin(
            cells.array("table"), [table for table, title in enumerate(cells.titles) if title.is_primary]
        )
        self.ceiling = MAX_OVER_STATEMENTS * sizes[primary].max() if primary.any() else math.inf
        days = cells.days[cells.days != 0]
        tables = cells.array("table")[cells.days != 0]
        latest = np.zeros(tables.max(initial=0) + 1, dtype=np.int64)
        np.maximum.at(latest, tables, days)
        self.current = int(np.median(latest[latest != 0])) - STALE_DAYS if len(days) else 0

    def of_change(self, focus: int, old: float, new: float) -> float:
        """From 0 to 1: materiality, less for a change that a reader could do little with."""
        weight = self.materiality(old, new, self.cells.unit[focus])
        if self.is_aside(focus):
            return weight * ASIDE
        return weight * ROUTINE if ROUTINE_ROW.search(self.cells.name(focus).words) else weight

    def materiality(self, old: float, new: float, unit: str) -> float:
        """For an amount, sqrt(min(1, |change| / (0.05 × the filing's 90th-percentile amount))).

        A rate is weighed by its move in points, and any other figure by its relative change.
        """
        size = abs(new - old)
        if unit == self.currency:
            return math.sqrt(min(1, size / (MATERIAL_SHARE * self.large_amount)))
        scale = MATERIAL_POINTS if unit == "percent" else MATERIAL_RATIO * max(abs(old), abs(new))
        return NOT_MONEY * math.sqrt(min(1, size / scale)) if size else 0.0

    def is_current(self, focus: int) -> bool:
        """Whether the cell's period ends no earlier than those of most tables do."""
        return self.cells.day[focus] >= self.current

    def is_aside(self, focus: int) -> bool:
        """Whether the cell is outside the report's period, has no clear name, or follows from other rows."""
        cells, name = self.cells, self.cells.name(focus)
        unclear = not (RATE if cells.unit[focus] == "percent" else MEASURE).search(name.words)
        title = cells.titles[cells.table[focus]]
        return (
            not self.is_current(focus)
            or (self.annual and 0 < self.months[focus] < 12)
            or (unclear and not title.is_primary)
            or bool(title.statement and title.scope)
            or (
                cells.unit[focus] == self.currency and bool(SHARE_COUNT.search(name.words))
            )  # misread as money
            or abs(cells.value[focus]) > self.ceiling
            or (self.side_matter[cells.table[focus]] and not title.is_primary)
            or _is_mechanical(name)
        )


def _is_mechanical(name: Name) -> bool:
    """A bare total, a step between other figures, or the results of a company as if it had merged sooner."""
    if not name.core or MECHANICAL.search(name.words) or BRIDGE_STEP.match(name.core):
        return True
    return bool(
        AS_IF_COMBINED.search(" ".join([name.basis, *name.scope])) and TOP_OR_BOTTOM_LINE.match(name.core)
    )
