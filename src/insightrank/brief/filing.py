"""A filing's brief: headlines, what drove them, the rest in a fitted order, and what the text passes over."""

from itertools import islice
from typing import TYPE_CHECKING

from insightrank.brief.analysis.opening import analyse
from insightrank.brief.headlines import find_headlines, missing_headlines
from insightrank.brief.items import Brief, BriefSettings, Insight, Item
from insightrank.brief.order import Order, RankedGroup, order_the_rest
from insightrank.brief.repeated_figures import group_repeats
from insightrank.brief.stories import Story, find_stories, join_years_to_date
from insightrank.brief.unmentioned import passed_over
from insightrank.brief.weights import Weights
from insightrank.insights.cell_columns import Cells
from insightrank.insights.types.registry import type_named

if TYPE_CHECKING:
    from insightrank.brief.past.recall import History

HEADLINE_STEP = 0.1  # headlines score above 1, which nothing else exceeds
SECONDARY = 0.5  # the weight of a trend or a standing, which a change of the same cell tells better
TOLD_ABOVE = 0.2  # what is left of the score of a row whose figures the opening has given
MOST_UNMENTIONED = 5


def filing_brief(
    cells: Cells, insights: list[Insight], settings: BriefSettings, history: History | None = None
) -> Brief:
    """The ranking, best first; the largest changes with no mention found; and what could not be found."""
    weights = Weights(cells)
    stories = find_stories(insights, weights)
    current, since = current_stories(stories, weights), []
    if history and history.documents:
        from insightrank.brief.past.since import look_back

        since = look_back(current, weights, history)
    if settings.unmentioned:
        return Brief(cells.document, list(passed_over(current, weights)))
    headlines = {} if settings.per_table and not settings.about else find_headlines(stories, weights)
    if settings.about:
        from insightrank.brief.about import about_brief

        return about_brief(current, headlines, weights, settings.about)
    brief = Brief(cells.document, [], since=since)
    if settings.top is None:
        brief.items = _every_candidate(insights, weights, headlines)
    elif settings.per_table:
        brief.items = sorted((story.item() for story in stories), key=lambda item: -item.score)
    else:
        ranked = ranking(current or stories, headlines, weights, top=settings.top)
        shown = {story for _, group in ranked for story in group}
        brief.items = [item for item, _ in ranked]
        rest = [own for own in current or stories if own not in shown]
        brief.unmentioned = list(islice(passed_over(rest, weights), MOST_UNMENTIONED))
    brief.notes = _notes(cells, headlines, brief.items, settings)
    if history and history.documents and not since:
        brief.notes.append("found no clear difference from the earlier filings")
    return brief


def current_stories(stories: list[Story], weights: Weights) -> list[Story]:
    return [story for story in stories if weights.is_current(story.lead.focus) and not story.skips_a_year]


def grouped(stories: list[Story], weights: Weights) -> list[list[Story]]:
    return group_repeats(stories if weights.annual else join_years_to_date(stories))


def ranking(
    stories: list[Story], headlines: dict[str, Story], weights: Weights, top: int, order: Order | None = None
) -> list[tuple[Item, list[Story]]]:
    """The first `top` items, each with the stories that print its figures."""
    groups = grouped(stories, weights)
    group_of = {story: group for group in groups for story in group}
    group_of_id = {story.lead.insight.id: group for story, group in group_of.items()}
    ranked = []
    for name, story in headlines.items():
        item = RankedGroup(story, group_of.get(story, [story]), _headline_score(name, headlines)).item()
        item.headline = name
        ranked.append((item, group_of.get(story, [story])))
    analysed, told = analyse(weights.cells, stories, headlines)
    leading = {item.insight.id for item, _ in ranked}
    for item in (own for own in analysed if own.insight.id not in leading):
        item.score = 1.0
        ranked.append((item, group_of_id.get(item.insight.id, [])))
    shown = {story for _, group in ranked for story in group}
    rest = order_the_rest([own for own in groups if shown.isdisjoint(own)], headlines, weights, order)
    for own in rest:
        own.score *= 1 if told.isdisjoint(own.group) else TOLD_ABOVE
    rest.sort(key=lambda own: -own.score)
    return ranked[:top] + [(own.item(), own.group) for own in rest[: max(0, top - len(ranked))]]


def _notes(
    cells: Cells, headlines: dict[str, Story], items: list[Item], settings: BriefSettings
) -> list[str]:
    if not items:
        return ["no figure changed between like periods"]
    missing = missing_headlines(headlines)
    if settings.per_table or not (missing and cells.document.form):
        return []
    if headlines or any(title.is_primary for title in cells.titles):
        return [f"found no headline for {' or '.join(missing)}"]
    return ["found no financial statements; if they are in an exhibit, give the whole submission"]


def _headline_score(name: str, headlines: dict[str, Story]) -> float:
    return 1 + HEADLINE_STEP * (len(headlines) - list(headlines).index(name))


def _every_candidate(insights: list[Insight], weights: Weights, headlines: dict[str, Story]) -> list[Item]:
    leading = {
        story.lead.insight.id: (name, _headline_score(name, headlines)) for name, story in headlines.items()
    }
    items = []
    for insight in insights:
        focus, kind = insight.focus, insight.type
        old, new = (0, insight.point) if not type_named(kind).over_time else insight.values[-2:]
        weight = weights.of_change(focus, old, new) * (1 if kind == "change" else SECONDARY)
        name, score = leading.get(insight.id, (None, (insight.probability or 0) * weight))
        items.append(Item(insight, score, insight.description, insight.mention, headline=name))
    return sorted(items, key=lambda item: -item.score)
