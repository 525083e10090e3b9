"""The lines and topics that every kind of company shares, and the shape of a kind's own."""

from collections.abc import Callable, Iterable
from random import Random
from typing import NamedTuple

from sample.filings.blocks import Block, Line
from sample.filings.books import Books
from sample.filings.companies import Company
from sample.filings.prose import Topic, Writer


class Industry(NamedTuple):
    keep_books: Callable[[Company, Random], Books]
    discuss: Callable[[Writer], list[Block]]
    income: list[Line]
    balance: list[Line]
    cash_flows: list[Line]
    notes: dict[str, list[Line]]  # breakdowns of balances, by title


def breakdown(parts: Iterable[str], total: str, account: str) -> list[Line]:
    return [*(Line(part, part) for part in parts), Line(total, account, indent=1, total=True)]


NET_INCOME = Line("Net income", "net_income", "NetIncomeLoss", total=True)
EARNINGS = [
    Line("Income before income taxes", "pretax", total=True),
    Line("Provision for income taxes", "tax", "IncomeTaxExpenseBenefit"),
    NET_INCOME,
    Line("Earnings per share:"),
    Line("Basic", "basic_eps", "EarningsPerShareBasic", 1),
    Line("Diluted", "diluted_eps", "EarningsPerShareDiluted", 1),
    Line("Weighted-average shares outstanding:"),
    Line("Basic", "basic_shares", "WeightedAverageNumberOfSharesOutstandingBasic", 1),
    Line("Diluted", "diluted_shares", "WeightedAverageNumberOfDilutedSharesOutstanding", 1),
]
CASH = Line("Cash and cash equivalents", "cash", "CashAndCashEquivalentsAtCarryingValue", 1)
ASSETS = Line("Total assets", "assets", "Assets", 2, True)
EQUITY = [
    Line("Total liabilities", "liabilities", "Liabilities", 2, True),
    Line("Stockholders’ equity:"),
    Line("Common stock and paid-in capital", "stock", "CommonStocksIncludingAdditionalPaidInCapital", 1),
    Line("Retained earnings", "retained", "RetainedEarningsAccumulatedDeficit", 1),
    Line("Total stockholders’ equity", "equity", "StockholdersEquity", 2, True),
    Line(
        "Total liabilities and equity", "liabilities_and_equity", "LiabilitiesAndStockholdersEquity", 2, True
    ),
]
OPERATING, INVESTING, FINANCING = (
    Line(
        f"Net cash {verb} {name} activities",
        f"{name}_cash",
        f"NetCashProvidedByUsedIn{name.title()}Activities",
        2,
        True,
    )
    for name, verb in (
        ("operating", "provided by"),
        ("investing", "used in"),
        ("financing", "from (used in)"),
    )
)
CASH_ROLL = [
    Line("Dividends paid", "dividends", "PaymentsOfDividends", 1, sign=-1),
    FINANCING,
    Line("Net increase (decrease) in cash", "cash_change"),
    Line("Cash at beginning of period", "opening_cash"),
    Line("Cash at end of period", "closing_cash", total=True),
]

BOTTOM_LINE = [
    Topic("Net income", "net_income", 0.95, negative="Net loss"),
    Topic("Diluted earnings per share", "diluted_eps", 0.85, plural=True, negative="Diluted loss per share"),
]
TAX = Topic("The provision for income taxes", "tax", 0.55, "higher taxable earnings", "larger tax credits")
