"""The order of a filing's stories after its opening: each figure once, likeliest to be a highlight first."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from insightrank.brief.headlines import headline_named, restates_a_headline
from insightrank.brief.items import Item
from insightrank.brief.order_model import Candidate, shipped_order
from insightrank.brief.stories import Story
from insightrank.brief.weights import Weights
from insightrank.insights.names import is_bare

Order = Callable[[list[Candidate], Weights], np.ndarray]  # a score from 0 to 1 for each candidate


@dataclass(slots=True)
class RankedGroup:
    """Figures that a filing prints, perhaps in several tables."""

    lead_story: Story
    group: list[Story]  # every story that has them, the lead_story included
    score: float

    def item(self) -> Item:
        item = self.lead_story.item(self.score)
        item.repeats = sorted({story.table for story in self.group} - {self.lead_story.table})
        return item


def order_the_rest(
    groups: list[list[Story]], headlines: dict[str, Story], weights: Weights, order: Order | None = None
) -> list[RankedGroup]:
    """The `groups` of repeats that changed and hold no headline, best first."""
    rest = candidates(groups, headlines)
    scores = (order or shipped_order())(rest, weights).tolist() if rest else []
    ranked = (RankedGroup(own.lead_story, own.group, score) for own, score in zip(rest, scores, strict=True))
    return sorted(ranked, key=lambda own: -own.score)


def candidates(groups: list[list[Story]], headlines: dict[str, Story]) -> list[Candidate]:
    """Those that a sentence can name. A pro forma figure is no result, and is often tagged amiss."""
    unclear, leading, found = _unclear(groups), set(headlines.values()), []
    stated = {_name_and_period(own) for group in groups for own in group if _is_stated(own)}
    for group in groups:
        is_told = any(story in leading or restates_a_headline(story, headlines) for story in group)
        if not is_told and any(change.size for change in group[0].changes):
            lead_story = _lead_story(group, unclear)
            # A share of revenue, or one part of an expense, would pass for the statement's own row.
            is_namesake = _name_and_period(lead_story) in stated and not any(map(_is_stated, group))
            is_pro_forma = "ProForma" in lead_story.cells.concept[lead_story.lead.focus]
            if not (is_bare(lead_story.name) or is_namesake or is_pro_forma):
                found.append(Candidate(lead_story, group, lead_story in unclear))
    return found


def _unclear(groups: list[list[Story]]) -> set[Story]:
    """Stories outside the statements that share their name and period with other figures.

    Some segment's "Net revenue", under a heading that was not found, would pass for the company's.
    """
    namesakes = defaultdict(set)
    keys = {}
    for number, group in enumerate(groups):
        for story in group:
            keys[story] = *_name_and_period(story), story.lead.unit
            namesakes[keys[story]].add(number)
    return {story for story, key in keys.items() if len(namesakes[key]) > 1 and not _is_stated(story)}


def _name_and_period(story: Story) -> tuple[object, ...]:
    return headline_named(story.name) or story.name.key, story.cells.day[story.lead.focus], story.lead.months


def _is_stated(story: Story) -> bool:
    return story.cells.titles[story.table].is_primary


def _lead_story(group: list[Story], unclear: set[Story]) -> Story:
    """Of the tables that print the same figures, the one that tells them best."""
    heaviest = max(story.weight for story in group)

    def merit(story: Story) -> tuple[object, ...]:
        title = story.cells.titles[story.table]
        return (
            not is_bare(story.name),
            story.cells.day[story.lead.focus],
            story not in unclear,
            len(story.changes) > 1,
            title.is_primary and title.statement != "cash",
            title.is_primary and not story.name.is_cash_adjustment,
            story.weight > 0.7 * heaviest,
            -len(str(story.name)) // 25,
            story.likelihood,
        )

    return max(group, key=merit)
