"""A filer's XBRL tags, taken over the reading of its tables and passed on to the figures beside them."""

from datetime import date

import numpy as np

from insightrank.document import Tag
from insightrank.finance.lines import is_standard, line_of
from insightrank.read.accounts.learned import AMOUNT, BARE, OTHER, PER_SHARE, PERCENT, SHARES, kinds_of
from insightrank.read.layout.figures import Codes, Figures, Flags
from insightrank.read.layout.fiscal import Period, dated, is_near
from insightrank.stats.groups import Groups

A_HUNDREDTH = 0.01
SAME_END = 7  # days


def kind_of_tag(tag: Tag) -> int:
    if tag.unit in (None, "pure"):
        return PERCENT if tag.scale == A_HUNDREDTH else OTHER
    return SHARES if tag.unit == "shares" else PER_SHARE if "/" in str(tag.unit) else AMOUNT


def apply_tags(figures: Figures) -> None:
    """Scale, unit, period, concept and line from each figure's tag."""
    places = [place for place, tag in enumerate(figures.tags) if tag]
    figures.is_tagged[places] = True
    figures.is_doubtful[places] = False
    kinds, scale, period = kinds_of(figures.unit), figures.scale.copy(), figures.period.copy()
    like = Groups(figures.row, figures.series, kinds, np.nan_to_num(scale))
    take_tags(figures, np.array(places), [tag for tag in figures.tags if tag], kinds)
    _doubt_odd_tags(figures, scale, period)
    fill_rows(figures, figures.is_tagged, like, period)


def take_tags(figures: Figures, places: Codes, tags: list[Tag], kinds: Codes) -> None:
    """A figure's own mark or label stands where it only says more: "3.5%", "31 pence", "12 years"."""
    concepts, ends, months, parts, owners, units, scales, _ = zip(*tags, strict=True)
    unit, scale, own = np.array(units, object), np.array(scales), kinds[places]
    is_pure = np.equal(unit, None) | (unit == "pure")
    is_rate = (is_pure | (own == PERCENT)) & (scale == A_HUNDREDTH)
    kept = (is_pure & ((own == PERCENT) | (own == OTHER) | (own == PER_SHARE))) | (
        (scale < 1) & (own != BARE)
    )
    unit = np.where(is_rate, "percent", np.where(is_pure, None, unit))  # type: ignore[call-overload]
    figures.unit[places] = np.where(kept & ~is_rate, figures.unit[places], unit)
    figures.scale[places] = np.where(
        scale < 1, np.where(is_rate | (own > AMOUNT) & (own < BARE), 1, scale), scale
    )
    figures.concept[places] = concepts
    figures.is_part[places], figures.owner[places] = parts, owners
    lines = {
        concept: line_of(concept) for concept in set(concepts) if line_of(concept) or is_standard(concept)
    }
    figures.line[places] = [*map(lines.get, concepts, figures.line[places].tolist(), strict=True)]
    keys = list(zip(figures.column[places].tolist(), ends, months, strict=True))
    periods = {key: _period(figures, *key) for key in set(keys)}
    figures.period[places] = [*map(periods.__getitem__, keys)]


def _period(figures: Figures, column: int, end: date, months: int | None) -> int:
    """The tag's period, under the name that the column gives it, such as "fiscal 2023", if they agree."""
    for place in (2 * column, 2 * column + 1):
        own = figures.periods[place]
        if own.end and own.months == months and is_near(own.end, end):
            if own.end == end:
                return place
            if own.label and own.form and own.year and own.form != "day":
                return figures.add_period(Period.of(end, months, own.label, own.form, own.year))
    return figures.add_period(dated(end, months, "day"))


def _doubt_odd_tags(figures: Figures, scale: np.ndarray, period: Codes) -> None:
    """Filers slip too. Doubt a tag that contradicts the page where the others of its column agree with it."""
    tagged, ends = figures.is_tagged, np.array([own.order or 0 for own in figures.periods])
    is_amount = tagged & (kinds_of(figures.unit) == AMOUNT) & figures.is_stated & (scale > 1)
    is_dated = tagged & (period >= 0) & (ends[period] > 0)
    for among, differs, groups in (
        (is_amount, scale != figures.scale, Groups(figures.table)),
        (is_dated, np.abs(ends[period] - ends[figures.period]) > SAME_END, Groups(figures.column)),
    ):
        figures.is_doubtful |= among & differs & (groups.sum(among & differs) < groups.sum(among) / 2)


def fill_rows(figures: Figures, known: Flags, like: Groups, period: Codes) -> None:
    """An untagged figure, often a dash, takes after a tagged one that was read as it was."""
    number = np.where(known, np.arange(len(figures)), -1)
    in_row = like.max(number).astype(np.intp)
    places = np.flatnonzero(~figures.is_tagged & ~known & (in_row >= 0))
    for own in (figures.scale, figures.unit, figures.line, figures.is_part, figures.owner):
        own[places] = own[in_row[places]]
    is_balance = figures.of_periods("months")[in_row[places]] == 0
    figures.period[places] = np.where(period[places] < 0, -1, 2 * figures.column[places] + is_balance)
    figures.is_doubtful[places] = False
