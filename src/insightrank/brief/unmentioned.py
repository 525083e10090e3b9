"""The large changes that a filing's text passes over, and that a reader would want to know of."""

import math
from collections.abc import Iterator, Sequence
from itertools import combinations

from insightrank.brief.items import Figures, Item
from insightrank.brief.silence import Silence
from insightrank.brief.stories import Story
from insightrank.brief.weights import SHARE_COUNT, Weights
from insightrank.finance.line_items import FOLLOWS_FROM_OTHERS, MECHANICS
from insightrank.finance.signs import FLOWS
from insightrank.insights import figure_words, wording
from insightrank.labels.naming import header_of, needed_terms
from insightrank.labels.wholes import MOST_APART, netted_terms
from insightrank.parse.labels import lowered

MIN_WEIGHT = 0.7
MIN_MOVE = 0.15
MIN_LIKELIHOOD = 0.02  # rarer than this, hardly any company writes of such a row
SAME_EVENT = 0.1  # two changes this near in size, in two statements, are one


def passed_over(stories: Sequence[Story], weights: Weights) -> Iterator[Item]:
    """A jump in the share count, then amounts by size and by how often other filers discuss such a row.

    Only rows of the primary statements count, where there are any: a note's rows are parts of those.
    """
    titles = weights.cells.titles
    any_table = not any(title.is_primary for title in titles)
    stated = [story for story in stories if any_table or titles[story.table].is_primary]
    partners = _partners(stated)
    is_silent = Silence(weights.cells.document).passes_over
    moved = [story for story in stated if _moved(story, weights)]
    shares = [own for own in moved if own.lead.unit == "shares" and SHARE_COUNT.search(own.name.words)]
    yield from (story.item() for story in shares[-1:] if is_silent(story))
    amounts = [story for story in moved if story.lead.unit == weights.currency and _is_of_interest(story)]
    told: list[Story] = []
    for story in sorted(amounts, key=lambda story: -story.lead.size * math.sqrt(story.likelihood)):
        is_told = any(_is_same_event(story, other) or partners.get(story) is other for other in told)
        if is_told or not is_silent(story):
            continue
        told.append(story)
        if story not in partners:
            yield story.item()
        elif is_silent(other := partners[story]):
            old, new = story.lead.old + other.lead.old, story.lead.new + other.lead.new
            if weights.materiality(old, new, story.lead.unit) >= MIN_WEIGHT:
                yield _netted(story, other, old, new)


def _moved(story: Story, weights: Weights) -> bool:
    lead = story.lead
    is_news = bool(lead.new or not lead.months)  # a flow that did not recur was last year's news
    return lead.size >= MIN_MOVE * abs(lead.old) and is_news and not weights.is_aside(lead.focus)


def _is_of_interest(story: Story) -> bool:
    """Not a subtotal, a catch-all, a part of a line, or an entry that only keeps the books in balance."""
    name = story.name
    is_subtotal = story.cells.total[story.lead.focus] or FOLLOWS_FROM_OTHERS.search(story.label)
    is_mechanical = is_subtotal or name.is_cash_effect or MECHANICS.search(name.words)
    return story.lead.weight >= MIN_WEIGHT and story.likelihood >= MIN_LIKELIHOOD and not is_mechanical


def _is_same_event(story: Story, other: Story) -> bool:
    if story.table == other.table:
        return False
    shared = set(needed_terms(header_of(story.label))) & set(needed_terms(header_of(other.label)))
    sizes = [
        (own.lead.size, abs(own.lead.new) if own.lead.months else own.lead.size) for own in (story, other)
    ]
    return bool(shared) or any(math.isclose(*pair, rel_tol=SAME_EVENT) for pair in zip(*sizes, strict=True))


def _partners(stories: Sequence[Story]) -> dict[Story, Story]:
    """Each gross flow of the cash flow statement, with the one that runs the other way."""
    flows = [story for story in stories if story.cells.titles[story.table].statement == "cash"]
    flows.sort(key=lambda story: story.lead.focus)
    partners: dict[Story, Story] = {}
    for (first, one), (second, other) in combinations(enumerate(flows), 2):
        is_opposed = one.lead.new * other.lead.new < 0 and one.lead.months == other.lead.months
        is_free = is_opposed and second - first <= MOST_APART and partners.keys().isdisjoint((one, other))
        if is_free and netted_terms(header_of(one.label), header_of(other.label)):
            partners |= {one: other, other: one}
    return partners


def _netted(story: Story, other: Story, old: float, new: float) -> Item:
    before, after = (story.cells.period[cell] for cell in story.lead.insight.members[-2:])
    now, then = (
        f"{FLOWS[value < 0]} of {figure_words.figure(abs(value), story.lead.unit)}" for value in (new, old)
    )
    item = story.item()
    item.told_with, item.worked_out = [other.lead.insight], True
    item.figures = Figures("columns", [before.noun, after.noun], [old, new], story.lead.unit)
    item.description = wording.sentence(
        f"{story.name.core} and {lowered(other.name.core)} netted to {now}{after.phrase}, "
        f"against {then}{before.phrase}"
    )
    return item
