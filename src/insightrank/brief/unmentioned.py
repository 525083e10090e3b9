"""The largest changes that a filing's text passes over. Size orders them: the model does not expect them."""

from insightrank.brief.stories import Story
from insightrank.brief.weights import SHARE_COUNT, Weights
from insightrank.finance.line_items import FOLLOWS_FROM_OTHERS

MIN_WEIGHT = 0.7
MIN_MOVE = 0.1


def largest_changes(stories: list[Story], weights: Weights) -> list[Story]:
    """A jump in the share count, then the largest amounts that moved by a tenth or more, without subtotals.

    Only rows of the primary statements count, where there are any: a note's rows are parts of those.
    """
    titles = weights.cells.titles
    any_table = not any(title.is_primary for title in titles)
    moved = [
        story
        for story in stories
        if (any_table or titles[story.table].is_primary)
        and story.lead.size >= MIN_MOVE * abs(story.lead.old)
        and (story.lead.new or not story.lead.months)  # a flow that did not recur was last year's news
        and not weights.is_aside(story.lead.focus)
    ]
    shares = [
        story for story in moved if story.lead.unit == "shares" and SHARE_COUNT.search(story.name.words)
    ]
    amounts = [
        story
        for story in moved
        if story.lead.unit == weights.currency and story.lead.weight >= MIN_WEIGHT and not _is_subtotal(story)
    ]
    return [*shares[-1:], *sorted(amounts, key=lambda story: -story.lead.size)]


def _is_subtotal(story: Story) -> bool:
    return story.cells.total[story.lead.focus] or bool(
        FOLLOWS_FROM_OTHERS.search(story.label) or "comprehensive" in story.name.words
    )
