"""The period of each figure in a table, from its row, its headings, its column and the caption, in that order."""

import re
from collections.abc import Sequence
from datetime import date

from insightrank.read.fiscal import Calendar, Period, months_between
from insightrank.read.headers import Header
from insightrank.read.periods import MIXED, NO_TIME, Phrase, parse_period
from insightrank.read.rows import Row

BALANCE_WORDS = re.compile(
    r"\b(?:assets?|liabilit(?:y|ies)|receivables?|payables?|accrued|accumulated|inventor(?:y|ies)|prepaid|equipment|land"
    r"|buildings?|debt|notes|loans?|allowance|carryforwards?|goodwill|deposits|obligations?|balance sheets?|equity"
    r"|finished|raw materials|improvements|securities|borrowings|position|current portion|funded status)\b"
)
FLOW_WORDS = re.compile(
    r"\b(?:revenues?|sales|income|expenses?|costs?|earnings|loss(?:es)?|profit|margin|provision|benefit|paid|gains?"
    r"|cash flows?|activities|operations|federal|state|foreign|amortization|depreciation|expenditures|additions"
    r"|payments|purchases|changes?|charges|granted|diluted|basic|fees|ebitda)\b"
)

Placed = tuple[date | None, int | None, str | None, str]  # end, months, label, and the column's series


class Timing:
    def __init__(self, rows: Sequence[Row], captions: Sequence[str], calendar: Calendar) -> None:
        self.calendar = calendar
        self.rows = rows
        self.title = captions[0]
        self.caption = NO_TIME
        for text in captions[1:] or captions:
            phrase = parse_period(text)[0]
            if phrase.month or phrase.months is not None or (phrase.year and len(text) < 30):
                self.caption = phrase
                break
        if calendar.is_future(self.caption):
            self.caption = NO_TIME
        self.placed: dict[tuple[int, Phrase, str | None], list[Placed]] = {}
        self.flows: bool | None = None
        self._date_movements()

    def of_row(self, row: Row) -> list[Placed]:
        """The period under each column."""
        phrase = row.phrase
        if phrase is NO_TIME:
            phrase = row.label.phrase
            for heading in reversed(row.headings):
                if heading.phrase is not NO_TIME:
                    phrase = phrase.over(heading.phrase)
        key = id(row.headers), phrase, row.label.edge
        if key not in self.placed:
            stub = parse_period(row.stub)[0]
            if phrase.year and self.calendar.is_future(phrase):
                phrase = stub = NO_TIME
            known: dict[Phrase, Period] = {}
            self.placed[key] = [self._place(phrase, row.label.edge, header, stub, known) for header in row.headers]
        return self.placed[key]

    def _place(self, own: Phrase, edge: str | None, header: Header, stub: Phrase, known: dict[Phrase, Period]) -> Placed:
        column, series = header.phrase, header.series
        if column.several:
            return None, None, None, series
        if self.calendar.is_future(column):
            column, series = NO_TIME, header.label
        if column not in known:
            known[column] = self._period(own, edge, column, stub)
        return *known[column], series

    def _period(self, own: Phrase, edge: str | None, column: Phrase, stub: Phrase) -> Period:
        if own.month and not own.year and own.months == 0:  # "Balance at January 1" under a year
            edge = edge or ("opening" if own.day == 1 else "closing")
            own = NO_TIME
        phrase = own.over(column) if own.year or not column.year else column.over(own)
        for outer in (stub, self.caption):
            if phrase.year and outer.month and not phrase.month and not self._same_year_name(outer):
                outer = outer._replace(month=None, day=None)
            phrase = phrase.over(outer)
        if phrase.months in (None, MIXED):
            if edge or self._holds_flows():
                annual = self.calendar.year_end == self.calendar.period_end
                phrase = phrase._replace(months=12 if not phrase.month or (annual and phrase.months == MIXED) else None)
            else:
                phrase = phrase._replace(months=0)
        period = self.calendar.resolve(phrase)
        if edge and not own.month and period.months:
            return self.calendar.opening(period) if edge == "opening" else period._replace(months=None)
        return period

    def _same_year_name(self, phrase: Phrase) -> bool:
        """Whether a caption's month and day hold for every year, as they do not for 52/53-week years."""
        return bool(phrase.day and (phrase.day >= 30 or (phrase.month == 2 and phrase.day >= 28)) and phrase.month != 1)

    def _holds_flows(self) -> bool:
        """Whether the table reports what happened over periods, or else balances at dates, by its words."""
        if self.flows is None:
            labels = [row.label.text.lower() for row in self.rows[:40]] + [self.title.lower()] * 2
            balances = sum(1 for text in labels if BALANCE_WORDS.search(text))
            flows = sum(1 for text in labels if FLOW_WORDS.search(text) and not BALANCE_WORDS.search(text))
            self.flows = flows >= balances or any(row.label.edge for row in self.rows)
        return self.flows

    def _date_movements(self) -> None:
        """In a roll-forward, the rows between two dated balances cover the time between them."""
        opened: date | None = None
        between: list[Row] = []
        for row in self.rows:
            phrase = row.label.phrase
            if not (phrase.year and phrase.month and not phrase.months):
                between.append(row)
                continue
            row.phrase = phrase._replace(months=0)
            closed = self.calendar.resolve(row.phrase).end
            if opened and closed and 0 < (months := months_between(opened, closed)) <= 12:
                for movement in between:
                    movement.phrase = phrase._replace(months=months)
            opened, between = closed, []
