"""What the company spent on its plant, on other companies and on its shareholders."""

from collections.abc import Iterator

from insightrank.brief.analysis.figures import Pair, amount, fitting, pairs_beside, periods, worked_item
from insightrank.brief.items import Figures, Item
from insightrank.brief.stories import Change
from insightrank.finance import analysed_lines as lines
from insightrank.insights import wording
from insightrank.insights.cell_columns import Cells

USES = {
    "capital spending": lines.CAPITAL_SPENDING,
    "acquisitions": lines.ACQUISITIONS,
    "share repurchases": lines.REPURCHASES,
    "dividends": lines.DIVIDENDS,
}
MOST_ROWS = 3  # of one use
SMALL_USE = 0.02  # of the largest


def spending(cells: Cells, cash: Change, line: lines.Line) -> list[Pair]:
    """The outflows of `line` between operating cash flow and the end of the financing activities."""
    rows = [own for own in pairs_beside(cells, cash) if own.cell > cash.focus]
    ends = [
        own.cell for own in rows if lines.FINANCING_TOTAL.fits(cells.concept[own.cell], cells.label[own.cell])
    ]
    found = fitting(line, cells, [own for own in rows if own.cell < min(ends, default=len(cells))])
    found = [own for own in found if own.old or own.new]
    is_signed = any(min(own.old, own.new) < 0 for own in rows)  # a few filers print outflows without a sign
    is_clear = all(max(own.old, own.new) <= 0 or not is_signed for own in found)
    return found if is_clear and len(found) <= MOST_ROWS else []


def total_spent(rows: list[Pair]) -> Pair:
    return Pair(sum(abs(own.old) for own in rows), sum(abs(own.new) for own in rows), ())


def uses_of_cash(cells: Cells, cash: Change) -> Iterator[Item]:
    rows = {name: found for name, line in USES.items() if (found := spending(cells, cash, line))}
    spent = sorted(((name, total_spent(own)) for name, own in rows.items()), key=lambda own: -own[1].new)
    told = {name: own for name, own in spent if max(own.old, own.new) >= SMALL_USE * spent[0][1].new > 0}
    if len(told) > 1:
        before, after = periods(cells, cash)
        parts = [f"{name} {_figure(own.new, cash)} ({_figure(own.old, cash)})" for name, own in told.items()]
        text = wording.sentence(f"cash spent{after.phrase} (and{before.phrase}): {'; '.join(parts)}")
        labels = [name.capitalize() for name in told]
        figures = Figures("bars", labels, [own.new for own in told.values()], cash.unit)
        yield worked_item(
            cells, "bridge", "uses of cash", text, [row for own in told for row in rows[own]], figures
        )


def _figure(size: float, cash: Change) -> str:
    return amount(size, cash.unit) if size else "none"
