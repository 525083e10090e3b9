"""The cash that a company holds and the debt that it owes, as its balance sheet prints them."""

from collections.abc import Iterator

from insightrank.brief.analysis.figures import Pair, amount, periods, worked_item
from insightrank.brief.items import Figures, Item
from insightrank.brief.stories import Story
from insightrank.finance import analysed_lines as lines
from insightrank.insights import wording
from insightrank.insights.cell_columns import Cells
from insightrank.parse.labels import lowered

MOST_ROWS = 3  # of cash, and of debt
SMALL_ROW = 0.03  # of the largest


def cash_and_debt(cells: Cells, stories: list[Story]) -> Iterator[Item]:
    """Nothing is added up, since what counts as debt is the filer's to say. Its own total may be given."""
    titles = cells.titles
    stated = [
        own for own in stories if titles[own.table].is_primary and titles[own.table].statement == "balance"
    ]
    held = _rows(lines.CASH_HELD, stated)
    if not held:
        return
    first = held[0].lead
    totals = [
        own for own in _rows(lines.TOTAL_DEBT, stories) if own.like(first) and not cells.part(own.lead.focus)
    ]
    owed = [own for own in _rows(lines.DEBT, stated) if own.like(first)]
    least = sum(own.lead.new for own in owed) * (1 - SMALL_ROW)
    owed = [own for own in totals if 0 < least <= own.lead.new <= 1.2 * least][:1] or owed
    rows = [own for own in [*held, *owed] if own.like(first) and own.lead.unit == first.unit]
    rows = [
        own
        for own in rows
        if max(own.lead.old, own.lead.new) >= SMALL_ROW * max(row.lead.new for row in rows)
    ]
    names = [own.name.core for own in rows]
    if len(rows) > 1 and len(set(names)) == len(names) and max(len(held), len(owed)) <= MOST_ROWS:
        (before, after), pairs = periods(cells, first), [Pair.of(own.lead) for own in rows]
        parts = [
            f"{lowered(name)} {amount(own.new, first.unit)} ({amount(own.old, first.unit)})"
            for name, own in zip(names, pairs, strict=True)
        ]
        text = wording.sentence(f"balances{after.phrase} (and{before.phrase}): {'; '.join(parts)}")
        figures = Figures("bars", names, [own.new for own in pairs], first.unit)
        item = worked_item(cells, "bridge", "cash and debt", text, pairs, figures)
        item.worked_out = False
        yield item


def _rows(line: lines.Line, stories: list[Story]) -> list[Story]:
    return [own for own in stories if line.fits("", own.label) and min(own.lead.old, own.lead.new) >= 0]
