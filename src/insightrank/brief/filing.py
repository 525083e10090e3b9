"""A filing's brief: headlines, the rest by probability and materiality, and what the text passes over."""

from itertools import islice

from insightrank.brief.headlines import find_headlines, missing_headlines
from insightrank.brief.items import Brief, BriefSettings, Insight, Item
from insightrank.brief.order import RankedGroup, order_the_rest
from insightrank.brief.repeated_figures import group_repeats
from insightrank.brief.stories import Story, find_stories, join_years_to_date
from insightrank.brief.unmentioned import passed_over
from insightrank.brief.weights import Weights
from insightrank.errors import require
from insightrank.insights.cell_columns import Cells
from insightrank.insights.types.registry import type_named
from insightrank.parse.words import stems

HEADLINE_STEP = 0.1  # headlines score above 1, which nothing else reaches
SECONDARY = 0.5  # the weight of a trend or a standing, which a change of the same cell tells better
UNMENTIONED = 5

Leading = dict[Story, tuple[str, float]]  # each headline's name and score


def filing_brief(cells: Cells, insights: list[Insight], settings: BriefSettings) -> Brief:
    """The ranking, best first; the largest changes with no mention found; and what could not be found."""
    weights = Weights(cells)
    stories = find_stories(insights, weights)
    if settings.unmentioned:
        return Brief(cells.document, list(passed_over(_current(stories, weights), weights)))
    if settings.about:
        return _about(stories, weights, settings.about)
    headlines = {} if settings.per_table else find_headlines(stories, weights)
    items, unmentioned = _items(insights, stories, headlines, weights, settings)
    notes = [] if items else ["no figure changed between like periods"]
    missing = [] if settings.per_table or not items else missing_headlines(headlines)
    if missing and cells.document.form and not (headlines or any(title.is_primary for title in cells.titles)):
        notes.append("found no financial statements; if they are in an exhibit, give the whole submission")
    elif missing and cells.document.form:
        notes.append(f"found no headline for {' or '.join(missing)}")
    return Brief(cells.document, items, unmentioned, notes)


def _current(stories: list[Story], weights: Weights) -> list[Story]:
    return [story for story in stories if weights.is_current(story.lead.focus) and not story.skips_a_year]


def _about(stories: list[Story], weights: Weights, about: str) -> Brief:
    """The changes whose names hold all the words of `about`."""
    wanted = stems(about)
    kept = [own for own in stories if wanted <= stems(own.name.words) and weights.is_current(own.lead.focus)]
    require(bool(wanted and kept), f"no row that changed has {about!r} in its name")
    return Brief(weights.cells.document, [*map(_item, order_the_rest(group_repeats(kept), {}))])


def _items(
    insights: list[Insight],
    stories: list[Story],
    headlines: dict[str, Story],
    weights: Weights,
    settings: BriefSettings,
) -> tuple[list[Item], list[Item]]:
    leading = {
        story: (name, 1 + HEADLINE_STEP * (len(headlines) - place))
        for place, (name, story) in enumerate(headlines.items())
    }
    if settings.top is None:
        return _every_candidate(insights, weights, leading), []
    if settings.per_table:
        items = [_item(RankedGroup(story, [story], story.likelihood * story.weight)) for story in stories]
        return sorted(items, key=lambda item: -item.score), []

    stories = _current(stories, weights) or stories
    groups = group_repeats(stories if weights.annual else join_years_to_date(stories))
    group_of = {story: group for group in groups for story in group}
    ranked = [
        RankedGroup(story, group_of.get(story, [story]), score) for story, (_, score) in leading.items()
    ]
    ranked += order_the_rest(groups, headlines)
    items = []
    for ranked_group in ranked[: settings.top]:
        item = _item(ranked_group)
        if ranked_group.lead_story in leading:
            item.headline = leading[ranked_group.lead_story][0]
        items.append(item)
    shown = {story for ranked_group in ranked[: settings.top] for story in ranked_group.group}
    return items, list(
        islice(passed_over([own for own in stories if own not in shown], weights), UNMENTIONED)
    )


def _every_candidate(insights: list[Insight], weights: Weights, leading: Leading) -> list[Item]:
    headlines = {story.lead.insight.id: headline for story, headline in leading.items()}
    items = []
    for insight in insights:
        focus, kind = insight.focus, insight.type
        old, new = (0, insight.point) if not type_named(kind).over_time else insight.values[-2:]
        weight = weights.of_change(focus, old, new) * (1 if kind == "change" else SECONDARY)
        name, score = headlines.get(insight.id, (None, (insight.probability or 0) * weight))
        items.append(Item(insight, score, insight.description, insight.mention, headline=name))
    return sorted(items, key=lambda item: -item.score)


def _item(ranked_group: RankedGroup) -> Item:
    description, told_with = ranked_group.lead_story.tell()
    return Item(
        ranked_group.lead_story.lead.insight,
        ranked_group.score,
        description,
        ranked_group.lead_story.lead.insight.mention,
        restated=ranked_group.lead_story.restated,
        repeats=sorted({story.table for story in ranked_group.group} - {ranked_group.lead_story.table}),
        told_with=told_with,
    )
