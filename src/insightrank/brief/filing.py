"""A filing's brief: headlines, then the rest by probability and materiality, then what the text passes over."""

from dataclasses import replace

from insightrank.brief.headlines import find_headlines, restates_a_headline
from insightrank.brief.model import BriefSettings, Item, Row
from insightrank.brief.repeats import group_repeats
from insightrank.brief.stories import Story, find_stories, join_years_to_date, likelihood
from insightrank.brief.unmentioned import largest_changes
from insightrank.brief.weights import Weights
from insightrank.insights.cells import Cells
from insightrank.read.document import Document

STATE_ORDER = {"quoted": 0, "named": 1}
HEADLINE_STEP = 0.1  # headlines score above 1, which nothing else reaches
SECONDARY = 0.5  # the weight of a trend or a standing, which a change of the same cell tells better


def filing_items(
    document: Document, insights: list[Row], settings: BriefSettings
) -> tuple[list[Item], list[Item]]:
    """(The ranking, best first; the largest changes with no mention found.)"""
    cells = Cells(document)
    weights = Weights(cells)
    stories = find_stories(cells, insights, weights)
    headlines = {} if settings.per_table else find_headlines(stories, weights)
    leading = {
        story: (name, 1 + HEADLINE_STEP * (len(headlines) - place))
        for place, (name, story) in enumerate(headlines.items())
    }
    if settings.top is None:
        return _every_candidate(insights, stories, leading), []
    if settings.per_table:
        return [_item(story, [story]) for story in sorted(stories, key=lambda story: -story.score)], []

    items, rest = [], []
    for group in group_repeats(join_years_to_date(stories)):
        tellers = [story for story in group if story in leading]
        items += [_headline(_item(story, group), *leading[story]) for story in tellers]
        if not any(story in leading or restates_a_headline(story, headlines) for story in group):
            rest.append(group)
    items.sort(key=lambda item: -item.score)
    rest.sort(key=lambda group: -max(story.score for story in group))
    room = max(0, settings.top - len(items))
    items += [_item(_teller(group), group) for group in rest[:room]]
    silent = [group for group in rest[room:] if _said(group).get("state") == "none"]
    return items, [_item(_teller(group), group) for group in largest_changes(silent, weights)]


def _every_candidate(
    insights: list[Row], stories: list[Story], leading: dict[Story, tuple[str, float]]
) -> list[Item]:
    weights = {change.focus: change.weight for story in stories for change in story.changes}
    headlines = {story.lead.insight["id"]: headline for story, headline in leading.items()}
    items = []
    for insight in insights:
        weight = weights.get(insight["focus"], 0) * (1 if insight["type"] == "change" else SECONDARY)
        item = Item(insight, likelihood(insight) * weight, insight["description"], insight)
        items.append(_headline(item, *headlines[insight["id"]]) if insight["id"] in headlines else item)
    return sorted(items, key=lambda item: -item.score)


def _teller(group: list[Story]) -> Story:
    """Of the tables that print the same figures, the one that tells them best."""

    def merit(story: Story) -> tuple[object, ...]:
        title = story.cells.titles[story.table]
        return (
            story.cells.day[story.lead.focus],
            -story.lead.months,
            title.is_primary and title.statement != "cash",
            story.lead.weight > 0.7 * max(other.lead.weight for other in group),
            len(story.changes),
            -len(story.name) // 25,
            story.score,
        )

    return max(group, key=merit)


def _said(group: list[Story]) -> Row:
    """The insight of which the text says most."""
    insights = (change.insight for story in group for change in story.changes)
    return min(insights, key=lambda insight: STATE_ORDER.get(insight.get("state") or "", len(STATE_ORDER)))


def _headline(item: Item, name: str, score: float) -> Item:
    return replace(item, headline=name, score=score)


def _item(teller: Story, group: list[Story]) -> Item:
    description, told_with = teller.tell()
    return Item(
        teller.lead.insight,
        max(story.score for story in group),
        description,
        _said([teller, *group]),
        repeats=sorted({story.table for story in group} - {teller.table}),
        restated=teller.restated,
        told_with=told_with,
    )
