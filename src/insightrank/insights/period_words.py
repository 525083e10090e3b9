"""Periods as a sentence names them."""

from datetime import date
from typing import NamedTuple

from insightrank.insights.figure_words import count
from insightrank.parse.caches import cached_by_label
from insightrank.parse.dates import Span

ANNIVERSARY_SLACK = 8  # days by which a 52/53-week year may miss its anniversary


class When(NamedTuple):
    noun: str = ""  # "fiscal 2023", "the three months ended June 30, 2023"; "" for no period
    preposition: str = "in"
    ended: tuple[int, date] | None = None  # the months and the last day, where the noun spells them out
    weeks: int | None = None  # where the noun counts these instead

    @property
    def phrase(self) -> str:
        """With a space before it: " in 2023", " at June 30, 2023", or ""."""
        return f" {self.preposition} {self.noun}" if self.noun else ""

    def is_a_year_before(self, later: When) -> bool:
        """Whether both are long to say, and this one is the same span of the year before."""
        if not (self.ended and later.ended and (self.ended[0], self.weeks) == (later.ended[0], later.weeks)):
            return False
        return abs((later.ended[1] - self.ended[1]).days - 365) <= ANNIVERSARY_SLACK


NO_PERIOD = When()


def day(when: date) -> str:
    return Span(when, "day").label


def weeks_ending(end: date, months: int, weeks: int) -> When:
    return When(f"the {weeks} weeks ended {day(end)}", ended=(months, end), weeks=weeks)


@cached_by_label
def period_ending(end: date, months: int | None) -> When:
    if months is None:
        return When(day(end), "at")
    if months == 12 and (end.month, end.day) == (12, 31):
        return When(str(end.year))
    length = {1: "month", 12: "year"}.get(months, f"{count(months)} months")
    return When(f"the {length} ended {day(end)}", ended=(months, end))
