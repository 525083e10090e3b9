"""The period of each figure in a table: from its row, headings, column and caption, in that order."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import date
from itertools import pairwise

from insightrank.finance.balance_or_flow import (
    ALWAYS_A_FLOW,
    BALANCE,
    BALANCE_SHEET_ITEM,
    FLOW,
    balance_or_flow,
)
from insightrank.parse.periods import MIXED, NO_DAY, NO_TIME, Phrase, parse_period
from insightrank.read.layout.fiscal import Calendar, Period, months_between
from insightrank.read.layout.headers import Header
from insightrank.read.layout.rows import Row

INTRODUCTION = re.compile(
    r"^.{0,60}?\b(?:tables?|following|below)(?: below)? (?:sets? forth|\w+s)\b", re.IGNORECASE
)

# What a row's words imply, doubled when they outweigh a header, as "Total assets" does under "Year ended".
_FIRM = 2


class Timing:
    """One table's periods. Where no length is printed, its words say whether it holds balances or flows."""

    def __init__(self, rows: Sequence[Row], captions: Sequence[str], calendar: Calendar) -> None:
        self.calendar = calendar
        self.caption = _caption_phrase(captions, calendar)
        self.rolls = _date_movements(rows, calendar)
        votes = Counter(_implied_by_row(row) for row in rows)
        votes[balance_or_flow(captions[0])] += 1
        if len(captions) > 1 and captions[1] != captions[0]:
            votes[balance_or_flow(INTRODUCTION.sub("", captions[1]))] += 2
        votes[BALANCE] += sum(calendar.is_future(row.label.phrase) for row in rows if row.label.dated)
        self.quarterly = _months_apart((header.phrase for header in rows[0].headers), calendar).count(3) > 1
        dates = (row.label.phrase for row in rows if row.label.dated and row.label.phrase.month)
        self.monthly = set(_months_apart(dates, calendar)) == {1}
        lean = votes[FLOW] - votes[BALANCE]
        self.lean = FLOW if lean > 0 else BALANCE if lean < 0 else 0
        self.uniform = 2 * abs(lean) >= votes[FLOW] + votes[BALANCE] + 1
        self.cash_flows = any("activities" in row.label.text.lower() for row in rows)
        self.known: dict[tuple[int, Phrase, str | None, int], list[Period]] = {}

    def of_row(self, row: Row) -> list[Period]:
        """The period under each column."""
        own = row.phrase
        if own is NO_TIME:
            own = row.label.phrase
            for heading in reversed(row.headings):
                if heading.phrase is not NO_TIME:
                    own = own.over(heading.phrase)
        implied = self._implied(row)
        key = id(row.headers), own, row.label.edge, implied
        if key not in self.known:
            outer = _caption_phrase(row.corner, self.calendar)
            if self.calendar.is_future(own):
                own = outer = NO_TIME
            self.known[key] = [
                self._period(own, row.label.edge, implied, header, outer) for header in row.headers
            ]
        return self.known[key]

    def _implied(self, row: Row) -> int:
        if row.moves:
            return FLOW * _FIRM
        if self.cash_flows:
            return FLOW
        if ALWAYS_A_FLOW.search(row.label.text) and not _implied_by_heading(row):
            return FLOW
        heading = _implied_by_heading(row)
        own = balance_or_flow(row.label.text)
        named = row.headings[-1].text if heading else row.label.text
        if (heading or own) == BALANCE and BALANCE_SHEET_ITEM.search(named):
            return BALANCE * _FIRM
        if heading:
            return heading
        if self.uniform:
            return self.lean
        return own or self.lean

    def _period(self, own: Phrase, edge: str | None, implied: int, header: Header, outer: Phrase) -> Period:
        column = header.phrase
        if column.several:
            return Period()
        if own.month and not own.year and own.months == 0:  # "Balance at January 1", under a year
            edge = edge or ("opening" if own.day == 1 else "closing")
            own = NO_TIME
        elif own.months == 0 and column.year and column.month and not column.months and not self.rolls:
            own = NO_TIME  # the label only mentions a date
        edge = edge or header.edge
        phrase = self._join(own, column)
        for around in (outer, self.caption):
            # A caption's month and day hold for every year, unless the years are of 52 or 53 weeks.
            if phrase.year and around.month and not _month_end(around):
                around = around._replace(month=None, day=None)
            phrase = self._join(phrase, around) if phrase.quarter else phrase.over(around)
        date_alone = own.month and own.months is None and column.months is None and not edge
        if own.months == 0 or (date_alone and FLOW not in (implied, balance_or_flow(header.series))):
            return self.calendar.resolve(phrase._replace(months=0))
        if self.monthly and own.month and own.months is None and own.day != 1:
            phrase = phrase._replace(months=1)  # a length in the caption is that of the months together
        implied = self._with_column(implied, header)
        if edge == "opening":
            return self.calendar.opening(self._measured(phrase, FLOW * _FIRM))
        if edge == "closing" or (implied == BALANCE * _FIRM and not self.rolls):
            period = self.calendar.resolve(phrase if phrase.months else phrase._replace(months=0))
            return period._replace(months=None)
        return self._measured(phrase, implied)

    def _with_column(self, implied: int, header: Header) -> int:
        """Where the rows are only names, such as countries, "Net sales" or "Assets" above them decides."""
        named = 0 if self.rolls or self.cash_flows else balance_or_flow(header.series)
        if named == BALANCE and BALANCE_SHEET_ITEM.search(header.series):
            return BALANCE * _FIRM
        return named if named and (not implied or (header.varies and not self.uniform)) else implied

    def _measured(self, phrase: Phrase, implied: int) -> Period:
        """The period, with the length that the table implies if it prints none."""
        if phrase.months in (None, MIXED) or (phrase.months == 0 and implied == FLOW * _FIRM):
            flow = implied > 0 or (implied == 0 and phrase.day in (None, NO_DAY))
            quarter = flow and self.quarterly and phrase.month
            phrase = phrase._replace(months=3 if quarter else self.calendar.implied_months(phrase, flow))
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


def _implied_by_heading(row: Row) -> int:
    for heading in reversed(row.headings):
        if known := balance_or_flow(heading.text):
            return known
    return 0


def _implied_by_row(row: Row) -> int:
    return _implied_by_heading(row) or balance_or_flow(row.label.text)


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
