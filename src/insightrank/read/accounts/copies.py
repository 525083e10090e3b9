"""The untagged copies of tagged figures, as the discussion prints them."""

from collections import Counter, defaultdict

import numpy as np

from insightrank.document import Tag
from insightrank.read.accounts.learned import AMOUNT, BARE, PERCENT, kinds_of
from insightrank.read.accounts.tags import SAME_END, fill_rows, take_tags
from insightrank.read.layout.figures import Figures
from insightrank.stats.groups import Groups

LEAST_DIGITS = 3  # with fewer, figures agree by chance
DIGITS_OF_A_ROW = 6  # that must agree with one concept's, over all of a row's figures
MOST_ORIGINALS = 20


def settle_copies(figures: Figures) -> None:
    """A row whose figures are those of one concept takes its tags, and its table takes their scale."""
    kinds, order, months = kinds_of(figures.unit), figures.of_periods("order"), figures.of_periods("months")
    size = np.abs(figures.printed)
    whole = np.round(size * 10.0**figures.decimals)
    digits = np.floor(np.log10(whole + 0.5)) + 1 - sum(whole % 10**zeros == 0 for zeros in range(1, 7))
    usable = (digits >= LEAST_DIGITS) & (kinds != PERCENT)
    is_copy = (
        usable & ~figures.is_tagged & np.isin(size, size[usable & figures.is_tagged & ~figures.is_doubtful])
    )
    is_copy &= ~np.array([own.header.derived for own in figures.columns])[figures.column]
    if not is_copy.any():
        return
    originals = defaultdict(list)
    for place in np.flatnonzero(
        figures.is_tagged & ~figures.is_doubtful & np.isin(size, size[is_copy])
    ).tolist():
        originals[size[place]].append(place)
    fits: dict[int, list[Tag]] = {}
    counted = {}  # a figure that a row repeats counts once
    for place in np.flatnonzero(is_copy).tolist():
        alike = [
            own
            for own in originals[size[place]][:MOST_ORIGINALS]
            if abs(order[own] - order[place]) <= SAME_END
        ]
        fits[place] = [tag for own in alike if (tag := figures.tags[own])]
        for concept in {tag.concept for tag in fits[place]}:
            counted[figures.row[place], concept, size[place]] = digits[place]
    votes: Counter[tuple[int, str]] = Counter()
    for (row, concept, _), count in counted.items():
        votes[row, concept] += count
    chosen = {}
    for place, tags in fits.items():
        row = figures.row[place]
        tags = [tag for tag in tags if votes[row, tag.concept] >= DIGITS_OF_A_ROW]
        if tags:  # of two concepts with the same figures, the statements print the better known first
            best = max(tags, key=lambda tag: (votes[row, tag.concept], (tag.months or 0) == months[place]))
            is_printed = months[place] and figures.columns[figures.column[place]].readings.is_printed
            chosen[place] = best._replace(months=int(months[place])) if is_printed and best.months else best
    if chosen:
        _take(figures, np.array(list(chosen)), list(chosen.values()), kinds)


def _take(figures: Figures, places: np.ndarray, tags: list[Tag], kinds: np.ndarray) -> None:
    read_as = np.nan_to_num(figures.scale)
    rows, is_amount = Groups(figures.row, figures.series, kinds, read_as), (kinds == AMOUNT) | (kinds == BARE)
    tables = Groups(figures.table, is_amount & (figures.decimals < 2), read_as)
    period = figures.period.copy()
    take_tags(figures, places, tags, kinds)
    is_copy = np.isin(np.arange(len(figures)), places)
    figures.is_doubtful[places] = False
    fill_rows(figures, is_copy, rows, period)
    is_copy &= kinds_of(figures.unit) == AMOUNT
    scale = tables.max(np.where(is_copy, figures.scale, 0))
    agree = scale == tables.min(np.where(is_copy, figures.scale, np.inf))
    taken = agree & (kinds == AMOUNT) & (figures.decimals < 2) & ~figures.is_tagged
    figures.scale[taken], figures.is_doubtful[taken], figures.is_stated[taken] = scale[taken], False, True
