"""Cells that are nothing but a date or a period, as in a column of dates or a header of months.

Such a cell is read by `parse_period`. It may also be a short form that would be ambiguous among other words
("Jan-23", "2023-01"), or one that only its column can settle ("01/02/2024", "2007-08").
"""

import re
from collections.abc import Sequence
from datetime import date, timedelta
from functools import cache
from itertools import pairwise
from typing import Literal, NamedTuple

from insightrank.errors import InputError
from insightrank.parse.caches import cached_by_label
from insightrank.parse.periods import (
    MONTH,
    MONTH_NAMES,
    NO_DAY,
    Phrase,
    full_year,
    month_number,
    parse_period,
)

Grain = Literal["day", "week", "month", "quarter", "year"]
DateOrder = Literal["dmy", "mdy"]

MONTHS_IN: dict[str, int] = {"month": 1, "quarter": 3, "year": 12}
NO_YEAR = 1  # the year given to a month or quarter that names none
LONGEST = 40  # characters
CLOCK = r"(?i)[T ,]+\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)?\s?(?:[AP]M)?\s?(?:Z|UTC|GMT|[-+]\d\d:?\d\d)?$"
EITHER_ORDER = re.compile(r"(\d{1,2})([-/.]) ?(\d{1,2})\2 ?(\d{4}|\d\d)")
SHORT_FORMS = (
    r"YEAR[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)",
    r"(?P<day>\d\d?)(?:st|nd|rd|th|\.)?[- ]NAME[-,. ]+YY",
    r"YEAR(?:[-/]|[-/ ]?m)(?P<month>\d\d?)",
    r"(?P<month>\d\d?)[-/]YEAR",
    r"(?:fy ?)?YY[-/ ]?q(?P<quarter>[1-4])",
    r"q(?P<quarter>[1-4])/YY",
    r"q(?P<quarter>[1-4]),? (?:fy ?)?YY[-/](?:\d\d){1,2}",
    r"(?:fy ?)?YY[-/](?:\d\d){1,2} q(?P<quarter>[1-4])",
    r"(?=['’])YY",
    r"YEAR[- ]?w(?P<week>\d\d?)",
    r"(?:cy|fiscal) ?YY",
    r"YEAR[-/ ]NAME",
    r"NAME\.?(?:[-/ ,]+YY)?",
)
WEEKDAY = re.compile(r"^[a-z]+day, ")
# What follows a period whose figure is an estimate, a forecast or otherwise unlike the rest.
FOOTNOTE = re.compile(
    r"(?i)(?<=\w)(?: ?[*†‡¹²³]{1,4}|(?<=\d{4}) ?[efp]"
    r"| ?\((?:\w|est\.?|estimated?|forecast|proj\w*\.?|prov\w*\.?)\))$"
)
SHORT_SEASON = re.compile(r"(?:fy ?)?['’]?(\d\d)/['’]?(\d\d)")
SPLIT_YEAR = re.compile(r"(?i)\d\d[-/]\d\d.* q\d|q\d.*\d\d[-/]\d\d")  # "Q1 2018/19"
DAY_AND_MONTH = re.compile(rf"(?i){MONTH}\.? [0-3]?\d|[0-3]?\d[ -]{MONTH}")
_DAY = r"[0-3]?\d(?:st|nd|rd|th)?"
_DATE = rf"(?:{MONTH}\.? {_DAY}|{_DAY} {MONTH})"
# "April 27th - May 3rd 2020", "May 4-10, 2020"
DAY_RANGE = re.compile(
    rf"(?i)\b(?P<first>{_DATE})(?:,? \d{{4}})? ?(?:[-–]|to|through) ?(?:{_DATE}|{_DAY})\b(?:,? \d{{4}})?"
)
FOUR_DIGITS = re.compile(r"\d{4}")
LAST_SHORT_YEAR = 2049  # the latest that a run of two-digit years can end in


class Span(NamedTuple):
    """A day, week, month, quarter or year of the calendar."""

    start: date
    grain: Grain

    @property
    def label(self) -> str:
        start = self.start
        month, year = MONTH_NAMES[start.month - 1], "" if start.year == NO_YEAR else f" {start.year}"
        return {
            "day": f"{month} {start.day},{year}",
            "week": f"the week of {month} {start.day},{year}",
            "month": f"{month}{year}",
            "quarter": f"Q{(start.month + 2) // 3}{year}",
            "year": year.strip(),
        }[self.grain]


def read_spans(texts: Sequence[str], order: DateOrder | None, name: str) -> list[Span | None]:
    """The span that each distinct text of column `name` stands for, or None."""
    texts = [unmarked(text).lower() for text in texts]
    spans = [_year(text) or _span(text) for text in texts]
    seasons = [_season(text) for text in texts]
    # "2004-05" beside "2005-06" is a school year, though each alone could be a month.
    if seasons.count(None) < spans.count(None) + (len(set(filter(None, seasons))) > 1):
        return _in_one_run(seasons, texts)
    slashed = {place: match for place, text in enumerate(texts) if (match := EITHER_ORDER.fullmatch(text))}
    readings = {
        "dmy": [_day(match[4], match[3], match[1]) for match in slashed.values()],
        "mdy": [_day(match[4], match[1], match[3]) for match in slashed.values()],
    }
    if slashed:
        order = order or _order(readings["dmy"], readings["mdy"], list(slashed.values()), name)
        for place, span in zip(slashed, readings[order], strict=True):
            spans[place] = span
    return _in_one_run(spans, texts)


def unmarked(text: str) -> str:
    """A period without its footnote mark: "2025*" and "2025 (forecast)" are "2025"."""
    return text if text[-1:].isdecimal() else FOOTNOTE.sub("", text)


@cached_by_label
def is_span(text: str) -> bool:
    """A bare year is none: it may as well be a figure."""
    text = unmarked(text).lower()
    return bool(_span(text) or _season(text) or EITHER_ORDER.fullmatch(text))


def are_days_of_no_year(texts: Sequence[str]) -> bool:
    """Whether "Jan 01", "Jan 02" ... "Feb 01" are days, as they are if the month seldom changes."""
    if not all(map(DAY_AND_MONTH.fullmatch, texts)):
        return False
    months = [text.strip("0123456789 -") for text in dict.fromkeys(texts)]
    return 0 < sum(before != after for before, after in pairwise(months)) < len(months) / 4


def odd_day_range(text: str, end: date) -> str | None:
    """The range of days up to `end` that `text` names, unless it is of whole months."""
    match = DAY_RANGE.search(text)
    if not match:
        return None
    first = int("".join(filter(str.isdecimal, match["first"])))
    return None if first == 1 == (end + timedelta(1)).day else match[0]


def is_fiscal(text: str) -> bool:
    """Whether a span is named by a fiscal year, so that its dates are unknown."""
    return "fy" in text.lower() or "fiscal" in text.lower() or SPLIT_YEAR.search(text) is not None


def _in_one_run(spans: list[Span | None], texts: Sequence[str]) -> list[Span | None]:
    """Two-digit years in the centuries that keep them together: 65 to 71 are 1965 to 1971."""
    short = {
        place: span
        for place, span in enumerate(spans)
        if span and span.start.year != NO_YEAR and not FOUR_DIGITS.search(texts[place])
    }
    years = sorted({span.start.year % 100 for span in short.values()})
    if not years:
        return spans
    last = max(zip(years, [*years[1:], years[0] + 100], strict=True), key=lambda gap: gap[1] - gap[0])[0]
    last = LAST_SHORT_YEAR - (LAST_SHORT_YEAR - last) % 100
    for place, (start, grain) in short.items():
        year = last - (last - start.year) % 100
        is_lost_leap_day = (year, start.month, start.day) == (1900, 2, 29)
        spans[place] = None if is_lost_leap_day else Span(start.replace(year=year), grain)
    return spans


def _year(text: str) -> Span | None:
    is_year = len(text) == 4 and text.isascii() and text.isdecimal() and "1000" <= text <= "2200"
    return Span(date(int(text), 1, 1), "year") if is_year else None


def _order(dmy: list[Span | None], mdy: list[Span | None], matches: list[re.Match], name: str) -> DateOrder:
    """The order that the column's own dates prove."""
    only_dmy = any(a and not b for a, b in zip(dmy, mdy, strict=True))
    only_mdy = any(b and not a for a, b in zip(dmy, mdy, strict=True))
    if only_dmy and only_mdy:
        raise InputError(
            f"column {name!r} has dates with the day first and with the month first; make them agree"
        )
    if only_dmy or only_mdy:
        return "dmy" if only_dmy else "mdy"
    if dmy == mdy or matches[0][2] == ".":
        return "dmy"
    orders: tuple[DateOrder, DateOrder] = ("dmy", "mdy")
    for order, periods in zip(orders, (dmy, mdy), strict=True):
        days = [period.start for period in periods if period]
        if {day.day for day in days} == {1} and len({day.year for day in days}) > 1:
            return order  # the first of each month, not the first days of each January
    example = next(match[0] for match in matches if int(match[1]) != int(match[3]))
    raise InputError(
        f"column {name!r}: {example} could have the day or the month first; "
        "pass --date-order dmy or --date-order mdy"
    )


def _span(text: str) -> Span | None:
    if len(text) > LONGEST or text.isdecimal() or EITHER_ORDER.fullmatch(text):
        return None
    match = next(filter(None, (form.fullmatch(text) for form in _short_forms())), None)
    try:
        if match and "week" in match.re.groupindex:
            return Span(date.fromisocalendar(int(match["year"]), int(match["week"]), 1), "week")
        phrase, rest = (
            (_short_phrase(match.groupdict()), "") if match else parse_period(WEEKDAY.sub("", text))
        )
        return None if rest else _calendar_span(phrase)
    except ValueError:  # no such month or day
        return None


@cache
def _short_forms() -> list[re.Pattern[str]]:
    parts = {"YEAR": r"(?P<year>[12]\d{3})", "YY": r"['’]?(?P<year>\d{4}|\d\d)", "NAME": f"(?P<name>{MONTH})"}
    return [re.compile(re.sub("YEAR|YY|NAME", lambda part: parts[part[0]], form)) for form in SHORT_FORMS]


def _short_phrase(parts: dict[str, str | None]) -> Phrase:
    numbers = {
        name: int(text) for name, text in parts.items() if text and name in ("month", "day", "quarter")
    }
    year, name = parts["year"], parts.get("name")
    month = month_number(name) if name else numbers.get("month")
    day = None if month is None else numbers.get("day", NO_DAY)
    return Phrase(full_year(year) if year else None, month, day, quarter=numbers.get("quarter"))


def _calendar_span(phrase: Phrase) -> Span | None:
    """None for a phrase that says more, or less, than one span: "six months ended June 30, 2023"."""
    year = phrase.year or NO_YEAR
    if phrase.several or phrase.straddles:
        return None
    if phrase.quarter:
        return None if phrase.month else Span(date(year, 3 * phrase.quarter - 2, 1), "quarter")
    if phrase.months is not None:
        return None
    if phrase.month is None:
        return Span(date(year, 1, 1), "year") if phrase.year else None
    if phrase.day == NO_DAY:
        return Span(date(year, phrase.month, 1), "month")
    return Span(date(year, phrase.month, phrase.day or 0), "day") if phrase.year else None


def _season(text: str) -> Span | None:
    """A season or fiscal year, such as 2022/23."""
    if len(text) > len("fy 2022/2023") or text.count("-") > 1:
        return None
    if (short := SHORT_SEASON.fullmatch(text)) and (int(short[1]) + 1) % 100 == int(short[2]):
        return Span(date(full_year(short[1]), 1, 1), "year")
    phrase, rest = parse_period(text)
    return (
        Span(date(phrase.year - 1, 1, 1), "year") if phrase.year and phrase.straddles and not rest else None
    )


def _day(year: str, month: str, day: str) -> Span | None:
    try:
        return Span(date(full_year(year), int(month), int(day)), "day")
    except ValueError:
        return None
