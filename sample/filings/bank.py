"""The books, statements and discussion of a bank."""

from collections import Counter
from random import Random

from sample.filings import statements as shared
from sample.filings.blocks import Block, Heading, Line, tabulate
from sample.filings.books import BORROWING_QUARTER, QUARTERS, Books, Quarter, close_quarter, settle_cash
from sample.filings.companies import Company
from sample.filings.prose import Topic, Writer
from sample.filings.statements import breakdown

# Opening balances, as shares of total assets.
LOANS = {
    "Commercial real estate": 0.27,
    "Residential mortgage": 0.2,
    "Commercial and industrial": 0.13,
    "Construction": 0.05,
    "Consumer": 0.03,
}
DEPOSITS = {
    "Noninterest-bearing demand": 0.22,
    "Interest checking": 0.17,
    "Money market": 0.2,
    "Savings": 0.1,
    "Time deposits": 0.14,
}
OTHERS = {"cash": 0.1, "securities": 0.22, "debt": 0.05, "retained": 0.07, "basic_shares": 0.006}

OPERATIONS = [
    Line("Interest income:"),
    Line("Loans, including fees", "loan_income", indent=1),
    Line("Investment securities", "securities_income", indent=1),
    Line("Total interest income", "interest_income", indent=2, total=True),
    Line("Interest expense:"),
    Line("Deposits", "deposit_interest", indent=1),
    Line("Borrowings", "debt_interest", indent=1),
    Line("Total interest expense", "interest", indent=2, total=True),
    Line("Net interest income", "net_interest", total=True),
    Line("Provision for credit losses", "provision"),
    Line("Noninterest income", "fees"),
    Line("Salaries and employee benefits", "salaries"),
    Line("Occupancy and other expense", "occupancy"),
]
BALANCE = [
    shared.CASH._replace(indent=0),
    Line("Investment securities", "securities"),
    Line("Loans, net", "loans"),
    shared.ASSETS,
    Line("Deposits", "deposits"),
    Line("Long-term borrowings", "debt"),
    *shared.EQUITY,
]
CASH_FLOWS = [
    Line("Operating activities:"),
    shared.NET_INCOME._replace(indent=1, total=False),
    Line("Provision for credit losses", "provision", indent=1),
    shared.OPERATING,
    Line("Investing activities:"),
    Line("Net increase in loans", "lending", indent=1, sign=-1),
    Line("Net purchases of securities", "purchases", indent=1, sign=-1),
    shared.INVESTING,
    Line("Financing activities:"),
    Line("Net increase in deposits", "deposits_change", indent=1),
    Line("Proceeds from long-term borrowings", "borrowings", indent=1),
    *shared.CASH_ROLL,
]
NOTES = {"Deposits": breakdown(DEPOSITS, "Total deposits", "deposits")}

MARGIN = [
    Topic("Net interest income", "net_interest", 1, "loan growth", "a narrower margin"),
    Topic("Total interest income", "interest_income", 0.6, "larger average loan balances", "lower yields"),
    Topic("Interest expense on deposits", "deposit_interest", 0.6, "competition for deposits", "lower rates"),
]
COSTS = [
    Topic("The provision for credit losses", "provision", 0.9, "a weaker outlook", "fewer charge-offs"),
    Topic("Noninterest income", "fees", 0.7, "card and wealth management fees", "lower mortgage fees"),
    Topic("Salaries and employee benefits", "salaries", 0.5, "new branches", "lower bonuses", plural=True),
    shared.TAX,
]


def keep_books(company: Company, random: Random) -> Books:
    before = Counter(
        {name: round(company.sales * share) for name, share in (LOANS | DEPOSITS | OTHERS).items()}
    )
    before["loans"], before["deposits"] = (sum(before[name] for name in kind) for kind in (LOANS, DEPOSITS))
    assets = before["cash"] + before["securities"] + before["loans"]
    before["stock"] = assets - before["deposits"] - before["debt"] - before["retained"]
    quarters = []
    for number in range(QUARTERS):
        if number % 4 == 0:
            growth = {name: random.gauss(0.06, 0.05) for name in [*LOANS, *DEPOSITS, "securities"]}
            rate, losses = random.uniform(0.008, 0.016), random.uniform(0.001, 0.004)
        now = Counter({name: round(before[name] * (1 + pace / 4)) for name, pace in growth.items()})
        now["borrowings"] = round(before["debt"] * 1.3) if number == BORROWING_QUARTER else 0
        _earn(now, before, rate, losses, random)
        _add_up(now, before)
        quarters.append(before := now)
    return Books(company, quarters)


def _earn(now: Quarter, before: Quarter, rate: float, losses: float, random: Random) -> None:
    yearly = {
        "loan_income": before["loans"] * (rate + 0.04),
        "securities_income": before["securities"] * (rate + 0.015),
        "deposit_interest": before["deposits"] * rate * 0.7,
        "debt_interest": before["debt"] * (rate + 0.02),
        "provision": before["loans"] * losses,
        "fees": before["deposits"] * random.uniform(0.006, 0.009),
        "salaries": before["deposits"] * random.uniform(0.015, 0.017),
        "occupancy": before["deposits"] * random.uniform(0.009, 0.012),
    }
    now.update({name: round(amount / 4) for name, amount in yearly.items()})
    now["interest_income"] = now["loan_income"] + now["securities_income"]
    now["interest"] = now["deposit_interest"] + now["debt_interest"]
    now["net_interest"] = now["interest_income"] - now["interest"]
    now["pretax"] = now["net_interest"] + now["fees"] - now["provision"] - now["salaries"] - now["occupancy"]
    close_quarter(now, before, random)


def _add_up(now: Quarter, before: Quarter) -> None:
    now["loans"], now["deposits"] = (sum(now[name] for name in kind) for kind in (LOANS, DEPOSITS))
    now["debt"], now["stock"] = before["debt"] + now["borrowings"], before["stock"]
    now["liabilities"] = now["deposits"] + now["debt"]
    now["lending"] = now["loans"] - before["loans"] + now["provision"]
    now["purchases"] = now["securities"] - before["securities"]
    now["deposits_change"] = now["deposits"] - before["deposits"]
    now["operating_cash"] = now["net_income"] + now["provision"]
    now["investing_cash"] = -now["lending"] - now["purchases"]
    now["financing_cash"] = now["deposits_change"] + now["borrowings"] - now["dividends"]
    settle_cash(now, before)
    now["assets"] = now["cash"] + now["securities"] + now["loans"]


def discuss(writer: Writer) -> list[Block]:
    periods = [writer.period, writer.period.year_before()]
    year_ends = [period._replace(quarters=0) for period in periods]
    loans = [Topic(f"{name} loans", name, 2.5 * share, plural=True) for name, share in LOANS.items()]
    deposits = Topic("Total deposits", "deposits", 0.9, "new business accounts", "withdrawals", plural=True)
    return [
        Heading("Overview"),
        *writer.paragraph(*shared.BOTTOM_LINE),
        Heading("Results of Operations"),
        tabulate(writer.books, [*OPERATIONS, *shared.EARNINGS[:3]], periods, change=True),
        *writer.paragraph(*MARGIN),
        *writer.paragraph(*COSTS),
        Heading("Loan Portfolio"),
        tabulate(writer.books, breakdown(LOANS, "Total loans, net", "loans"), year_ends, change=True),
        *writer.paragraph(Topic("Total loans", "loans", 0.9, plural=True), *loans, balance=True),
        Heading("Deposits and Liquidity"),
        *writer.paragraph(deposits, Topic("Total assets", "assets", 0.8, plural=True), balance=True),
    ]


INDUSTRY = shared.Industry(keep_books, discuss, [*OPERATIONS, *shared.EARNINGS], BALANCE, CASH_FLOWS, NOTES)
