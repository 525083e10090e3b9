"""The margins and the free cash flow that stand beside the headlines."""

from collections.abc import Iterator

from insightrank.brief.analysis.figures import Pair, fitting, listed, pairs_beside, periods, worked_item
from insightrank.brief.analysis.uses_of_cash import spending, total_spent
from insightrank.brief.items import Figures, Item
from insightrank.brief.stories import Change, Story
from insightrank.finance import analysed_lines as lines
from insightrank.finance.lines import CASH, INTEREST, NET, OPERATING, REVENUE
from insightrank.finance.signs import FLOWS, WIDENS, Reading
from insightrank.insights import wording
from insightrank.insights.cell_columns import ACTUAL, Cells
from insightrank.parse.labels import lowered, tidy

GROSS_MARGIN, OPERATING_MARGIN, NET_MARGIN = "gross margin", "operating margin", "net margin"
INTEREST_MARGIN, FREE_CASH_FLOW = "net interest margin", "free cash flow"
WIDEST = 100  # percent; beyond it, a margin says only that there is hardly any revenue
LARGE_MINORITY = 0.5  # of net income
MOST_INTEREST = 25  # percent


def margins(
    cells: Cells, stories: list[Story], headlines: dict[str, Story]
) -> Iterator[tuple[Item, list[Story]]]:
    """Each item, with the stories that print the same figure. Only what has two like periods is given."""
    if INTEREST in headlines:
        printed = _printed(lines.INTEREST_MARGIN, stories, headlines[INTEREST].lead, "percent")
        if printed := [own for own in printed if 0 < own.lead.new < MOST_INTEREST]:
            yield _headline(printed[0].item(), INTEREST_MARGIN), printed
        return
    revenue = headlines.get(REVENUE)
    if revenue and not revenue.is_alone and min(revenue.lead.old, revenue.lead.new) > 0:
        for name, profit, words, used in _profits(cells, revenue.lead, headlines):
            sales = Pair.of(revenue.lead)
            old, new = (
                round(100 * own / base, 1) + 0.0 for own, base in zip(profit[:2], sales[:2], strict=True)
            )
            if max(abs(old), abs(new)) < WIDEST:
                how = f"{words} over {_words(cells, sales, 'revenue')}"
                item = _item(cells, name, how, revenue.lead, [*used, sales], old, new, "percent")
                yield item, _take_the_text_of_twins(item, stories, revenue.lead)
    if CASH in headlines and not headlines[CASH].is_alone:
        yield from _free_cash_flow(cells, stories, headlines[CASH].lead)


def _profits(
    cells: Cells, revenue: Change, headlines: dict[str, Story]
) -> Iterator[tuple[str, Pair, str, list[Pair]]]:
    """Each margin's name, its profit, the words for that, and the rows that it comes from."""
    rows = [own for own in pairs_beside(cells, revenue) if own.cell > revenue.focus and len(own.cells) == 2]
    costs = fitting(lines.COST_OF_SALES, cells, rows)
    is_plain = len(costs) == 1 or all(lines.COST_OF_SALES.fits("", cells.label[own.cell]) for own in costs)
    # An airline lists a small "cost of sales" far down its costs, and an oil company's top line has gains.
    is_first = costs[:1] == rows[:1] != [] and "income" not in cells.label[revenue.focus].lower()
    if costs and lines.COST_OF_SALES.fits("", "".join((above := cells.path[costs[0].cell][:-1])[-1:])):
        costs = [own for own in rows if cells.path[own.cell][:-1] == above]  # all that the filer counts in it
    costs = [own for own in costs if cells.total[own.cell]][:1] or costs
    if gross := fitting(lines.GROSS_PROFIT, cells, rows):
        whole = max(gross, key=lambda own: (cells.total[own.cell], own.new))
        yield GROSS_MARGIN, whole, "gross profit", [whole]
    elif (
        is_first
        and is_plain
        and len(costs) < 4
        and len({cells.label[own.cell] for own in costs}) == len(costs)
    ):
        old, new, _ = total_spent(costs)
        words = f"revenue less {listed([_words(cells, own, 'its cost') for own in costs])},"
        yield GROSS_MARGIN, Pair(revenue.old - old, revenue.new - new, ()), words, costs
    for name, line in ((OPERATING_MARGIN, OPERATING), (NET_MARGIN, NET)):
        story = headlines.get(line)
        if (
            story
            and not (line == NET and has_large_minority(cells, story))
            and (change := story.like(revenue))
            and change.unit == revenue.unit
        ):
            yield name, signed_profit(story, change), line, [Pair.of(change)]


def has_large_minority(cells: Cells, net: Story) -> bool:
    """Whether others own so much of the business that the filer's share of the profit is not the profit."""
    rows = pairs_beside(cells, net.lead)
    return any(
        abs(own.new) > LARGE_MINORITY * abs(net.lead.new) for own in fitting(lines.MINORITY, cells, rows)
    )


def signed_profit(story: Story, change: Change) -> Pair:
    """With a loss as a negative, also where the row is called a loss and printed without a sign."""
    is_loss = story.reading(change.old, change.new).is_loss
    sign = -1 if is_loss and min(change.old, change.new) >= 0 else 1
    return Pair(sign * change.old, sign * change.new, Pair.of(change).cells)


def _free_cash_flow(cells: Cells, stories: list[Story], cash: Change) -> Iterator[tuple[Item, list[Story]]]:
    """The filer's own, where it prints one, since each defines it in its own way."""
    printed = _printed(lines.FREE_CASH_FLOW, stories, cash, cash.unit)
    if printed and len({round(own.lead.new / cash.step / 10) for own in printed}) == 1:
        yield _headline(printed[0].item(), FREE_CASH_FLOW), printed
        return
    if spent := spending(cells, cash, lines.CAPITAL_SPENDING):
        old, new = cash.old - total_spent(spent).old, cash.new - total_spent(spent).new
        how = f"operating cash flow less {listed([_words(cells, own, 'capital spending') for own in spent])}"
        yield _item(cells, FREE_CASH_FLOW, how, cash, [Pair.of(cash), *spent], old, new, cash.unit), []


def _printed(line: lines.Line, stories: list[Story], like: Change, unit: str) -> list[Story]:
    """The stories that lead with `line` for the periods of `like`, the plainest name first."""
    found = [
        own
        for own in stories
        if own.like(like) is own.lead and own.lead.unit == unit and line.fits("", own.label)
        if own.cells.basis[own.lead.focus] in ACTUAL and not own.cells.owner[own.lead.focus]
    ]
    return sorted(found, key=lambda own: (len(own.label), len(str(own.name))))


def _item(
    cells: Cells, name: str, how: str, like: Change, used: list[Pair], old: float, new: float, unit: str
) -> Item:
    before, after = periods(cells, like)
    reading = Reading(name, sides=FLOWS) if old * new < 0 and name == FREE_CASH_FLOW else Reading(name)
    if name == FREE_CASH_FLOW and max(old, new) < 0:
        reading = Reading("negative free cash flow", by_size=True, verbs=WIDENS)
    clause = wording.change_clause(reading, old, new, unit, before, after)
    text = wording.sentence(f"{reading.name} {clause} (worked out as {how})")
    figures = Figures("columns", [before.noun, after.noun], [old, new], unit)
    return _headline(worked_item(cells, "ratio", name, text, used, figures), name)


def _take_the_text_of_twins(item: Item, stories: list[Story], like: Change) -> list[Story]:
    """The rows that print the item's two percentages. What the text says of them, it says of the item."""
    assert item.figures
    twins = []
    for story in stories:
        own = story.like(like)
        if own and own.unit == "percent" and lines.MARGIN.search(story.name.words):
            gaps = (
                abs(printed - worked)
                for printed, worked in zip((own.old, own.new), item.figures.values, strict=True)
            )
            if max(gaps) <= own.step / 2 + 0.051:
                twins.append(story)
                if own.insight.mention and own.insight.mention.state == "quoted" and not item.explanation:
                    item.mention = own.insight.mention
    return twins


def _headline(item: Item, name: str) -> Item:
    item.headline = name
    return item


def _words(cells: Cells, row: Pair, unlabelled: str) -> str:
    label = lowered(tidy(cells.label[row.cell]))
    return label if label and label != "total" else unlabelled
