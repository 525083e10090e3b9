"""The cash that a company holds and the debt that it owes, as its balance sheet prints them."""

from collections.abc import Iterator

from insightrank.brief.analysis.figures import Pair, amount, periods, worked_item
from insightrank.brief.items import Figures, Item
from insightrank.brief.stories import Story
from insightrank.finance import analysed_lines as lines
from insightrank.insights import wording
from insightrank.insights.cell_columns import Cells
from insightrank.parse.labels import lowered

MOST_ROWS = 4  # of cash, and of debt
SMALL_ROW = 0.03  # of the largest


def cash_and_debt(cells: Cells, stories: list[Story]) -> Iterator[Item]:
    """Debts are not added up, since what counts as debt is the filer's to say. Its own total may be given."""
    titles = cells.titles
    stated = [
        own for own in stories if titles[own.table].is_primary and titles[own.table].statement == "balance"
    ]
    held = _rows(lines.CASH_HELD, stated)
    if not held:
        return
    first = held[0].lead
    below = stated[stated.index(held[0]) + 1 :][:1]  # further down, plain "Investments" are stakes in others
    held[1:1] = [own for own in below if own.label.lower() == "investments"]
    totals = [
        own for own in _rows(lines.TOTAL_DEBT, stories) if own.like(first) and not cells.part(own.lead.focus)
    ]
    owed = [own for own in _rows(lines.DEBT, stated) if own.like(first)]
    least = sum(own.lead.new for own in owed) * (1 - SMALL_ROW)
    owed = [own for own in totals if 0 < least <= own.lead.new <= 1.2 * least][:1] or owed
    rows = [own for own in [*held, *owed] if own.like(first) and own.lead.unit == first.unit]
    rows = _large([own for own in rows if own in held]) + _large([own for own in rows if own not in held])
    names = [own.name.core for own in rows]
    for place, own in enumerate(rows):  # a balance sheet lists the current ones first
        if own in held and names[:place].count(names[place]) == 1:
            names[place] += ", non-current"
    if len(rows) > 1 and len(set(names)) == len(names) and max(len(held), len(owed)) <= MOST_ROWS:
        (before, after), pairs = periods(cells, first), [Pair.of(own.lead) for own in rows]
        parts = [
            f"{lowered(name)} {amount(own.new, first.unit)} ({amount(own.old, first.unit)})"
            for name, own in zip(names, pairs, strict=True)
        ]
        cash = [pair for own, pair in zip(rows, pairs, strict=True) if own in held]
        if is_added := len(cash) > 1 and not any(cells.total[own.cell] for own in cash):
            old = amount(sum(own.old for own in cash), first.unit)
            new = amount(sum(own.new for own in cash), first.unit)
            parts[len(cash) - 1] += f", which together make {new} ({old})"
        text = wording.sentence(f"balances{after.phrase} (and{before.phrase}): {'; '.join(parts)}")
        figures = Figures("bars", names, [own.new for own in pairs], first.unit)
        item = worked_item(cells, "bridge", "cash and debt", text, pairs, figures)
        item.worked_out = is_added
        yield item


def _large(rows: list[Story]) -> list[Story]:
    least = SMALL_ROW * max((own.lead.new for own in rows), default=0)
    return [own for own in rows if max(own.lead.old, own.lead.new) >= least and own.lead.old + own.lead.new]


def _rows(line: lines.Line, stories: list[Story]) -> list[Story]:
    return [own for own in stories if line.fits("", own.label) and min(own.lead.old, own.lead.new) >= 0]
