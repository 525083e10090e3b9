"""Rows that are printed with the opposite sign to their label's, because the table subtracts them."""

import re

import numpy as np

from insightrank.finance.lines import MINORITY
from insightrank.finance.signs import sense_of
from insightrank.read.layout.figures import Figures
from insightrank.stats.groups import Groups

MINORITIES = re.compile(r"ttributable to (?:the |redeemable )?(?:[Nn]on-?\s?[Cc]ontrolling|[Mm]inority)")
NEAR = 60  # figures: more than a row holds


def mark_deductions(figures: Figures) -> None:
    """A tag gives a figure's true sign. Without one, the sum shows it for the minorities' share of income."""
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
    like = Groups(figures.row, figures.series)
    figures.is_negated = like.sum(negated) > like.sum((signs != 0) & figures.is_tagged) / 2


def _is_added(figures: Figures, place: int) -> bool:
    """Whether income with the minorities' share, plus that share as printed, is income without it."""
    near = np.arange(max(place - NEAR, 0), min(place + NEAR, len(figures)))
    near = near[figures.column[near] == figures.column[place]]
    above, below = near[near < place], near[near > place]
    return bool(above.size and below.size) and bool(
        np.isclose(figures.printed[above[-1]] + figures.printed[place], figures.printed[below[0]])
    )
