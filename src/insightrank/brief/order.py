"""The order of a filing's stories after its headlines: each figure once, by probability and weight."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from insightrank.brief.headlines import headline_named, restates_a_headline
from insightrank.brief.stories import Story
from insightrank.insights.names import is_bare

UNCLEAR = 0.1
SAME_TABLE, MAX_SAME_TABLE = 0.88, 4


@dataclass(slots=True)
class RankedGroup:
    """Figures that a filing prints, perhaps in several tables."""

    lead_story: Story
    group: list[Story]  # every story that has them, the lead_story included
    score: float


def order_the_rest(groups: list[list[Story]], headlines: dict[str, Story]) -> list[RankedGroup]:
    """The `groups` of repeats that changed and hold no headline, best first.

    The score is the group's highest probability times its lead story's weight, less for an unclear name and
    for each better row of the same table.
    """
    unclear, leading = _unclear(groups), set(headlines.values())
    rest = []
    for group in groups:
        is_told = any(story in leading or restates_a_headline(story, headlines) for story in group)
        if not is_told and any(change.size for change in group[0].changes):
            lead_story = _lead_story(group, unclear)
            if is_bare(lead_story.name):
                continue
            best = lead_story.weight * max(story.likelihood for story in group)
            rest.append(RankedGroup(lead_story, group, best * UNCLEAR if lead_story in unclear else best))
    better: Counter[int] = Counter()
    for ranked_group in sorted(rest, key=lambda ranked_group: -ranked_group.score):
        ranked_group.score *= SAME_TABLE ** min(better[ranked_group.lead_story.table], MAX_SAME_TABLE)
        better[ranked_group.lead_story.table] += 1
    return sorted(rest, key=lambda ranked_group: -ranked_group.score)


def _unclear(groups: list[list[Story]]) -> set[Story]:
    """Stories outside the statements that share their name and period with other figures.

    Some segment's "Net revenue", under a heading that was not found, would pass for the company's.
    """
    namesakes = defaultdict(set)
    keys = {}
    for number, group in enumerate(groups):
        for story in group:
            name = headline_named(story.name) or story.name.key
            keys[story] = name, story.cells.day[story.lead.focus], story.lead.months, story.lead.unit
            namesakes[keys[story]].add(number)
    return {
        story
        for story, key in keys.items()
        if len(namesakes[key]) > 1 and not story.cells.titles[story.table].is_primary
    }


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
