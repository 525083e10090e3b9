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
from insightrank.insights.signs import Reading, read_signs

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

    @property
    def restated(self) -> bool:
        return any(self.cells.basis[cell] == "restated" for cell in self.lead.insight["members"][-2:])

    def tell(self) -> tuple[str, list[Row]]:
        """The description, and the insights beside the lead that it draws on."""
        text, told = self._sentence(self.lead), []
        if longer := next((change for change in self.changes if change.months > self.lead.months), None):
            second, subject = self._sentence(longer), self._reading(longer).name
            if subject == self._reading(self.lead).name:
                second = "It" + second[len(subject) :]
            text, told = f"{text} {second}", [longer.insight]
        elif self.trend and (with_trend := self._with_trend(text, self.trend)):
            text, told = with_trend, [self.trend]
        return (f"{text} The comparison uses restated figures." if self.restated else text), told

    def _with_trend(self, text: str, trend: Row) -> str | None:
        """`text` with the period before its two, and any longer run; None if the signs would mislead."""
        values, reading = trend["values"], self._reading(self.lead)
        if values[-1] == values[-2] or min(values[-3:]) < 0 < max(values[-3:]) or not any(values[-2:]):
            return None
        third = wording.figure(abs(values[-3]) if reading.by_size else values[-3], self.lead.unit)
        yearly = text.endswith(f"{wording.A_YEAR_EARLIER}.")
        then = " the year before" if yearly else wording.when(trend["value_labels"][-3])
        text = f"{text[:-1]} and {third.removesuffix(' per share')}{then}."
        if (run := _run(values)) > 2:
            text += f" That is the {wording.ordinal(run)} {'rise' if values[-1] > values[-2] else 'fall'} in a row."
        return text

    def _reading(self, change: Change) -> Reading:
        return read_signs(self.name, min(change.old, change.new), max(change.old, change.new))

    def _sentence(self, change: Change) -> str:
        before, after = change.insight["value_labels"][-2:]
        return wording.change_sentence(self.name, change.old, change.new, change.unit, before, after)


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
