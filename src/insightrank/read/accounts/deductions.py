"""Rows that are printed with the opposite sign to their label's, because the table subtracts them."""

import re
from itertools import pairwise

import numpy as np

from insightrank.finance.lines import MINORITY
from insightrank.finance.signs import sense_of
from insightrank.read.layout.figures import Figures, Flags
from insightrank.stats.groups import Groups

MINORITIES = re.compile(r"ttributable to (?:the |redeemable )?(?:[Nn]on-?\s?[Cc]ontrolling|[Mm]inority)")
TAX = re.compile(r"(?:provision for )?income tax(?:es| expense| provision)", re.IGNORECASE)
NEAR = 60  # figures: more than a row holds


def mark_deductions(figures: Figures) -> None:
    """A tag gives a figure's true sign. Without one, the sum shows it for the tax and for minorities."""
    rows, negated = figures.rows, np.zeros(len(figures), bool)
    signs = np.sign(figures.printed)
    flipped = [
        place
        for place, (tag, sign) in enumerate(zip(figures.tags, signs.tolist(), strict=True))
        if tag and sign and (tag.is_negative or sign < 0)
    ]
    for place in flipped:
        tag = figures.tags[place]
        if tag and figures.line[place] in (None, MINORITY):  # a result is never printed as a deduction
            sense = sense_of(rows[figures.row[place]].label.text, tag.concept)
            negated[place] = sense * (-1 if tag.is_negative else 1) * signs[place] < 0
    of_minorities = np.array([bool(MINORITIES.search(row.label.text)) for row in rows])[figures.row]
    for place in np.flatnonzero(of_minorities & ~figures.is_tagged & (signs != 0)).tolist():
        negated[place] = (
            _is_added(figures, place) and sense_of(rows[figures.row[place]].label.text, "Income") > 0
        )
    negated |= _subtracted_costs(figures)
    like = Groups(figures.row, figures.series)
    figures.is_negated = like.sum(negated) > like.sum((signs != 0) & figures.is_tagged) / 2


def _subtracted_costs(figures: Figures) -> Flags:
    """An untagged tax that is added to the profit above it is a deduction, as are its table's charges."""
    labels = [row.label.text for row in figures.rows]
    is_tax = [
        bool(TAX.fullmatch(label) and " before " in above.lower()) for above, label in pairwise(["", *labels])
    ]
    is_open, subtracted = ~figures.is_tagged & (figures.printed != 0), np.zeros(len(figures), bool)
    for place in np.flatnonzero(np.array(is_tax)[figures.row] & is_open).tolist():
        subtracted[place] = _is_added(figures, place)
    is_charge = np.array([label.lower().endswith(" charges") for label in labels])[figures.row] & is_open
    return subtracted | (
        is_charge & (figures.printed < 0) & np.isin(figures.table, figures.table[subtracted])
    )


def _is_added(figures: Figures, place: int) -> bool:
    """Whether the figure above, plus this one as printed and perhaps the next, is the figure below."""
    near = np.arange(max(place - NEAR, 0), min(place + NEAR, len(figures)))
    near = near[figures.column[near] == figures.column[place]]
    above, below = figures.printed[near[near < place]], figures.printed[near[near > place][:2]]
    if not (above.size and below.size):
        return False
    sums = np.cumsum([above[-1] + figures.printed[place], *below[:-1]])
    return bool(np.isclose(sums, below).any())
