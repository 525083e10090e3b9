"""Measure the briefs of a corpus of filings: headlines found and right, trivial items, and suspect sizes.

    python -m benchmarks.briefs FOLDER [--part all|tuning|held-out] [--limit N] [--model FILE] [--misses]

A headline is right when the filer's own inline XBRL tags its figure and period with a concept of that name.
A tagged filing is also read with its tags stripped. An item is trivial when it is an amount that moved by
under 0.1% of the filing's largest headline amount, and suspect when it is far larger or smaller than that.
"""

import re
from collections import Counter
from collections.abc import Iterator
from math import isclose
from pathlib import Path

import typer

from benchmarks.answer_key import XBRL_HEADER, Fact, filings, is_large_filer, strip_tags, tagged_facts
from benchmarks.reading_coverage import holds_statements
from insightrank.brief.compose import scored_insights
from insightrank.brief.filing import filing_brief
from insightrank.brief.items import Brief, BriefSettings, Insight, Item
from insightrank.finance import lines as headlines
from insightrank.finance.headline_lines import FOR_BANKS, NOT_FOR_BANKS
from insightrank.insights.cell_columns import Cells
from insightrank.parse.currencies import is_money
from insightrank.read.files import read_bytes

TOP, CHECKED_TOP = 10, 25
TRIVIAL_SHARE = 0.001
SUSPECT_SHARES = 1e-5, 30  # of the largest headline amount
CONCEPTS = {
    headlines.REVENUE: re.compile(r":(?:Revenues$|RevenueFromContract|SalesRevenue|Regulated\w*Revenue$)"),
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


def shares_of_largest(brief: Brief, insights: list[Insight]) -> Iterator[tuple[float, float]]:
    """Each insight's size and its change, as shares of the largest headline amount; 1 if it is no amount."""
    units = brief.document.cells["unit"]
    amounts = [
        own
        for own in (*insights, *(item.insight for item in brief.items))
        if is_money(units[own.focus].as_py())
    ]
    largest = max(
        (
            max(map(abs, item.insight.values))
            for item in brief.items
            if item.headline and item.insight in amounts
        ),
        default=0,
    )
    for insight in insights if largest else ():
        old, new = insight.values[-2:] if len(insight.values) > 1 else (0, insight.values[0])
        yield (max(abs(old), abs(new)) / largest, abs(new - old) / largest) if insight in amounts else (1, 1)


def brief_of(data: bytes, path: Path, model: Path | None) -> tuple[Brief, list[Insight]]:
    (document,) = read_bytes(data, str(path), with_text=False)
    cells = Cells(document)
    insights = scored_insights(cells, model, described=False)
    brief = filing_brief(cells, insights, BriefSettings(CHECKED_TOP)) if len(cells) else Brief(document, [])
    return brief, insights


def count_headlines(
    brief: Brief, facts: list[Fact], groups: list[str], counts: Counter[str], misses: bool
) -> None:
    found = {item.headline: item for item in brief.items if item.headline}
    wanted = {
        name for name, concept in CONCEPTS.items() if any(concept.search(fact.concept) for fact in facts)
    }
    wanted -= set(NOT_FOR_BANKS if {headlines.INTEREST, headlines.DEPOSITS} <= wanted else FOR_BANKS)
    for name in wanted if facts else (headlines.NET, headlines.CASH):
        is_checked = bool(facts) and name in found and is_keyed(brief, found[name])
        is_right = is_checked and agrees(found[name], facts)
        for group in groups:
            verdicts = {"printed": True, "found": name in found, "checked": is_checked, "right": is_right}
            counts.update({f"{group} {name} {key}": value for key, value in verdicts.items()})
        if misses and (name not in found or is_checked != is_right):
            print(
                groups[0], brief.document.name, found[name].description if name in found else f"has no {name}"
            )


def measure(path: Path, model: Path | None, counts: Counter[str], misses: bool) -> None:
    data = path.read_bytes()
    brief, insights = brief_of(data, path, model)
    if XBRL_HEADER.search(data) and (facts := tagged_facts(data)):
        for group, own in (("tagged", brief), ("stripped", brief_of(strip_tags(data), path, model)[0])):
            count_headlines(own, facts, [group, *[f"{group}, large"] * is_large_filer(facts)], counts, misses)
    elif holds_statements(data):
        count_headlines(brief, [], ["never tagged"], counts, misses)
    sizes = shares_of_largest(brief, [item.insight for item in brief.items])
    for item, (size, _) in zip(brief.items, sizes, strict=False):
        counts["top items"] += 1
        cells, focus = brief.document.cells, item.insight.focus
        is_stated = brief.document.tables["statement"][item.insight.table].as_py()
        if is_stated and any(
            cells["scale"][own.insight.focus] == cells["scale"][focus] for own in brief.items if own.headline
        ):
            continue  # a shell's accumulated deficit dwarfs its headlines, in the same scale
        if size and not SUSPECT_SHARES[0] < size < SUSPECT_SHARES[1]:
            print("suspect", path, item.insight.table, f"{size:.1g}", item.description)
    by_probability = sorted((own for own in insights if own.primary), key=lambda own: -(own.probability or 0))
    rest = [item.insight for item in brief.items[:TOP] if not item.headline]
    for order, listed in (("brief", rest), ("probability alone", by_probability[:TOP])):
        for _, change in shares_of_largest(brief, listed):
            counts.update({f"{order} trivial": change < TRIVIAL_SHARE, f"{order} items": 1})


def main(
    folder: Path, part: str = "all", limit: int | None = None, model: Path | None = None, misses: bool = False
) -> None:
    counts: Counter[str] = Counter()
    for path in filings(folder, part, "*/*")[:limit]:
        measure(path, model, counts, misses)

    def share(some: str, of: str) -> str:
        return f"{counts[some] / max(counts[of], 1):6.1%} of {counts[of]:<6,}"

    for group in ("tagged", "tagged, large", "stripped", "stripped, large", "never tagged"):
        print(f"{group:30}{'found':17}right by the tags")
        for name in (name for name in CONCEPTS if counts[f"{group} {name} printed"]):
            key = f"{group} {name}"
            found, right = share(f"{key} found", f"{key} printed"), share(f"{key} right", f"{key} checked")
            print(f"  {name:28}{found} {right}")
    print(f"{counts['top items']:,} items were compared with their filing's largest headline")
    print(f"trivial, the brief's top ten after its headlines: {share('brief trivial', 'brief items')}")
    alone = share("probability alone trivial", "probability alone items")
    print(f"trivial, the top ten by probability alone: {alone}")


if __name__ == "__main__":
    typer.run(main)
