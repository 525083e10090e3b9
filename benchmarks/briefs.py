"""Measure the briefs of a corpus of filings: headlines found, headlines right, and trivial items.

    python -m benchmarks.briefs FOLDER [--part all|train|test] [--limit N] [--model FILE] [--misses]

A headline is right when the filer's own inline XBRL tags its figure and period with a concept of that name.
An item is trivial when it is an amount that moved by under 0.1% of the filing's largest headline amount.
"""

import re
import zlib
from collections import Counter
from collections.abc import Iterator
from math import isclose
from pathlib import Path

import typer

from benchmarks.answer_key import XBRL_HEADER, Fact, tagged_facts
from insightrank.brief.compose import scored_insights
from insightrank.brief.filing import filing_items
from insightrank.brief.items import Brief, BriefSettings, Insight, Item
from insightrank.evaluation.split import part_of
from insightrank.finance import lines as headlines
from insightrank.finance.headline_lines import FOR_BANKS, NOT_FOR_BANKS
from insightrank.insights.cell_columns import Cells
from insightrank.read.files import read_file

TOP = 10
TRIVIAL_SHARE = 0.001
CONCEPTS = {
    headlines.REVENUE: re.compile(r"Revenue|Sales"),
    headlines.OPERATING: re.compile(r"OperatingIncome|OperatingProfit"),
    headlines.INTEREST: re.compile(r"InterestIncomeExpenseNet"),
    headlines.PROVISION: re.compile(r"Provision|CreditLossExpense"),
    headlines.DEPOSITS: re.compile(r":Deposits$"),
    headlines.NET: re.compile(r":NetIncomeLoss|:ProfitLoss"),
    headlines.PER_SHARE: re.compile(r"Per(?:Share)?(?:BasicAnd)?Diluted"),
    headlines.CASH: re.compile(r"NetCashProvidedByUsedInOperatingActivities"),
}


def agrees(item: Item, facts: list[Fact]) -> bool:
    """Whether a tag has the headline's concept, figure and period."""
    insight, concept = item.insight, CONCEPTS[str(item.headline)]
    end, months = insight.period_end, insight.period_months
    return any(
        end and fact.end and abs((fact.end - end).days) <= 7 and fact.months == months
        for fact in facts
        if concept.search(fact.concept) and isclose(fact.size, abs(insight.values[-1]))
    )


def is_keyed(brief: Brief, item: Item) -> bool:
    """The answer key holds only numbers of three or more digits."""
    return sum(map(str.isdigit, brief.document.cells["text"][item.insight.focus].as_py())) >= 3


def trivial(brief: Brief, insights: list[Insight]) -> Iterator[bool]:
    """For each of `insights`, whether it is trivial. Nothing for a filing with no headline amount."""
    units = brief.document.cells["unit"]

    def is_amount(insight: Insight) -> bool:
        unit = units[insight.focus].as_py() or ""
        return len(unit) == 3 and unit.isupper()

    amounts = [
        abs(item.insight.values[-1]) for item in brief.items if item.headline and is_amount(item.insight)
    ]
    for insight in insights if amounts else ():
        old, new = insight.values[-2:]
        yield is_amount(insight) and abs(new - old) < TRIVIAL_SHARE * max(amounts)


def measure(path: Path, model: Path | None, counts: Counter[str], misses: bool) -> None:
    (document,) = read_file(path)
    cells = Cells(document)
    insights = scored_insights(cells, model)
    brief = Brief(document, filing_items(cells, insights, BriefSettings(TOP))[0][:TOP] if insights else [])
    counts["filings"] += 1
    counts["with a headline"] += any(item.headline for item in brief.items)
    data = path.read_bytes()
    facts = tagged_facts(data) if XBRL_HEADER.search(data) else []
    found = {item.headline: item for item in brief.items if item.headline}
    tagged = {
        name for name, concept in CONCEPTS.items() if any(concept.search(fact.concept) for fact in facts)
    }
    tagged -= set(
        NOT_FOR_BANKS if {headlines.INTEREST, headlines.DEPOSITS} <= tagged else FOR_BANKS
    )
    for name in CONCEPTS:
        counts[f"{name} found"] += name in found
        if name in tagged:
            counts[f"{name} tagged"] += 1
            counts[f"{name} tagged and found"] += name in found
            if misses and name not in found:
                print(path, "has no", name)
        if name in found and name in tagged and is_keyed(brief, found[name]):
            right = agrees(found[name], facts)
            counts[f"{name} checked"] += 1
            counts[f"{name} right"] += right
            if misses and not right:
                print(path, found[name].insight.table, found[name].description)

    by_probability = sorted(
        (insight for insight in insights if insight.primary),
        key=lambda insight: insight.probability or 0,
        reverse=True,
    )
    rest = [item.insight for item in brief.items if not item.headline]
    for order, listed in (("brief", rest), ("probability alone", by_probability[:TOP])):
        verdicts = list(trivial(brief, listed))
        counts[f"{order} trivial"] += sum(verdicts)
        counts[f"{order} items"] += len(verdicts)


def main(
    folder: Path, part: str = "all", limit: int | None = None, model: Path | None = None, misses: bool = False
) -> None:
    paths = [path for path in folder.glob("*/*") if part in ("all", part_of(path.parent.name))]
    paths.sort(key=lambda path: zlib.crc32(str(path.relative_to(folder)).encode()))
    counts: Counter[str] = Counter()
    for path in paths[:limit]:
        measure(path, model, counts, misses)

    def share(some: str, of: str) -> str:
        return f"{counts[some] / max(counts[of], 1):6.1%} of {counts[of]:<6,}"

    print(f"{'any headline':28}{share('with a headline', 'filings')}")
    print(f"{'':28}{'found':19}{'found where tagged':22}right by the tags")
    for name in CONCEPTS:
        found, recall = share(f"{name} found", "filings"), share(f"{name} tagged and found", f"{name} tagged")
        print(f"{name:28}{found:19}{recall:22}{share(f'{name} right', f'{name} checked')}")
    print(f"trivial, the brief's top ten after its headlines: {share('brief trivial', 'brief items')}")
    alone = share("probability alone trivial", "probability alone items")
    print(f"trivial, the top ten by probability alone: {alone}")


if __name__ == "__main__":
    typer.run(main)
