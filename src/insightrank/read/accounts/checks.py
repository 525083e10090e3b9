"""Checks by arithmetic. Each corrects a scale where it can, and otherwise marks the figure as doubtful."""

from collections.abc import Sequence

import numpy as np

from insightrank.finance.lines import EARNINGS_PER_SHARE, NET_INCOMES, REVENUE, SHARES
from insightrank.read.accounts import learned
from insightrank.read.accounts.sizes import company_size, in_statements
from insightrank.read.layout.context import Table
from insightrank.read.layout.figures import Figures, Flags
from insightrank.read.layout.recurring_scales import plain_amounts, settle_scales
from insightrank.read.layout.units import MOST_SHARES
from insightrank.stats.groups import Groups

MOST_TIMES_THE_FILER = 30  # notional amounts and assets in custody pass even this, and stay out of briefs
# A year may stand beside a quarter, and a buyer beside a larger firm that it bought.
MOST_TIMES_THE_REVENUE = 30
NEAR_A_FIT = 0.12  # in thousandfolds: income over shares may miss the printed figure by a factor of 2.3
MOST_PARTS = 40


def check_per_share(figures: Figures, tables: Sequence[Table]) -> None:
    """Income over shares is the figure per share. That gives the scale of the shares, here and elsewhere."""
    like = Groups(figures.table, figures.series, figures.of_periods("order"), figures.of_periods("months"))
    size = np.abs(figures.value)
    is_count = figures.unit == "shares"
    income = like.max(size * figures.is_line(*NET_INCOMES))
    price = like.max(size * (figures.is_line(*EARNINGS_PER_SHARE) & (figures.decimals > 1)))
    is_average = figures.is_line(SHARES) & (income * price * size > 0) & ~figures.has_sign
    steps = np.full(len(figures), -1.0)
    steps[is_average] = (
        np.log10(income[is_average] / price[is_average] / abs(figures.printed[is_average])) / 3
    )
    fits = is_average & (np.abs(steps - np.round(steps)) < NEAR_A_FIT) & (steps > -0.5) & (steps < 2.5)
    fits &= in_statements(figures, tables) | figures.is_stated
    scale = 1000 ** np.round(np.where(fits, steps, 0))
    figures.is_doubtful |= fits & figures.is_tagged & (scale != figures.scale)
    corrected = fits & ~figures.is_tagged & (scale != np.nan_to_num(figures.scale, nan=1))
    figures.scale[corrected], figures.unit[corrected] = scale[corrected], "shares"
    figures.is_stated |= fits | figures.is_tagged
    too_many = is_count & ~figures.is_tagged & (np.abs(figures.value) > MOST_SHARES) & (figures.scale > 1)
    figures.scale[is_count & Groups(figures.table, figures.series, is_count).max(too_many).astype(bool)] = (
        np.nan
    )
    settle_scales(figures, is_count)


def check_sizes(figures: Figures, tables: Sequence[Table]) -> None:
    """No amount is many times the filer's largest, and no segment's revenue many times the filer's."""
    outside = ~in_statements(figures, tables)
    if outside.all():
        return
    size, is_revenue = np.abs(figures.value), figures.is_line(REVENUE)
    revenue = size[is_revenue & ~outside].max(initial=0) or np.inf
    most = np.full(len(figures), MOST_TIMES_THE_FILER * company_size(figures, tables))
    most[is_revenue] = np.minimum(most[is_revenue], MOST_TIMES_THE_REVENUE * revenue)
    amounts = plain_amounts(figures) & outside
    too_large = amounts & (size > most) & ((figures.scale > 1) | figures.has_sign)
    alike = Groups(figures.table, amounts, figures.is_stated, np.nan_to_num(figures.scale))
    suspect = alike.max(too_large & (figures.scale > 1)).astype(bool) & ~figures.is_tagged
    if too_large.any():
        smaller = np.where(alike.max(size / most) < 1e3, figures.scale / 1e3, figures.scale / 1e6)
        corrected = suspect & ~figures.is_stated & (smaller >= 1)
        figures.scale[corrected] = np.where(smaller > 1, smaller, np.nan)[corrected]
        figures.is_doubtful |= (too_large | suspect) & ~corrected


def check_sums(figures: Figures) -> None:
    """Parts that add up to a total, as printed, are in its unit and scale, whatever their labels suggest."""
    kinds = learned.kinds_of(figures.unit)
    is_whole = np.array(figures.is_total_row())[figures.row] & (kinds == learned.AMOUNT) & (figures.scale > 1)
    is_odd = (kinds != learned.AMOUNT) & (kinds != learned.BARE) & ~figures.has_mark & ~figures.is_tagged
    is_odd &= (
        (figures.printed != 0) & (figures.decimals < 2) & np.isin(figures.table, figures.table[is_whole])
    )
    if not is_odd.any():
        return
    columns = Groups(figures.table, np.array([own.number for own in figures.columns])[figures.column])
    members = np.flatnonzero(columns.max(is_odd))
    members = members[np.argsort(columns.codes[members], kind="stable")]
    for position in np.flatnonzero(is_whole[members]).tolist():
        whole, above = int(members[position]), members[max(position - MOST_PARTS, 0) : position][::-1]
        parts = _parts(figures, whole, above[columns.codes[above] == columns.codes[whole]], is_odd)
        figures.unit[parts], figures.scale[parts] = figures.unit[whole], figures.scale[whole]


def _parts(figures: Figures, whole: int, above: np.ndarray, is_odd: Flags) -> np.ndarray:
    """The odd ones among the two or more nearest figures `above` that add up to `whole`."""
    total = figures.printed[whole]
    closes = np.flatnonzero(np.abs(np.cumsum(figures.printed[above]) - total)[1:] < 1e-6)
    parts = above[: closes[0] + 2] if closes.size and abs(total) >= 100 else above[:0]
    return parts[is_odd[parts]]
