"""A whole 10-K or 10-Q as blocks."""

from datetime import date
from random import Random
from typing import NamedTuple

from sample.filings.blocks import Block, Heading, long_date, tabulate
from sample.filings.books import Books, Period
from sample.filings.prose import Writer
from sample.filings.statements import Industry, breakdown

DISCUSSION = "Management’s Discussion and Analysis of Financial Condition and Results of Operations"
STATEMENTS = "Financial Statements and Supplementary Data"
RISKS = (
    "Our markets are competitive, and demand depends on economic conditions that we do not control. The loss "
    "of key customers, suppliers or employees could harm our business."
)


class Report(NamedTuple):
    form: str
    end: date
    body: list[Block]
    exhibit: list[Block]  # the annual report to stockholders, where Items 7 and 8 only point to it


def write_report(books: Books, industry: Industry, period: Period, random: Random) -> Report:
    """The 10-K for a period of four quarters, or the 10-Q for one."""
    company, end = books.company, books.end(period)
    discussion = industry.discuss(Writer(books, period, random))
    statements = _statements(books, industry, period)
    if period.quarters == 1:
        items = [Heading("PART I", True), Heading("Item 1. Financial Statements"), *statements]
        items += [Heading(f"Item 2. {DISCUSSION}"), *discussion]
        return Report("10-Q", end, [*_cover(books, "10-Q", end), *items], [])
    exhibit: list[Block] = []
    if company.style == "sgml":
        exhibit = [Heading(DISCUSSION, True), *discussion, *statements]
        discussion = statements = ["This information is incorporated by reference to Exhibit 13."]
    risks: list[Block] = [Heading("Item 1A. Risk Factors"), RISKS] if end.year > 2005 else []
    items = [
        Heading("PART I", True),
        Heading("Item 1. Business"),
        f"{company.name} (the “Company”) {company.business}. We were incorporated in Delaware, and most of "
        "our customers are in the U.S.",
        *risks,
        Heading("PART II", True),
        Heading(f"Item 7. {DISCUSSION}"),
        *discussion,
        Heading(f"Item 8. {STATEMENTS}"),
        *statements,
    ]
    return Report("10-K", end, [*_cover(books, "10-K", end), *items], exhibit)


def _cover(books: Books, form: str, end: date) -> list[Block]:
    kind, span = ("ANNUAL", "fiscal year") if form == "10-K" else ("QUARTERLY", "quarterly period")
    lines = [
        "UNITED STATES",
        "SECURITIES AND EXCHANGE COMMISSION",
        "Washington, D.C. 20549",
        f"FORM {form}",
        f"{kind} REPORT PURSUANT TO SECTION 13 OR 15(d) OF THE SECURITIES EXCHANGE ACT OF 1934",
        f"For the {span} ended {long_date(end)}",
        books.company.name,
        "(Exact name of registrant as specified in its charter)",
    ]
    notice = "This filing is fictional. It was generated as sample data, and the company does not exist."
    return [*(Heading(line, True) for line in lines), notice]


def _statements(books: Books, industry: Industry, period: Period) -> list[Block]:
    flows = cash_flows = [period.year_before(years) for years in range(3)]
    if period.quarters == 1:
        cash_flows = [Period(period.last, 3), Period(period.last - 4, 3)]
        flows = [*flows[:2], *cash_flows]
    balances = [Period(period.last, 0), Period((period.last | 3) - 4, 0)]
    notes = {title: tabulate(books, lines, balances) for title, lines in industry.notes.items()}
    if segments := books.company.segments:
        notes["Segment Information"] = tabulate(books, breakdown(segments, "Total net sales", "sales"), flows)
    blocks: list[Block] = [
        Heading("CONSOLIDATED STATEMENTS OF INCOME", True),
        tabulate(books, industry.income, flows),
        Heading("CONSOLIDATED BALANCE SHEETS", True),
        tabulate(books, industry.balance, balances),
        Heading("CONSOLIDATED STATEMENTS OF CASH FLOWS", True),
        tabulate(books, industry.cash_flows, cash_flows),
        Heading("NOTES TO CONSOLIDATED FINANCIAL STATEMENTS", True),
        Heading("Note 1. Basis of Presentation"),
        "These statements include the accounts of the Company and its subsidiaries, and follow U.S. "
        "generally accepted accounting principles.",
    ]
    for number, (title, table) in enumerate(notes.items(), 2):
        subject = "Net sales by segment" if title.startswith("Segment") else title.capitalize()
        blocks += [Heading(f"Note {number}. {title}"), f"{subject} consisted of the following:", table]
    return blocks
