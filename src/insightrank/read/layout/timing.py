"""The period of each figure in a table: from its row, headings, column and caption, in that order."""

from collections.abc import Iterable, Sequence
from datetime import date
from itertools import pairwise
from typing import NamedTuple

from insightrank.parse.periods import MIXED, NO_DAY, NO_TIME, Phrase, parse_period
from insightrank.read.layout.fiscal import Calendar, Period, months_between
from insightrank.read.layout.headers import Header
from insightrank.read.layout.rows import Row


class Readings(NamedTuple):
    """A figure's period, were it a flow (an amount over a period) and were it a balance (one at a date)."""

    flow: Period
    balance: Period
    is_flow: bool  # by the look of its period alone
    is_printed: bool = False  # its length is, or "as of"

    @property
    def is_settled(self) -> bool:
        return self.flow == self.balance

    @classmethod
    def settled(cls, period: Period) -> Readings:
        return cls(period, period, True)


# What a document's tables have worked out so far: by all else that decides it, then by the column's words.
Shared = dict[tuple[object, ...], dict[tuple[Phrase, str | None], Readings]]
UNDATED = Readings.settled(Period())


class Timing:
    """One table's periods."""

    def __init__(
        self, rows: Sequence[Row], captions: Sequence[str], calendar: Calendar, shared: Shared
    ) -> None:
        self.calendar, self.shared = calendar, shared
        self.caption = _caption_phrase(captions, calendar)
        self.rolls = _date_movements(rows, calendar)
        self.quarterly = _months_apart((header.phrase for header in rows[0].headers), calendar).count(3) > 1
        dates = (row.label.phrase for row in rows if row.label.dated and row.label.phrase.month)
        self.monthly = set(_months_apart(dates, calendar)) == {1}
        self.known: dict[tuple[int, Phrase, str | None, bool], list[Readings]] = {}

    def of_row(self, row: Row) -> list[Readings]:
        """The period under each column."""
        own = row.phrase
        if own is NO_TIME:
            own = row.label.phrase
            for heading in reversed(row.headings):
                if heading.phrase is not NO_TIME:
                    own = own.over(heading.phrase)
        key = id(row.headers), own, row.label.edge, row.moves
        if key not in self.known:
            outer = _caption_phrase(row.corner, self.calendar)
            if self.calendar.is_future(own):
                own = outer = NO_TIME
            setting = self.caption, self.rolls, self.quarterly, self.monthly, own, outer, *key[2:]
            shared = self.shared.setdefault(setting, {})
            for header in row.headers:
                if (header.phrase, header.edge) not in shared:
                    shared[header.phrase, header.edge] = self._readings(own, row, header, outer)
            self.known[key] = [shared[header.phrase, header.edge] for header in row.headers]
        return self.known[key]

    def _readings(self, own: Phrase, row: Row, header: Header, outer: Phrase) -> Readings:
        column, edge = header.phrase, row.label.edge
        if column.several:
            return UNDATED
        if own.month and not own.year and own.months == 0:  # "Balance at January 1", under a year
            is_earlier = own.day == 1 or (column.months and column.month not in (None, own.month))
            edge = edge or ("opening" if is_earlier else "closing")
            own = NO_TIME
        elif own.months == 0 and column.year and column.month and not column.months and not self.rolls:
            own = NO_TIME  # the label only mentions a date
        edge = edge or header.edge
        phrase = self._join(own, column)
        for around in (outer, self.caption):
            # A caption's month and day hold for every year, unless the years are of 52 or 53 weeks.
            # Nor does the day of some event: "Acquired on May 31, 2024".
            is_event = around.year and around.month and not self.calendar.is_an_end(around.month)
            if phrase.year and around.month and (is_event or not _month_end(around)):
                around = around._replace(month=None, day=None)
            phrase = self._join(phrase, around) if phrase.quarter else phrase.over(around)
        resolve = self.calendar.resolve
        if own.months == 0:
            return Readings.settled(resolve(phrase._replace(months=0)))
        if edge == "opening":
            return Readings.settled(self.calendar.opening(self._flow(phrase)))
        date_alone = own.month and own.months is None and column.months is None and not edge
        balance = resolve(phrase if phrase.months and not date_alone else phrase._replace(months=0))
        balance = balance._replace(months=None) if balance.months else balance
        if edge == "closing":
            return Readings.settled(balance)
        if self.monthly and own.month and own.months is None and own.day != 1:
            phrase = phrase._replace(months=1)  # a length in the caption is that of the months together
        is_printed = phrase.months not in (None, MIXED)
        is_flow = bool(phrase.months) if is_printed else phrase.day in (None, NO_DAY)
        return Readings(self._flow(phrase), balance, row.moves or is_flow, is_printed)

    def _flow(self, phrase: Phrase) -> Period:
        """The period, with the length that the table implies if it prints none."""
        if phrase.months in (None, MIXED, 0):
            quarter = self.quarterly and phrase.month
            phrase = phrase._replace(months=3 if quarter else self.calendar.implied_months(phrase))
        return self.calendar.resolve(phrase)

    def _join(self, inner: Phrase, outer: Phrase) -> Phrase:
        """Two phrases as one. A quarter that is set under a fiscal year takes only the year from it."""
        for quarter, year in ((inner, outer), (outer, inner)):
            if year.year and not quarter.year and year.months in (None, 12):
                if quarter.quarter and not quarter.month:
                    return quarter._replace(year=self.calendar.name_of(year))
                if quarter.month and not year.month and quarter.months != 12 and quarter.months != 0:
                    return quarter._replace(year=self.calendar.year_of(quarter.month, year.year))
        return inner.over(outer) if inner.year or not outer.year else outer.over(inner)


def _caption_phrase(lines: Sequence[str], calendar: Calendar) -> Phrase:
    for line in lines:
        phrase, rest = parse_period(line)
        if phrase.month or phrase.months is not None or (phrase.year and not rest):
            return NO_TIME if calendar.is_future(phrase) else phrase
    return NO_TIME


def _months_apart(phrases: Iterable[Phrase], calendar: Calendar) -> list[int]:
    """The months from each distinct period end to the next."""
    ends = sorted({end for phrase in phrases if (end := calendar.resolve(phrase).end)})
    return [months_between(*pair) for pair in pairwise(ends)]


def _month_end(phrase: Phrase) -> bool:
    return (phrase.day or 0) >= (28 if phrase.month == 2 else 30)


def _date_movements(rows: Sequence[Row], calendar: Calendar) -> bool:
    """Mark the rows between two balances as movements, over the time between them if both are dated.

    Returns whether the table is such a roll-forward.
    """
    opened: date | None = None
    between: list[Row] | None = None
    rolls = False
    opening = rows[0]
    for row in rows:
        phrase = row.label.phrase
        dated = bool(phrase.year and phrase.month and not phrase.months)
        if not (dated or row.label.edge or phrase.months == 0):
            if between is not None:
                between.append(row)
            continue
        closed = calendar.resolve(phrase).end if dated else None
        months = months_between(opened, closed) if opened and closed else None
        if between and row.label.edge != "opening" and (months is None or 0 < months <= 12):
            rolls = True
            for balance in (opening, row):
                balance.phrase = balance.label.phrase._replace(months=0) if dated else NO_TIME
            for movement in between:
                movement.moves = True
                if months:
                    movement.phrase = phrase._replace(months=months)
        opening = row
        opened, between = closed, None if row.label.edge == "closing" and not dated else []
    return rolls
