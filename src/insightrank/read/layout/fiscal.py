"""The filer's calendar, which turns "fiscal 2023" or "second quarter" into an end date and a length."""

from calendar import monthrange
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import NamedTuple, Self

from insightrank.document import EPOCH
from insightrank.parse.caches import cached_by_label
from insightrank.parse.dates import Grain, Span
from insightrank.parse.periods import MIXED, NO_DAY, TO_DATE, Phrase

_WEEK = 7  # a 52/53-week year ends within this many days of its anniversary


class Period(NamedTuple):
    """The fields `period_*` of CELLS."""

    end: date | None = None
    months: int | None = None  # None for a date alone
    label: str | None = None
    form: str | None = None
    year: int | None = None
    order: int | None = None

    @classmethod
    def of(
        cls, end: date | None, months: int | None, label: str, form: str, year: int, month: int = 12
    ) -> Self:
        """Without an `end`, the last day of `month` in `year` stands in for putting it in order."""
        return cls(end, months, label, form, year, ((end or month_end(year, month)) - EPOCH).days)


@dataclass(slots=True)
class Calendar:
    period_end: date | None = None  # the report's own
    year_end: date | None = None  # the end of any one fiscal year
    year_name: int | None = None  # what the filer calls that year
    printed: Counter[date] = field(default_factory=Counter)  # the dates in the report's column headers
    resolved: dict[Phrase, Period] = field(default_factory=dict)

    @classmethod
    def learn(
        cls, headers: Iterable[Sequence[Phrase]], period_end: date | None, annual: bool | None
    ) -> Calendar:
        """The calendar that the report's own period and each table's column headers show."""
        printed: Counter[date] = Counter()
        whole_years: Counter[date] = Counter()
        balances: Counter[date] = Counter()
        latest_years: Counter[int] = Counter()
        year_starts: list[date] = []  # as six or nine months to date show them
        for phrases in headers:
            for phrase in set(phrases):
                if day := _date(phrase):
                    printed[day] += 1
                    whole_years[day] += 3 * (phrase.months == 12)
                    balances[day] += not phrase.months
                    if phrase.months in (6, 9):
                        year_starts.append(shift(day, -phrase.months))
            years = {phrase.year for phrase in phrases if phrase.year and not phrase.month}
            if len(years) > 1:
                latest_years[max(years)] += 1
        if period_end is None and printed:
            common = max(printed.values())
            period_end = max(day for day, count in printed.items() if 2 * count >= common)
        # An interim report sets its balances beside those at the last year's end.
        year_ends = whole_years + Counter(
            {day: count for day, count in balances.items() if day != period_end}
        )
        if annual is False and period_end:  # an interim period does not end a year, nor does its anniversary
            year_ends = Counter(
                {day: n for day, n in year_ends.items() if months_between(day, period_end) % 12}
            )
        year_end = period_end if annual else max(year_ends, key=year_ends.__getitem__, default=None)
        year_end = year_end or max(year_starts, default=None)
        if year_end is None or period_end is None:
            return cls(period_end, printed=printed)
        while (period_end - year_end).days > _WEEK:
            year_end = shift(year_end, 12)
        # A year that ends early in 2023 is "2022" to some filers and "2023" to others.
        names = [year_end.year, year_end.year - 1] if year_end.month <= 3 else [year_end.year]
        if year_end.month == 1 and year_end.day <= _WEEK:
            names.reverse()
        return cls(period_end, year_end, max(names, key=latest_years.__getitem__), printed)

    def is_future(self, phrase: Phrase) -> bool:
        """Whether it names a year after the report's own, as a schedule of payments does."""
        if not (phrase.year and self.period_end):
            return False
        if day := _date(phrase):
            return (day - self.period_end).days > 180
        return phrase.year > (self.year_name or self.period_end.year)

    def resolve(self, phrase: Phrase) -> Period:
        """The period that `phrase` names. What the calendar cannot settle stays None."""
        if phrase not in self.resolved:
            self.resolved[phrase] = self._resolve(phrase)
        return self.resolved[phrase]

    def _resolve(self, phrase: Phrase) -> Period:
        if not phrase.year:
            return Period()
        if phrase.quarter and phrase.months == 12:
            return self.resolve(Phrase(self.name_of(phrase), months=3, quarter=phrase.quarter))
        months = None if phrase.months == MIXED else phrase.months
        if end := _date(phrase):
            if months == TO_DATE:
                months = self._months_into_year(end)
            return dated(end, months or None, "month" if phrase.day == NO_DAY else "day")
        if phrase.straddles:
            return Period.of(None, None, f"{phrase.year - 1}/{phrase.year}", "season", phrase.year - 1)
        label = f"Q{phrase.quarter} {phrase.year}" if phrase.quarter else str(phrase.year)
        form, month = ("quarter", 3 * phrase.quarter) if phrase.quarter else ("year", 12)
        if not (self.year_end and self.year_name and self.period_end):
            return Period.of(None, months if months and months > 0 else None, label, form, phrase.year, month)
        if phrase.quarter:
            months_in = 3 * phrase.quarter
        elif months == 12:
            months_in = 12
        elif months in (6, 9):
            months_in = months
        elif months is None or (months == 0 and self._months_into_year(self.period_end) != 12):
            return Period.of(None, None, label, form, phrase.year)
        else:
            months_in = self._months_into_year(self.period_end) or 12
        end = self._as_printed(shift(self.year_end, 12 * (phrase.year - self.year_name) + months_in - 12))
        if self.year_end.month != 12:
            label, form = label if phrase.quarter else f"fiscal {label}", f"fiscal {form}"
        return Period.of(end, months_in if months == TO_DATE else months or None, label, form, phrase.year)

    def implied_months(self, phrase: Phrase) -> int | None:
        """The length of a flow that states none: in an annual report it covers a year."""
        end = _date(phrase)
        if self.annual and (end is None or self._months_into_year(end) == 12):
            return 12
        return 1 if phrase.day == NO_DAY and phrase.months is None else None

    def name_of(self, year: Phrase) -> int | None:
        """What the filer calls the fiscal year that `year` ends."""
        end = _date(year)
        if end and self.year_end and self.year_name:
            return self.year_name + round(months_between(self.year_end, end) / 12)
        return year.year

    def year_of(self, month: int, name: int) -> int:
        """The calendar year in which `month` of the fiscal year `name` falls."""
        if not (self.year_end and self.year_name):
            return name
        last = self.year_end + timedelta(_WEEK)
        if (self.year_end - timedelta(_WEEK)).month == 12 and self.year_name == last.year - 1:
            return name
        return name + last.year - self.year_name - (month > last.month)

    def is_an_end(self, month: int) -> bool:
        """Whether the report's own period, or its year, ends in or just after `month`."""
        ends = (
            day + timedelta(days)
            for day in (self.period_end, self.year_end)
            if day
            for days in (-_WEEK, _WEEK)
        )
        return self.period_end is None or any(day.month == month for day in ends)

    @property
    def annual(self) -> bool:
        return self.period_end is not None and self._months_into_year(self.period_end) == 12

    def opening(self, period: Period) -> Period:
        """The date on which the period before `period` ended."""
        if not (period.end and period.months):
            return Period()
        end = self._as_printed(
            shift(period.end, -period.months), _WEEK if period.months % 3 == 0 else 2 * _WEEK
        )
        return dated(end, None, "day")

    def _months_into_year(self, day: date) -> int | None:
        return (months_between(self.year_end, day) % 12 or 12) if self.year_end else None

    def _as_printed(self, day: date, within: int = _WEEK) -> date:
        """The date near `day` that the headers print most."""
        near = (own for own in self.printed if abs((own - day).days) <= within)
        return max(near, key=lambda own: (self.printed[own], -abs((own - day).days)), default=day)


def is_near(day: date, other: date) -> bool:
    return abs((day - other).days) <= _WEEK


def months_between(start: date, end: date) -> int:
    return round((end - start).days / 30.44)


def shift(day: date, months: int) -> date:
    """`day` moved by whole months; the last day of a month stays the last."""
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    last = monthrange(year, month + 1)[1]
    return date(
        year, month + 1, last if day.day == monthrange(day.year, day.month)[1] else min(day.day, last)
    )


def month_end(year: int, month: int) -> date:
    return date(year, month, monthrange(year, month)[1])


def dated(end: date, months: int | None, grain: Grain) -> Period:
    return Period.of(end, months, Span(end, grain).label, grain, end.year)


@cached_by_label
def _date(phrase: Phrase) -> date | None:
    if not (phrase.year and phrase.month and phrase.day and 1900 <= phrase.year < 2100):
        return None
    return date(phrase.year, phrase.month, min(phrase.day, monthrange(phrase.year, phrase.month)[1]))
