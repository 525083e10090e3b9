"""Stories: what one row of a filing says over all its periods, and how much that matters."""

import math
import re
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from insightrank.brief.model import Row
from insightrank.insights import wording
from insightrank.insights.cells import Cells
from insightrank.insights.signs import read_signs

DECIMALS = re.compile(r"\.(\d+)")
MATERIAL_SHARE = 0.05  # of the filing's 90th-percentile amount
MATERIAL_POINTS = 3.0
MATERIAL_RATIO = 0.25
NOT_MONEY = 0.5  # the most that a rate or a count can weigh against an amount


@dataclass(slots=True, eq=False)
class Change:
    """A `change` insight, with what its focus cell says about it."""

    insight: Row
    focus: int
    old: float
    new: float
    step: float  # the last printed digit's worth: 1e5 for "12.3" in millions
    unit: str
    months: int
    materiality: float

    @property
    def size(self) -> float:
        return abs(self.new - self.old)

    @property
    def is_money(self) -> bool:
        return is_money(self.unit)


@dataclass(eq=False)
class Story:
    """The changes of one row and series, the latest and shortest period first, and its trend."""

    cells: Cells
    changes: list[Change]
    trend: Row | None = None
    repeats: list["Story"] = field(default_factory=list)

    @property
    def lead(self) -> Change:
        return self.changes[0]

    @property
    def table(self) -> int:
        return self.cells.table[self.lead.focus]

    @property
    def label(self) -> str:
        return self.cells.label[self.lead.focus]

    @cached_property
    def name(self) -> str:
        return self.cells.name(self.lead.focus)

    @property
    def score(self) -> float:
        return max(likelihood(change.insight) * change.materiality for change in self.changes)

    def tell(self, name: str | None = None) -> tuple[str, list[Row]]:
        """The description, and the insights beside the lead that it draws on."""
        name = name or self.name
        first, *others = self.changes
        text, told = self._sentence(name, first), []
        longer = next((change for change in others if change.months > first.months), None)
        if longer:
            same = read_signs(name, min(first.old, first.new), max(first.old, first.new)).name
            second = self._sentence(name, longer)
            if second.lower().startswith(same.lower() + " "):
                second = "It" + second[len(same) :]
            text, told = f"{text} {second}", [longer.insight]
        elif self.trend and (run := _run(self.trend["values"])) > 1:
            start = f"{wording.figure(self.trend['values'][-run - 1], first.unit)}"
            since = wording.when(self.trend["value_labels"][-run - 1])
            move = "rise" if first.new > first.old else "fall"
            text, told = (
                f"{text} That is the {wording.ordinal(run)} {move} running, from {start}{since}.",
                [self.trend],
            )
        return text, told

    @staticmethod
    def _sentence(name: str, change: Change) -> str:
        before, after = change.insight["value_labels"][-2:]
        return wording.change_sentence(name, change.old, change.new, change.unit, before, after)


def likelihood(insight: Row) -> float:
    """The model's probability, or the significance where there is no model."""
    return insight["significance"] if insight["probability"] is None else insight["probability"]


def is_money(unit: str) -> bool:
    return len(unit) == 3 and unit.isupper()


def large_amount(cells: Cells) -> float:
    """The filing's 90th-percentile amount of money: the yardstick of materiality."""
    sizes = np.abs(cells.array("value"))
    money = sizes[np.array([is_money(unit) for unit in cells.unit], dtype=bool) & (sizes > 0)]
    return float(np.percentile(money if len(money) else sizes, 90)) or 1.0


def materiality(old: float, new: float, unit: str, yardstick: float) -> float:
    """From 0 to 1. For money, sqrt(min(1, |change| / (0.05 × yardstick))).

    A rate is weighed by its move in points, and a count or a figure per share by its relative change.
    """
    size = abs(new - old)
    if is_money(unit):
        return math.sqrt(min(1, size / (MATERIAL_SHARE * yardstick)))
    if unit == "percent":
        return NOT_MONEY * math.sqrt(min(1, size / MATERIAL_POINTS))
    return NOT_MONEY * math.sqrt(min(1, size / (MATERIAL_RATIO * max(abs(old), abs(new)) or 1)))


def find_stories(cells: Cells, insights: list[Row]) -> list[Story]:
    """The stories of a filing's `change` and `trend` insights, in document order."""
    row, text, scale = cells.column("row"), cells.text("text"), cells.array("scale", 1.0).tolist()
    yardstick = large_amount(cells)
    trends = {insight["focus"]: insight for insight in insights if insight["type"] == "trend"}
    groups = defaultdict(list)
    for insight in insights:
        if insight["type"] == "change":
            focus, (old, new) = insight["focus"], insight["values"][-2:]
            decimals, unit = DECIMALS.search(text[focus]), cells.unit[focus]
            step = scale[focus] * 0.1 ** (len(decimals[1]) if decimals else 0)
            months, weight = insight["period_months"] or 0, materiality(old, new, unit, yardstick)
            basis = cells.basis[focus].replace("restated", "")
            key = (insight["table"], row[focus], cells.series[focus], unit, basis)
            groups[key].append(Change(insight, focus, old, new, step, unit, months, weight))
    stories = []
    for changes in groups.values():
        changes.sort(key=lambda change: (-cells.day[change.focus], change.months))
        trend = trends.get(changes[0].focus)
        continues = trend and trend["members"][-2:] == changes[0].insight["members"][-2:]
        stories.append(Story(cells, changes, trend if continues else None))
    return stories


def _run(values: list[float]) -> int:
    """How many of the last steps of a positive series go the same way."""
    signs = np.sign(np.diff(values))[::-1]
    if min(values) <= 0 or not signs[0]:
        return 0
    return int(np.argmin(np.append(signs == signs[0], False)))
