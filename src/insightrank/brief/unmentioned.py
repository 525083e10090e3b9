"""The largest changes that a filing's text passes over. Size orders them: the model does not expect them."""

import re

from insightrank.brief.stories import Story
from insightrank.brief.weights import Weights

LENGTH = 5
MIN_WEIGHT = 0.7
MIN_SHARE_MOVE = 0.1

# Sums of other rows, and the accounts that only collect the year's results.
SUBTOTAL = re.compile(
    r"\btotal\b|^net (?:cash|assets)|activities$|^gross |\bbefore\b|comprehensive|retained|accumulated|paid.in"
    r"|holders\W* (?:equity|deficit)|^(?:net |operating )?\W?(?:income|loss|earnings)\b(?! tax)",
    re.I,
)
SHARE_COUNT = re.compile(r"weighted.average|shares outstanding|shares used", re.I)


def largest_changes(groups: list[list[Story]], weights: Weights) -> list[list[Story]]:
    """Of `groups` of repeats: a jump in the share count, then the largest amounts, without subtotals.

    Only rows of the primary statements count, where there are any: a note's rows are parts of those.
    """
    cells = weights.cells
    any_table = not any(title.is_primary for title in cells.titles.values())
    shares, amounts = [], []
    for group in groups:
        story = next((each for each in group if any_table or cells.titles[each.table].is_primary), None)
        if story is None or weights.is_aside(story.lead.focus):
            continue
        lead = story.lead
        if lead.unit == "shares" and SHARE_COUNT.search(story.name):
            if lead.size >= MIN_SHARE_MOVE * abs(lead.old):
                shares.append(group)
        elif lead.unit == weights.currency and lead.weight >= MIN_WEIGHT and not _is_subtotal(story):
            amounts.append((lead.size, group))
    amounts.sort(key=lambda entry: -entry[0])
    return [*shares[-1:], *(group for _, group in amounts)][:LENGTH]


def _is_subtotal(story: Story) -> bool:
    return story.cells.total[story.lead.focus] or bool(SUBTOTAL.search(story.label))
