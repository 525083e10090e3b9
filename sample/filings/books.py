"""A company's accounts, simulated by quarter so that all of its statements and filings agree."""

from calendar import monthrange
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from random import Random
from typing import NamedTuple

from sample.filings.companies import Company

QUARTERS = 20  # five fiscal years, the last of which ends in `Company.year`
BORROWING_QUARTER = QUARTERS - 2  # the jump in debt that the narrative passes over

Quarter = Counter[str]  # by account, in units of the company's scale; a missing account is zero


class Period(NamedTuple):
    last: int  # the quarter that ends it
    quarters: int = 4  # 0 for a balance on the last day

    def year_before(self, years: int = 1) -> Period:
        return Period(self.last - 4 * years, self.quarters)


@dataclass(frozen=True)
class Books:
    company: Company
    quarters: list[Quarter]

    def end(self, period: Period) -> date:
        year, month = divmod(
            12 * self.company.year + self.company.month - 1 + 3 * (period.last + 1 - QUARTERS), 12
        )
        return date(year, month + 1, monthrange(year, month + 1)[1])

    def value(self, account: str, period: Period) -> float:
        """A flow summed over the period, an average or ratio worked out over it, or a balance at its end."""
        within = self.quarters[period.last + 1 - max(period.quarters, 1) : period.last + 1]
        if account.endswith("_eps"):
            return round(self.value("net_income", period) / self.value(account[:-3] + "shares", period), 2)
        if account.endswith("_shares"):
            return round(sum(quarter[account] for quarter in within) / len(within))
        if account in ("opening_cash", "closing_cash"):
            return self.quarters[period.last - (period.quarters if account == "opening_cash" else 0)]["cash"]
        return sum(quarter[account] for quarter in within)


def share_out(total: int, weights: Mapping[str, float]) -> dict[str, int]:
    """Whole parts in proportion to `weights` that add up to `total`."""
    parts = {name: round(total * weight / sum(weights.values())) for name, weight in weights.items()}
    parts[next(iter(parts))] += total - sum(parts.values())
    return parts


def close_quarter(now: Quarter, before: Quarter, random: Random) -> None:
    """Work out tax, net income, dividends, retained earnings and share counts from pre-tax income."""
    now["tax"] = round(max(now["pretax"], 0) * random.uniform(0.18, 0.27))
    now["net_income"] = now["pretax"] - now["tax"]
    now["dividends"] = round(max(now["net_income"], 0) * 0.25)
    now["retained"] = before["retained"] + now["net_income"] - now["dividends"]
    now["basic_shares"] = round(before["basic_shares"] * random.uniform(0.992, 1.006))
    now["diluted_shares"] = round(now["basic_shares"] * (1.018 if now["net_income"] > 0 else 1))


def settle_cash(now: Quarter, before: Quarter) -> None:
    now["cash_change"] = now["operating_cash"] + now["investing_cash"] + now["financing_cash"]
    now["cash"] = before["cash"] + now["cash_change"]
    now["equity"] = now["stock"] + now["retained"]
    now["liabilities_and_equity"] = now["liabilities"] + now["equity"]
