"""The books of a company that makes and sells goods."""

from collections import Counter
from collections.abc import Mapping
from random import Random

from sample.filings.books import (
    BORROWING_QUARTER,
    QUARTERS,
    Books,
    Quarter,
    close_quarter,
    settle_cash,
    share_out,
)
from sample.filings.companies import Company

REGIONS = {"United States": 6, "Europe": 2.5, "Asia Pacific": 1.6, "Latin America": 0.7, "Canada": 0.5}
INVENTORIES = {"Raw materials": 3, "Work in process": 2, "Finished goods": 5}
PROPERTY = {"Land": 1, "Buildings": 5, "Machinery and equipment": 9, "Construction in progress": 1.2}
ACCRUALS = {
    "Compensation and benefits": 5,
    "Customer rebates": 2,
    "Warranties": 1.5,
    "Taxes payable": 1,
    "Other": 2,
}
BREAKDOWNS: dict[str, Mapping[str, float]] = {
    "sales": REGIONS,
    "inventories": INVENTORIES,
    "property": PROPERTY,
    "accrued": ACCRUALS,
}
COSTS = {"research": 0.06, "selling": 0.11, "general": 0.07}  # as shares of sales
WORKING_CAPITAL = {"receivables": 0.55, "inventories": 0.5, "prepaid": 0.1, "payables": 0.35, "accrued": 0.3}


def keep_books(company: Company, random: Random) -> Books:
    levels = {name: company.sales / 4 * share / 1e4 for name, share in _segment_shares(company).items()}
    quarters = [_opening_balances(company)]
    for number in range(QUARTERS + 4):
        if number % 4 == 0:  # drawn by year, or the quarters' noise would average out
            growth = {name: company.growth + random.gauss(0, 0.09) for name in levels}
            ratios = {
                name: share * random.uniform(0.9, 1.1) for name, share in (COSTS | WORKING_CAPITAL).items()
            }
            ratios["cost"] = 1 - company.margin * random.uniform(0.96, 1.04)
            ratios["restructuring"] = random.choice([0, 0, 0.004, 0.015])
            mixes = {
                account: {name: weight * random.uniform(0.88, 1.12) for name, weight in weights.items()}
                for account, weights in BREAKDOWNS.items()
            }
        levels = {name: level * (1 + growth[name] / 4) for name, level in levels.items()}
        now: Quarter = Counter(
            {name: round(level * random.uniform(0.98, 1.02)) for name, level in levels.items()}
        )
        _earn(now, quarters[-1], ratios, random)
        _spend(now, quarters[-1], ratios, random, borrows=number == BORROWING_QUARTER)
        _add_up(now, quarters[-1])
        for account, weights in mixes.items():
            now.update(share_out(now[account], weights))
        quarters.append(now)
    return Books(company, quarters[1:])


def _segment_shares(company: Company) -> dict[str, int]:
    return share_out(10_000, {name: 1 / (place + 1.3) for place, name in enumerate(company.segments)})


def _opening_balances(company: Company) -> Quarter:
    shares = {"cash": 1.0 if company.margin < 0.3 else 0.15, "property": 0.4, "goodwill": 0.15, "debt": 0.16}
    shares |= {name: share / 4 for name, share in WORKING_CAPITAL.items()} | {
        "retained": 0.2,
        "basic_shares": 0.05,
    }
    opening = Counter({name: round(company.sales * share) for name, share in shares.items()})
    assets = sum(
        opening[name] for name in ("cash", "receivables", "inventories", "prepaid", "property", "goodwill")
    )
    opening["stock"] = assets - sum(opening[name] for name in ("payables", "accrued", "debt", "retained"))
    return opening


def _earn(now: Quarter, before: Quarter, ratios: dict[str, float], random: Random) -> None:
    sales = now["sales"] = now.total()
    expenses = [*COSTS, "restructuring"]
    now.update({name: round(sales * ratios[name]) for name in ["cost", *expenses]})
    now["gross"] = sales - now["cost"]
    now["expenses"] = sum(now[name] for name in expenses)
    now["operating"] = now["gross"] - now["expenses"]
    now["interest"] = round(before["debt"] * 0.013)
    now["other_income"] = round(sales * random.uniform(-0.003, 0.006))
    now["pretax"] = now["operating"] - now["interest"] + now["other_income"]
    close_quarter(now, before, random)


def _spend(now: Quarter, before: Quarter, ratios: dict[str, float], random: Random, borrows: bool) -> None:
    for name in WORKING_CAPITAL:
        now[name] = round(now["sales"] * ratios[name])
        now[f"{name}_change"] = now[name] - before[name]
    now["depreciation"] = round(before["property"] * 0.025)
    now["stock_pay"] = round(now["sales"] * 0.012)
    now["capital_spending"] = round(now["sales"] * random.uniform(0.035, 0.07))
    now["borrowings"] = round(before["debt"] * random.uniform(1.1, 1.9)) if borrows else 0
    now["acquisitions"] = round(now["borrowings"] * 0.85)
    now["repayments"] = round(before["debt"] * 0.01)
    now["repurchases"] = round(max(now["net_income"], 0) * random.uniform(0.1, 0.5))


def _add_up(now: Quarter, before: Quarter) -> None:
    now["property"] = before["property"] + now["capital_spending"] - now["depreciation"]
    now["goodwill"] = before["goodwill"] + now["acquisitions"]
    now["debt"] = before["debt"] + now["borrowings"] - now["repayments"]
    now["stock"] = before["stock"] + now["stock_pay"] - now["repurchases"]
    now["current_liabilities"] = now["payables"] + now["accrued"]
    now["liabilities"] = now["current_liabilities"] + now["debt"]
    tied_up = sum(now[f"{name}_change"] for name in ("receivables", "inventories", "prepaid"))
    owed = now["payables_change"] + now["accrued_change"]
    now["operating_cash"] = now["net_income"] + now["depreciation"] + now["stock_pay"] - tied_up + owed
    now["investing_cash"] = -now["capital_spending"] - now["acquisitions"]
    now["financing_cash"] = now["borrowings"] - now["repayments"] - now["repurchases"] - now["dividends"]
    settle_cash(now, before)
    now["current_assets"] = now["cash"] + now["receivables"] + now["inventories"] + now["prepaid"]
    now["assets"] = now["current_assets"] + now["property"] + now["goodwill"]
