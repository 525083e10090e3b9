"""A row's figures over all the years at hand, on the latest basis, and never across a break."""

import math
from statistics import median
from typing import NamedTuple

from insightrank.brief.past.recall import SURE_IF_REVISED, History, Remembered
from insightrank.brief.stories import Story
from insightrank.brief.weights import SHARE_COUNT
from insightrank.history.matching import DAYS_SLACK
from insightrank.insights.cell_columns import whole_years

MOST_YEARS = 10
# New shares for one old: whole numbers, 3 for 2, 4 for 3, 5 for 4 and 5 for 2, and the reverse of each.
SPLITS = [
    (new, old) for new, old in [*((count, 1) for count in range(2, 501)), (3, 2), (4, 3), (5, 4), (5, 2)]
]
SPLIT_SLACK = 0.004


class Split(NamedTuple):
    new: int
    old: int
    source: Remembered  # the latest document on the old basis
    shares: Story


def find_split(stories: list[Story], history: History) -> Split | None:
    """A split shows as earlier average share counts multiplied by a simple ratio."""
    ratios = [
        (story.lead.old / revision.was, revision.source, story)
        for story in stories
        if story.lead.unit == "shares" and SHARE_COUNT.search(story.name.words)
        if (revision := history.revisions.get(history.entry(story.lead.focus))) and revision.was > 0
    ]
    if not ratios:
        return None
    ratio, (_, source, story) = median(own[0] for own in ratios), ratios[0]
    for new, old in (pair for own in SPLITS for pair in (own, own[::-1])):
        if math.isclose(ratio, new / old, rel_tol=SPLIT_SLACK / max(1, max(new, old) / 50)):
            return Split(new, old, source, story)
    return None


def earlier_years(story: Story, history: History, split: Split | None) -> list[tuple[str, float]]:
    """The period and figure of each year before the story's own, oldest first.

    An earlier filing continues the run only if it prints the run's first figure, so a restatement, a change
    of segments or a missing year ends it. Figures from before a split are put on the new number of shares.
    """
    lead, day = story.lead, story.cells.day
    known = [(day[cell], story.cells.value[cell]) for cell in lead.insight.members]
    if len(known) < 2 or whole_years(known[-1][0] - known[0][0]) != len(known) - 1:
        return []
    entry, found = history.entry(lead.focus), list[tuple[str, float]]()
    for past, (matched, points) in history.documents:
        then, old = past.rows, matched[entry]
        if points[entry] < SURE_IF_REVISED or then.months[old] != lead.months:
            continue
        factor = 1.0
        if split and then.edition.day <= split.source.past.rows.edition.day:
            power = 1 if lead.unit == "shares" else -1 if lead.unit.endswith("/share") else 0
            factor = (split.new / split.old) ** power
        (insight,) = past.insights.slice(then.insight[old], 1).to_pylist()
        days = past.cells.days[insight["members"]].tolist()
        first = next((place for place, own in enumerate(days) if abs(own - known[0][0]) <= DAYS_SLACK), None)
        if first is None:
            continue
        values = [factor * value for value in insight["values"]]
        if abs(values[first] - known[0][1]) > 1.01 * max(lead.step, factor * then.step[old]):
            break
        for place in reversed(range(first)):
            if whole_years(known[0][0] - days[place]) != 1:
                break
            known.insert(0, (days[place], values[place]))
            found.insert(0, (insight["value_labels"][place], values[place]))
    return found[max(0, len(known) - MOST_YEARS) :]
