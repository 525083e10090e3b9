"""Stories: what one row of a filing says over all its periods."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from insightrank.brief.items import Figures, Insight, Item
from insightrank.brief.weights import Weights
from insightrank.finance.name import Name
from insightrank.finance.signs import Reading, read_signs
from insightrank.insights import figure_words, wording
from insightrank.insights.cell_columns import ACTUAL, DAYS_A_YEAR, Cells
from insightrank.insights.period_words import When
from insightrank.parse.numbers import printed_decimals


@dataclass(slots=True, eq=False)
class Change:
    """A `change` insight, with what its focus cell says about it."""

    insight: Insight
    focus: int
    old: float
    new: float
    step: float  # the last printed digit's worth: 1e5 for "12.3" in millions
    unit: str
    months: int
    weight: float  # from 0 to 1: how much it matters

    @property
    def size(self) -> float:
        return abs(self.new - self.old)


@dataclass(eq=False)
class Story:
    """The changes of one row and series, and its trend. A quarter leads, except in an annual report."""

    cells: Cells
    changes: list[Change]
    trend: Insight | None = None
    earlier: list[tuple[str, float]] = field(default_factory=list)  # years that only earlier filings print

    @property
    def lead(self) -> Change:
        return self.changes[0]

    @property
    def table(self) -> int:
        return self.cells.table[self.lead.focus]

    @property
    def label(self) -> str:
        return self.cells.label[self.lead.focus]

    @property
    def period(self) -> When:
        return self.cells.period[self.lead.focus]

    @cached_property
    def name(self) -> Name:
        return self.cells.name(self.lead.focus)

    @property
    def likelihood(self) -> float:
        return max(change.insight.probability or 0 for change in self.changes)

    @property
    def weight(self) -> float:
        return max(change.weight for change in self.changes)

    @property
    def is_alone(self) -> bool:
        """Whether it is one figure, with none before it."""
        return len(self.lead.insight.members) == 1

    @property
    def skips_a_year(self) -> bool:
        before, after = (self.cells.day[cell] for cell in self.lead.insight.members[-2:])
        return after - before > 1.5 * DAYS_A_YEAR

    @property
    def restated(self) -> bool:
        return any(self.cells.basis[cell] == "restated" for cell in self.lead.insight.members[-2:])

    def like(self, other: Change) -> Change | None:
        """Its change between the same two periods as `other`."""

        def periods(change: Change) -> list[int]:
            return [change.months, *(self.cells.day[cell] for cell in change.insight.members[-2:])]

        return next((own for own in self.changes if periods(own) == periods(other)), None)

    def reading(self, *values: float) -> Reading:
        return read_signs(self.name, min(values), max(values))

    def item(self, score: float | None = None) -> Item:
        insight, (description, told_with) = self.lead.insight, self._tell()
        score = self.likelihood * self.weight if score is None else score
        item = Item(insight, score, description, insight.mention, restated=self.restated, told_with=told_with)
        if self.earlier:
            labels, values = zip(*self.earlier, strict=True)
            item.figures = Figures(
                "columns", [*labels, *insight.value_labels], [*values, *insight.values], self.lead.unit
            )
        return item

    def _tell(self) -> tuple[str, list[Insight]]:
        """The description, and the insights beside the lead that it draws on."""
        if self.is_alone:
            return wording.level_sentence(self.name, self.lead.new, self.lead.unit, self.period), []
        text, told = self._sentence(self.lead), []
        if longer := next((change for change in self.changes if change.months > self.lead.months), None):
            text, told = f"{text} {self._longer_sentence(longer)}", [longer.insight]
        elif self.trend and (with_trend := self._with_trend(self.trend)):
            text, told = with_trend, [self.trend]
        text += self._run_sentence()
        return (f"{text} The comparison uses restated figures." if self.restated else text), told

    def _longer_sentence(self, longer: Change) -> str:
        """The year to date, briefly where the quarter's sentence has said what it is and when."""
        reading, day = self._reading(longer), self.cells.day
        ends = [[day[cell] for cell in change.insight.members[-2:]] for change in (self.lead, longer)]
        if reading.name != self._reading(self.lead).name or ends[0] != ends[1]:
            return self._sentence(longer)
        span = "full-year" if longer.months == 12 else f"{figure_words.count(longer.months)}-month"
        if weeks := self.cells.period[longer.focus].weeks:
            span = f"{weeks}-week"
        clause = wording.change_clause(reading, longer.old, longer.new, figure_words.without_per(longer.unit))
        return f"The {span} figure {clause}."

    def _with_trend(self, trend: Insight) -> str | None:
        """The lead's sentence with a third period; None if the signs would mislead."""
        values, reading = trend.values, self._reading(self.lead)
        if len(set(values[-3:])) < 3 or not (min(values[-3:]) > 0 or max(values[-3:]) < 0):
            return None
        size = reading.told(values[-3])
        third, before, after = (self.cells.period[cell] for cell in trend.members[-3:])
        then = (
            " the year before"
            if before.is_a_year_before(after) and third.is_a_year_before(before)
            else third.phrase
        )
        return self._sentence(
            self.lead, f" and {figure_words.figure(size, figure_words.without_per(self.lead.unit))}{then}"
        )

    def _run_sentence(self) -> str:
        """How long it has moved this way, over this filing's years and the earlier filings'."""
        known = self.trend.values if self.trend else self.lead.insight.values[-2:]
        if self.earlier:
            known = [*(value for _, value in self.earlier), *self.lead.insight.values]
        run = _run(known)
        if run < 3 or len(self.changes) > 1 or self._reading(self.lead).is_negated:
            return ""
        move = "rise" if known[-1] > known[-2] else "fall"
        bound = "at least " if run == len(known) - 1 else ""
        return f" That is {bound}the {figure_words.ordinal(run)} {move} in a row."

    def _reading(self, change: Change) -> Reading:
        return self.reading(change.old, change.new)

    def _sentence(self, change: Change, ending: str = "") -> str:
        before, after = (self.cells.period[cell] for cell in change.insight.members[-2:])
        return wording.change_sentence(self.name, change.old, change.new, change.unit, before, after, ending)


def find_stories(insights: list[Insight], weights: Weights) -> list[Story]:
    """The stories of a filing's `change` and `trend` insights, in document order."""
    cells = weights.cells
    row, text, scale = cells.column("row"), cells.text("text"), cells.array("scale", 1.0).tolist()
    trends = {insight.focus: insight for insight in insights if insight.type == "trend"}
    groups = defaultdict(list)
    for insight in insights:
        if insight.type == "change":
            focus, (old, new) = insight.focus, insight.values[-2:]
            decimals, unit = printed_decimals(text[focus]), cells.unit[focus]
            step = scale[focus] * 0.1**decimals
            months, weight = insight.period_months or 0, weights.of_change(focus, old, new)
            key = (
                insight.table,
                row[focus],
                cells.series[focus],
                unit,
                "" if cells.basis[focus] in ACTUAL else cells.basis[focus],
            )
            groups[key].append(Change(insight, focus, old, new, step, unit, months, weight))
    stories = []
    for changes in groups.values():
        changes.sort(
            key=lambda change: (-cells.day[change.focus], -change.months if weights.annual else change.months)
        )
        trend = trends.get(changes[0].focus)
        continues = trend and trend.members[-2:] == changes[0].insight.members[-2:]
        stories.append(Story(cells, changes, trend if continues else None))
    return stories


def lone_stories(stories: list[Story], weights: Weights) -> list[Story]:
    """The latest figure of each row of the primary statements that none of `stories` tells."""
    cells, row = weights.cells, weights.cells.column("row")
    told = {(story.table, row[story.lead.focus]) for story in stories if weights.is_current(story.lead.focus)}
    usable = np.array([title.is_primary for title in cells.titles])[cells.table] & (cells.days != 0)
    usable &= ~cells.array("derived", False) & ~cells.array("doubtful", False)
    places = [cell for cell in np.flatnonzero(usable).tolist() if not cells.part(cell)]
    places.sort(key=lambda cell: (cells.day[cell], weights.months[cell] * (1 if weights.annual else -1)))
    latest = {(cells.table[cell], row[cell]): cell for cell in places}
    return [_lone_story(cells, cell, weights.months[cell]) for key, cell in latest.items() if key not in told]


def _lone_story(cells: Cells, focus: int, months: int) -> Story:
    (cell,) = cells.arrow.slice(focus, 1).to_pylist()
    value, name = cell["value"], "overview-{table}-{row}-{column}".format(**cell)
    insight = Insight(
        cell["table"], name, "overview", False, cell["row_label"], list(cells.filters(focus).items()),
        cell["period_end"], months or None, [value], [cells.period[focus].noun], [focus], focus, value,
        interest=None, description="", probability=None, significance=0.0, mention=None,
    )  # fmt: skip
    step = (cell["scale"] or 1) * 0.1 ** printed_decimals(cell["text"])
    return Story(cells, [Change(insight, focus, value, value, step, cells.unit[focus], months, 0.0)])


def join_years_to_date(stories: list[Story]) -> list[Story]:
    """`stories`, with a year to date that has a table of its own moved into the story of its quarter."""
    namesakes = defaultdict(list)
    for story in stories:
        if len(story.changes) == 1 and 3 <= story.lead.months < 12:
            namesakes[story.name.key, story.lead.unit, story.cells.day[story.lead.focus]].append(story)
    moved = set()
    for pair in namesakes.values():
        pair.sort(key=lambda story: story.lead.months)
        quarter, longer = pair[0], pair[-1]
        if len(pair) == 2 and quarter.lead.months == 3 < longer.lead.months:
            quarter.changes.append(longer.lead)
            moved.add(longer)
    return [story for story in stories if story not in moved]


def _run(values: list[float]) -> int:
    """How many of the last steps of a positive series go the same way."""
    signs = np.sign(np.diff(values))[::-1]
    if min(values) <= 0 or not signs[0]:
        return 0
    return int(np.argmin(np.append(signs == signs[0], False)))
