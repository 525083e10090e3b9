"""Figures that should move together and did not: what analysts check before they believe a profit."""

from collections.abc import Iterator

from insightrank.brief.analysis.figures import Pair, amount, periods, worked_item
from insightrank.brief.analysis.margins import has_large_minority, signed_profit
from insightrank.brief.items import Figures, Item
from insightrank.brief.stories import Change, Story
from insightrank.finance import analysed_lines as lines
from insightrank.finance.lines import CASH, INTEREST, NET, REVENUE
from insightrank.finance.name import Name
from insightrank.history.matching import DAYS_SLACK
from insightrank.insights import figure_words, wording
from insightrank.insights.cell_columns import Cells
from insightrank.parse.labels import lowered

OUTRUNS = 0.15  # of growth, beyond that of revenue
MATERIAL = 0.015  # of a year's revenue: the balance beyond what revenue's growth would give
LITTLE_CASH = 0.5  # of net income
APART = 0.1  # net income up and cash flow down, each by so much
DILUTION = 0.05


def divergences(cells: Cells, stories: list[Story], headlines: dict[str, Story]) -> Iterator[Item]:
    """A bank has none but dilution: its loans are its business, and its operating cash flow says little."""
    stated = [own for own in stories if cells.titles[own.table].is_primary and not cells.part(own.lead.focus)]
    if INTEREST not in headlines:
        goodwill = _first(lines.GOODWILL, stated, "balance")
        bought = goodwill.lead.new - goodwill.lead.old if goodwill else 0
        if REVENUE in headlines:
            for line in (lines.RECEIVABLES, lines.INVENTORY):
                yield from _outrunning(
                    cells, _first(line, stated, "balance"), headlines[REVENUE].lead, bought
                )
        if NET in headlines and CASH in headlines:
            yield from _profit_without_cash(cells, headlines[NET], headlines[CASH].lead)
    if NET in headlines and has_large_minority(cells, headlines[NET]):
        return  # its shares grow as the other owners exchange theirs, which dilutes nobody
    shares = [own for own in stories if own.lead.unit == "shares" and not cells.owner[own.lead.focus]]
    yield from _dilution(cells, _first(lines.BASIC_SHARES, sorted(shares, key=lambda own: own not in stated)))


def _first(line: lines.Line, stories: list[Story], statement: str | None = None) -> Story | None:
    for story in stories:
        cells, words = story.cells, story.label if statement else story.name.words
        if line.fits(cells.concept[story.lead.focus], words) and statement in (
            None,
            cells.titles[story.table].statement,
        ):
            return story
    return None


def _outrunning(cells: Cells, story: Story | None, revenue: Change, bought: float) -> Iterator[Item]:
    """Only between the same two dates, and where no company that was `bought` can account for it."""
    if not story or not revenue.months or min(story.lead.old, revenue.old, revenue.new) <= 0:
        return
    balance, sales = Pair.of(story.lead), Pair.of(revenue)
    gaps = (
        abs(cells.day[own] - cells.day[other]) for own, other in zip(balance.cells, sales.cells, strict=False)
    )
    growth, sales_growth = balance.move / balance.old, sales.move / sales.old
    excess = (growth - sales_growth) * balance.old
    is_material = excess >= max(bought, MATERIAL * sales.new * 12 / revenue.months)
    if (
        max(gaps) <= DAYS_SLACK
        and is_material
        and wording.MAX_GROWTH > growth > max(0, sales_growth + OUTRUNS)
    ):
        name, way = lowered(story.name.core), "rose" if sales_growth > 0 else "fell"
        text = (
            f"{name} outran revenue: up {figure_words.percent(growth)} to {amount(balance.new, revenue.unit)}"
            f"{story.period.phrase}, while revenue {way} {figure_words.percent(sales_growth)}"
        )
        figures = Figures("bars", [story.name.core, "Revenue"], [100 * growth, 100 * sales_growth], "percent")
        item = worked_item(cells, "divergence", name, wording.sentence(text), [balance, sales], figures)
        yield _with_text(item, story)


def _profit_without_cash(cells: Cells, net: Story, cash: Change) -> Iterator[Item]:
    change = net.like(cash)
    if not change or change.unit != cash.unit or len(cash.insight.members) < 2:
        return
    profit, flow, when = signed_profit(net, change), Pair.of(cash), cells.period[cash.focus].phrase
    earned = f"net income was {amount(profit.new, cash.unit)}{when}"
    if profit.new > 0 and flow.new < LITTLE_CASH * profit.new:
        verb = "used" if flow.new < 0 else "brought in only"
        text = f"profit without cash: {earned}, but operations {verb} {amount(flow.new, cash.unit)}"
    elif min(profit.old, flow.old) > 0 and profit.move > APART * profit.old and flow.move < -APART * flow.old:
        text = (
            f"net income rose by {amount(profit.move, cash.unit)}{when}, but operating cash flow fell by "
            f"{amount(flow.move, cash.unit)}"
        )
    else:
        return
    figures = Figures("bars", ["Net income", "Operating cash flow"], [profit.new, flow.new], cash.unit)
    yield worked_item(cells, "divergence", CASH, wording.sentence(text), [flow, profit], figures)


def _dilution(cells: Cells, story: Story | None) -> Iterator[Item]:
    if story and story.lead.old > 0 and story.lead.new >= (1 + DILUTION) * story.lead.old:
        shares, (before, after) = Pair.of(story.lead), periods(cells, story.lead)
        name = Name("dilution: the average number of shares")
        text = wording.change_sentence(name, shares.old, shares.new, None, before, after)
        figures = Figures("columns", [before.noun, after.noun], [shares.old, shares.new], "shares")
        item = worked_item(cells, "divergence", "dilution", text, [shares], figures)
        item.worked_out = False
        yield _with_text(item, story)


def _with_text(item: Item, story: Story) -> Item:
    mention = story.lead.insight.mention
    item.mention = mention if mention and mention.explanation else None
    return item
