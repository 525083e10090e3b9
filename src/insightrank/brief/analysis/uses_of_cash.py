"""What the company spent on its plant, on other companies and on its shareholders, and what it borrowed."""

from collections.abc import Iterator

from insightrank.brief.analysis.figures import (
    Pair,
    amount,
    fitting,
    listed,
    pairs_beside,
    periods,
    worked_item,
)
from insightrank.brief.items import Figures, Item
from insightrank.brief.stories import Change
from insightrank.finance import analysed_lines as lines
from insightrank.insights import wording
from insightrank.insights.cell_columns import Cells
from insightrank.parse.labels import lowered, tidy

USES = {
    "capital spending": lines.CAPITAL_SPENDING,
    "acquisitions": lines.ACQUISITIONS,
    "share repurchases": lines.REPURCHASES,
    "dividends": lines.DIVIDENDS,
}
TOTALS = {"investing": lines.INVESTING_TOTAL, "financing": lines.FINANCING_TOTAL}
MOST_ROWS = 3  # of one use
LARGE_FLOW = 0.25  # of operating cash flow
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
    """The totals of investing and financing, and those of `USES` that the statement has."""
    rows = {name: found for name, line in USES.items() if (found := spending(cells, cash, line))}
    spent = sorted(((name, total_spent(own)) for name, own in rows.items()), key=lambda own: -own[1].new)
    told = {name: own for name, own in spent if max(own.old, own.new) >= SMALL_USE * spent[0][1].new > 0}
    if not told:
        return
    (before, after), beside = periods(cells, cash), pairs_beside(cells, cash)
    totals = {
        name: found[0] for name, line in TOTALS.items() if len(found := fitting(line, cells, beside)) == 1
    }
    totals = {name: own for name, own in totals.items() if _has_signs(cells, own) and len(own.cells) == 2}
    flows = [f"{name} {_flow(own.new, cash)} ({_flow(own.old, cash)})" for name, own in totals.items()]
    parts = [f"{name} {_figure(own.new, cash)} ({_figure(own.old, cash)})" for name, own in told.items()]
    text = (
        f"cash flows{after.phrase} (and{before.phrase}): {listed(flows)}. Among the outflows" if flows else ""
    )
    text = text or f"among the cash outflows{after.phrase} (and{before.phrase})"
    figures = Figures(
        "bars", [name.capitalize() for name in told], [own.new for own in told.values()], cash.unit
    )
    used = [*(row for own in told for row in rows[own]), *totals.values()]
    yield worked_item(
        cells, "bridge", "uses of cash", wording.sentence(f"{text}: {'; '.join(parts)}"), used, figures
    )


def borrowing(cells: Cells, cash: Change) -> Iterator[Item]:
    """The largest inflow and outflow of debt as printed, if either is large beside operating cash flow."""
    beside = pairs_beside(cells, cash)
    ends = [fitting(line, cells, beside) for line in TOTALS.values()]
    if [*map(len, ends)] != [1, 1]:
        return
    rows = [own for own in beside if ends[0][0].cell < own.cell < ends[1][0].cell and len(own.cells) == 2]
    rows = [own for own in fitting(lines.DEBT_FLOW, cells, rows) if not cells.total[own.cell]]
    labels = [lowered(tidy(cells.label[own.cell])) for own in rows]
    rows = [own for own, label in zip(rows, labels, strict=True) if own.new and labels.count(label) == 1]
    rows.sort(key=lambda own: -abs(own.new))
    if not rows or abs(rows[0].new) < LARGE_FLOW * abs(cash.new) or min(own.new for own in beside) >= 0:
        return
    told = [rows[0], *[own for own in rows if own.new * rows[0].new < 0][:1]]
    before, after = periods(cells, cash)
    names = [tidy(cells.label[own.cell]) for own in told]
    parts = [
        f"{lowered(name)} {_flow(own.new, cash)} ({_flow(own.old, cash) if own.old else 'none'})"
        for name, own in zip(names, told, strict=True)
    ]
    text = wording.sentence(f"among the flows of debt{after.phrase} (and{before.phrase}): {'; '.join(parts)}")
    figures = Figures("bars", names, [own.new for own in told], cash.unit)
    item = worked_item(cells, "bridge", "borrowing", text, told, figures)
    item.worked_out = False
    yield item


def _has_signs(cells: Cells, total: Pair) -> bool:
    """A few filers print "cash used" without a sign."""
    words = cells.label[total.cell].lower()
    return min(total.old, total.new) < 0 or "used" not in words or "provided" in words


def _flow(value: float, cash: Change) -> str:
    return f"{'used' if value < 0 else 'provided'} {amount(value, cash.unit)}"


def _figure(size: float, cash: Change) -> str:
    return amount(size, cash.unit) if size else "none"
