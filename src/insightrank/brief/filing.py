"""A filing's brief: headlines, the rest by probability and materiality, and what the text passes over."""

from collections import Counter, defaultdict
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from insightrank.brief.headlines import find_headlines, headline_named, restates_a_headline
from insightrank.brief.model import BriefSettings, Item, Row
from insightrank.brief.repeats import group_repeats
from insightrank.brief.second_look import SecondLook
from insightrank.brief.stories import Story, find_stories, join_years_to_date, likelihood
from insightrank.brief.unmentioned import largest_changes
from insightrank.brief.weights import Weights
from insightrank.insights.cells import Cells
from insightrank.read.document import Document

STATE_ORDER = {"quoted": 0, "named": 1}
HEADLINE_STEP = 0.1  # headlines score above 1, which nothing else reaches
SECONDARY = 0.5  # the weight of a trend or a standing, which a change of the same cell tells better
UNMENTIONED = 5
UNCLEAR = 0.1
SAME_TABLE, MAX_SAME_TABLE = 0.88, 4


class _Told(NamedTuple):
    teller: Story
    group: list[Story]  # all that print the same figures, the teller included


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

    groups = group_repeats(stories if weights.annual else join_years_to_date(stories))
    unclear = _unclear(groups)
    items, rest = [], []
    for group in groups:
        items += [_headline(_item(story, group), *leading[story]) for story in group if story in leading]
        if group[0].lead.size and not any(
            story in leading or restates_a_headline(story, headlines) for story in group
        ):
            rest.append(_Told(_teller(group, unclear), group))
    items.sort(key=lambda item: -item.score)
    scores = _varied_scores(rest, unclear)
    rest.sort(key=lambda told: -scores[told.teller])
    room = max(0, settings.top - len(items))
    items += [replace(_item(*told), score=scores[told.teller]) for told in rest[:room]]
    look = SecondLook(document)
    tellers = {story.lead.insight["id"]: story for story in stories}
    for item in items:
        if item.state == "none":
            item.said = look.mention(tellers[item.insight["id"]]) or item.said
    silent = {told.teller: told for told in rest[room:] if _said(told.group).get("state") == "none"}
    largest = largest_changes(list(silent), weights)
    passed_over = (story for story in largest if not (look.has_figure(story) or look.mention(story)))
    return items, [_item(*silent[story]) for story in islice(passed_over, UNMENTIONED)]


def _unclear(groups: list[list[Story]]) -> set[Story]:
    """Stories outside the statements that share their name and period with other figures.

    Some segment's "Net revenue", under a heading that was not found, would pass for the company's.
    """
    namesakes = defaultdict(set)
    keys = {}
    for number, group in enumerate(groups):
        for story in group:
            name = headline_named(story.name) or story.name.lower()
            keys[story] = name, story.cells.day[story.lead.focus], story.lead.months, story.lead.unit
            namesakes[keys[story]].add(number)
    return {
        story
        for story, key in keys.items()
        if len(namesakes[key]) > 1 and not story.cells.titles[story.table].is_primary
    }


def _varied_scores(rest: list[_Told], unclear: set[Story]) -> dict[Story, float]:
    """Each teller's score: its best repeat's, less for an unclear name and each better row of its table."""
    scores = {
        teller: max(story.score for story in group) * (UNCLEAR if teller in unclear else 1)
        for teller, group in rest
    }
    better: Counter[int] = Counter()
    for teller in sorted(scores, key=lambda story: -scores[story]):
        scores[teller] *= SAME_TABLE ** min(better[teller.table], MAX_SAME_TABLE)
        better[teller.table] += 1
    return scores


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


def _teller(group: list[Story], unclear: set[Story]) -> Story:
    """Of the tables that print the same figures, the one that tells them best."""
    heaviest = max(story.lead.weight for story in group)

    def merit(story: Story) -> tuple[object, ...]:
        title = story.cells.titles[story.table]
        return (
            story.cells.day[story.lead.focus],
            story not in unclear,
            len(story.changes) > 1,
            title.is_primary and title.statement != "cash",
            title.is_primary and not story.name.startswith("Cash flow statement"),
            story.lead.weight > 0.7 * heaviest,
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
