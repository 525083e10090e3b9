"""Which lines take the earlier period's profit to the later one's, by the income statement's own sums."""

from collections.abc import Iterator
from typing import NamedTuple

from insightrank.brief.analysis.figures import (
    Pair,
    amount,
    fitting,
    listed,
    pairs_beside,
    periods,
    worked_item,
)
from insightrank.brief.analysis.margins import signed_profit
from insightrank.brief.items import Figures, Item
from insightrank.brief.stories import Story
from insightrank.finance import analysed_lines as lines
from insightrank.finance.lines import INTEREST, NET, REVENUE
from insightrank.finance.signs import read_signs
from insightrank.finance.sums import Sum, find_sums
from insightrank.insights import wording
from insightrank.insights.cell_columns import Cells
from insightrank.insights.names import MEASURE, is_bare
from insightrank.parse.labels import lowered

MOST_STEPS = 5
SMALL_STEP = 0.04  # of the largest
MOST_OF_SWING = 0.5
LEAST_SWING = 0.05  # of the earlier profit


class Step(NamedTuple):
    row: Pair
    effect: float  # on the profit
    name: str
    words: str  # "higher research and development"
    is_tax: bool


def profit_bridge(cells: Cells, headlines: dict[str, Story]) -> tuple[Item, int | None] | None:
    """The item, and the cell of a one-off or a tax that explains the swing. None unless the sums close."""
    net, top = headlines.get(NET), headlines.get(INTEREST) or headlines.get(REVENUE)
    rows = pairs_beside(cells, net.lead) if net else []
    if not (net and rows and net.lead.size):
        return None
    place = {own.cell: number for number, own in enumerate(rows)}
    tree = find_sums([own[:2] for own in rows], net.lead.step).get(place.get(net.lead.focus, -1))
    profit = signed_profit(net, net.lead)
    like = top.like(net.lead) if top else None
    whole = {*([like.focus] if like else []), *(own.cell for own in fitting(lines.GROSS_PROFIT, cells, rows))}
    whole |= {
        own.cell for own in fitting(lines.COST_OF_SALES, cells, rows) + fitting(lines.INCOME_TAX, cells, rows)
    }
    steps = (
        list(_steps(cells, rows, tree, 1 if profit.move == net.lead.new - net.lead.old else -1, whole))
        if tree
        else []
    )
    has_top = not like or (tree and place.get(like.focus) in set(tree.rows()))
    if len(steps) < 2 or not has_top:
        return None
    steps.sort(key=lambda own: -abs(own.effect))
    swing = next((own for own in steps if _explains(cells, own, profit)), None)
    told = [own for own in steps if own.name and abs(own.effect) >= SMALL_STEP * abs(steps[0].effect) > 0]
    told = sorted(told, key=lambda own: own is not swing)[:MOST_STEPS]
    if not told or not steps[0].name:
        return None
    (before, after), unit = periods(cells, net.lead), net.lead.unit
    rest = profit.move - sum(own.effect for own in told)
    drawn = [(own.name, own.effect) for own in sorted(told, key=lambda own: own.row.cell)]
    drawn += [("All other lines", rest)] if len(told) < sum(bool(own.effect) for own in steps) else []
    labels, values = zip((before.noun, profit.old), *drawn, (after.noun, profit.new), strict=True)
    text = _sentence(profit, told, swing if swing in told else None, unit, after.phrase)
    figures = Figures("waterfall", list(labels), list(values), unit)
    item = worked_item(cells, "bridge", NET, text, [profit, *(own.row for own in told)], figures)
    return item, swing.row.cell if swing else None


def _steps(cells: Cells, rows: list[Pair], tree: Sum, sign: int, whole: set[int]) -> Iterator[Step]:
    """The rows that add up to `tree`. Those of `whole` are not taken apart."""
    row = rows[tree.row]
    if tree.terms and row.cell not in whole:
        for own, term in tree.terms:
            yield from _steps(cells, rows, term, sign * own, whole)
        return
    name = cells.name(row.cell)
    is_alone = sum(cells.label[own.cell] == cells.label[row.cell] for own in rows) == 1
    if is_alone and MEASURE.search(name.core) and not is_bare(name._replace(scope=())):
        name = name._replace(scope=())
    reading = read_signs(name, min(row.old, row.new), max(row.old, row.new))
    old, new = reading.told(row.old), reading.told(row.new)
    way = "the change in" if min(old, new) < 0 else "higher" if new > old else "lower"
    label = "" if is_bare(name) and name.core.lower() not in ("other", "other, net") else reading.name
    is_tax = lines.INCOME_TAX.fits(cells.concept[row.cell], cells.label[row.cell])
    yield Step(row, sign * row.move, label, f"{way} {_in_a_sentence(label)}", is_tax)


def _in_a_sentence(name: str) -> str:
    scope, _, core = name.rpartition(": ")
    return f"{lowered(core)} ({lowered(scope)})" if scope else lowered(core)


def _explains(cells: Cells, step: Step, profit: Pair) -> bool:
    is_aside = step.is_tax or lines.ONE_OFF.search(cells.label[step.row.cell])
    is_swing = abs(profit.move) >= LEAST_SWING * abs(profit.old)
    return bool(is_aside and step.name and is_swing and step.effect / profit.move >= MOST_OF_SWING)


def _sentence(profit: Pair, steps: list[Step], swing: Step | None, unit: str, when: str) -> str:
    is_profit, is_up = min(profit.old, profit.new) > 0, profit.move > 0
    noun = (("fall", "rise") if is_profit else ("worsening", "improvement"))[is_up]
    change = (
        f"the {amount(profit.move, unit)} {noun} in {'net income' if is_profit else 'the net result'}{when}"
    )
    rest = [own for own in steps if own is not swing]
    helped, hurt = (
        [f"{own.words} ({amount(own.effect, unit)})" for own in rest if (own.effect > 0) == side]
        for side in (True, False)
    )
    sides = [f"{listed(own)} {verb}" for own, verb in ((helped, "helped"), (hurt, "hurt")) if own]
    others = "; ".join(sides if is_up else sides[::-1])
    if not swing:
        return wording.sentence(f"behind {change}: {others}")
    share, cause = swing.effect / profit.move, f"{swing.words} ({amount(swing.effect, unit)})"
    part = "more than all" if share > 1 else "all" if share > 0.995 else f"{share:.0%}"
    lead = f"{part} of {change} came from {cause}"
    if not swing.is_tax:  # an amount before tax is no share of a profit after it
        lead = f"{cause} {'helped' if is_up else 'hurt'}, in {change}"
    lead = wording.sentence(lead)
    return f"{lead} {wording.sentence(f'besides, {others}')}" if others else lead
