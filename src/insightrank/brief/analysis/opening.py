"""All that follows the headlines before the ranking does: margins, what drove the results, what diverges."""

from collections.abc import Iterator

from insightrank.brief.analysis.bridge import profit_bridge
from insightrank.brief.analysis.cash_and_debt import cash_and_debt
from insightrank.brief.analysis.divergences import divergences
from insightrank.brief.analysis.margins import margins
from insightrank.brief.analysis.segments import by_segment
from insightrank.brief.analysis.uses_of_cash import borrowing, uses_of_cash
from insightrank.brief.analysis.volume_and_price import volume_and_price
from insightrank.brief.items import Item
from insightrank.brief.stories import Story
from insightrank.finance.lines import CASH, INTEREST, REVENUE
from insightrank.insights.cell_columns import Cells

DRIVERS, DIVERGENCES = "What drove it", "What does not move together"


def analyse(cells: Cells, stories: list[Story], headlines: dict[str, Story]) -> tuple[list[Item], set[Story]]:
    """The items in the order in which they are told, and the stories whose figures they have told."""
    items, told = [], set()
    for item, twins in margins(cells, stories, headlines):
        items.append(item)
        told.update(twins)
    for heading, found in ((DRIVERS, _drivers), (DIVERGENCES, divergences)):
        for item in found(cells, stories, headlines):
            item.heading = heading
            items.append(item)
    used = {cell for item in items if item.heading for cell in item.cells}
    return items, told | {story for story in stories if story.lead.focus in used}


def _drivers(cells: Cells, stories: list[Story], headlines: dict[str, Story]) -> Iterator[Item]:
    """A one-off or a tax that explains the swing in profit leads, with what the text says of it."""
    bridge, swing = profit_bridge(cells, headlines) or (None, None)
    if bridge and swing is not None:
        yield bridge
        yield from (story.item() for story in stories if story.lead.focus == swing)
    if REVENUE in headlines and not headlines[REVENUE].is_alone and headlines[REVENUE].lead.new > 0:
        said = {story.lead.focus: story.lead.insight.mention for story in stories}
        for item in by_segment(cells, stories, headlines[REVENUE].lead):
            mention = said.get(item.insight.focus)  # of the part that moved most
            item.mention = mention if mention and mention.explanation else None
            yield item
        yield from volume_and_price(cells)
    if bridge and swing is None:
        yield bridge
    if CASH in headlines and not headlines[CASH].is_alone:
        yield from uses_of_cash(cells, headlines[CASH].lead)
        yield from () if INTEREST in headlines else borrowing(cells, headlines[CASH].lead)
    if INTEREST not in headlines:
        yield from cash_and_debt(cells, stories)
