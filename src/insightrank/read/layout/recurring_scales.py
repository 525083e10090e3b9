"""The scale of a table that states none, from its figures' appearances in tables that do."""

import numpy as np

from insightrank.parse.currencies import DOLLAR, is_money
from insightrank.read.layout.figures import Figures, Flags


def plain_amounts(figures: Figures) -> Flags:
    """Those that a note such as "in thousands" is about: not shares, rates or prices."""
    units = figures.unit.tolist()
    plain = {unit for unit in set(units) if unit in (None, DOLLAR) or is_money(unit)}
    return np.fromiter(map(plain.__contains__, units), bool) & (figures.scale != 1) & (figures.decimals < 2)


def settle_scales(figures: Figures, among: Flags | None = None) -> None:
    """Give a scale to the figures `among` (by default, the plain amounts) that have none.

    A table takes a scale when three, or a third, of its distinct figures of three or more digits recur
    under that scale and no other.
    """
    among = plain_amounts(figures) if among is None else among
    table, scale, size = figures.table, figures.scale, np.abs(figures.printed)
    firm, unknown = among & figures.is_stated & (scale > 1), among & np.isnan(scale) & ~figures.is_stated
    telling = ((size >= 100) | ((size >= 10) & (size % 1 != 0))) & (size % 100 != 0)
    if not (firm.any() and (unknown & telling).any()):
        return
    # A complex number pairs the table with the figure, so that each distinct pair counts once.
    pairs = np.unique(table[unknown & telling] + 1j * size[unknown & telling])
    tables, sizes, count, scales = pairs.real.astype(int), pairs.imag, table[-1] + 1, np.unique(scale[firm])
    votes = np.array(
        [np.bincount(tables, np.isin(sizes, size[firm & (scale == one)]), count) for one in scales]
    )
    best, distinct = votes.max(axis=0), np.bincount(tables, minlength=count)
    long_enough = np.bincount(tables, sizes >= 1000, count) > 0
    convincing = (best >= 3) & (10 * best >= distinct) | (3 * best >= distinct) & (best >= 2 - long_enough)
    adopted = np.where(convincing & (best == votes.sum(axis=0)), scales[votes.argmax(axis=0)], np.nan)
    scale[unknown] = adopted[table[unknown]]
