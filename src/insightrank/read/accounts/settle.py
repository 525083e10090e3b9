"""The readings of a filer's figures, settled in order of rising authority and then checked."""

from collections.abc import Sequence

from insightrank.read.accounts.checks import check_per_share, check_sizes, check_sums
from insightrank.read.accounts.copies import settle_copies
from insightrank.read.accounts.deductions import mark_deductions
from insightrank.read.accounts.learned import apply_row_model
from insightrank.read.accounts.tags import apply_tags
from insightrank.read.layout.context import Table
from insightrank.read.layout.figures import Figures
from insightrank.read.layout.fiscal import Calendar
from insightrank.read.layout.recurring_scales import settle_scales


def settle_accounts(figures: Figures, tables: Sequence[Table], calendar: Calendar) -> None:
    settle_scales(figures)
    apply_row_model(figures, tables, calendar.annual)
    if any(figures.tags):
        apply_tags(figures)
        settle_copies(figures)
    check_sums(figures)
    check_per_share(figures, tables)
    check_sizes(figures, tables)
    mark_deductions(figures)
