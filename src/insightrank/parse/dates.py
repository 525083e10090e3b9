"""Dates and periods as people type them."""

import calendar
import re
from collections.abc import Sequence
from datetime import date
from typing import Literal, NamedTuple

from insightrank.errors import InputError

Grain = Literal["day", "week", "month", "quarter", "year"]
DateOrder = Literal["dmy", "mdy"]

NO_YEAR = 1  # the year given to a month or quarter that names none
MONTH_NAMES = "january february march april may june july august september october november december"
MONTHS = {
    spelling: number
    for number, name in enumerate(MONTH_NAMES.split(), 1)
    for spelling in (name, name[:3], name[:4])
}

CLOCK = r"(?i)[T ,]+\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)?\s?(?:[AP]M)?\s?(?:Z|UTC|GMT|[-+]\d\d:?\d\d)?$"
EITHER_ORDER = re.compile(r"(\d{1,2})([-/.]) ?(\d{1,2})\2 ?(\d{4}|\d\d)")
FORMS = [
    re.compile(pattern.replace("YEAR", r"(?P<year>[12]\d{3})").replace("YY", r"'?(?P<year>\d{4}|\d\d)"))
    for pattern in (
        r"YEAR[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)",
        r"(?P<day>\d\d?)(?:st|nd|rd|th|\.)?[- ](?P<name>[a-z]+)[-,. ]+YY",
        r"(?:[a-z]+day, )?(?P<name>[a-z]+)\.? (?P<day>\d\d?)(?:st|nd|rd|th)?,? YEAR",
        r"YEAR[-/ ]?m(?P<month>\d\d?)",
        r"YEAR[-/](?P<month>\d\d?)",
        r"(?P<month>\d\d?)[-/]YEAR",
        r"(?:fy ?)?YY[-/ ]?q(?P<quarter>[1-4])",
        r"q(?P<quarter>[1-4])(?:[-/ ]?(?:fy ?)?YY)?",
        r"YEAR[- ]?w(?P<week>\d\d?)",
        r"(?:fy|cy|fiscal) ?YY",
        r"YEAR[-/ ](?P<name>[a-z]+)",
        r"(?P<name>[a-z]+)\.?(?:[-/ ,]+YY)?",
    )
]
SPANNING_YEARS = re.compile(r"(?:fy ?)?([12]\d{3})[-/–](\d\d|\d{4})")  # a season or fiscal year: 2022/23


class Period(NamedTuple):
    start: date
    grain: Grain


def read_periods(texts: Sequence[str], order: DateOrder | None, name: str) -> list[Period | None]:
    """The period that each distinct text of column `name` stands for, or None."""
    texts = [text.lower() for text in texts]
    seasons = [_season(text) for text in texts]
    periods = [_period(text) for text in texts]
    if _count(seasons) > _count(periods):
        return seasons
    slashed = {place: match for place, text in enumerate(texts) if (match := EITHER_ORDER.fullmatch(text))}
    readings = {
        "dmy": [_day(match[4], match[3], match[1]) for match in slashed.values()],
        "mdy": [_day(match[4], match[1], match[3]) for match in slashed.values()],
    }
    if slashed:
        order = order or _order(readings["dmy"], readings["mdy"], list(slashed.values()), name)
        for place, period in zip(slashed, readings[order], strict=True):
            periods[place] = period
    return periods


def is_period(text: str) -> bool:
    text = text.lower()
    return bool(_period(text) or _season(text) or EITHER_ORDER.fullmatch(text))


def _order(
    dmy: list[Period | None], mdy: list[Period | None], matches: list[re.Match], name: str
) -> DateOrder:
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


def _period(text: str) -> Period | None:
    match = next(filter(None, (form.fullmatch(text) for form in FORMS)), None)
    if not match:
        return None
    part = match.groupdict()
    year = _year(part["year"]) if part["year"] else NO_YEAR
    month = MONTHS.get(part["name"], 0) if "name" in part else int(part.get("month", 1))
    try:
        if "week" in part:
            return Period(date.fromisocalendar(year, int(part["week"]), 1), "week")
        if "quarter" in part:
            return Period(date(year, 3 * int(part["quarter"]) - 2, 1), "quarter")
        grain: Grain = "day" if "day" in part else "year" if len(part) == 1 else "month"
        return Period(date(year, month, int(part.get("day", 1))), grain)
    except ValueError:
        return None


def _season(text: str) -> Period | None:
    match = SPANNING_YEARS.fullmatch(text)
    if match and (int(match[1]) + 1) % 100 == int(match[2]) % 100:
        return Period(date(int(match[1]), 1, 1), "year")
    return None


def _day(year: str, month: str, day: str) -> Period | None:
    number = _year(year)
    if number and 1 <= int(month) <= 12 and 1 <= int(day) <= calendar.monthrange(number, int(month))[1]:
        return Period(date(number, int(month), int(day)), "day")
    return None


def _year(text: str) -> int:
    """Two digits follow the POSIX rule: 69 to 99 are the 1900s."""
    return int(text) if len(text) == 4 else int(text) + (1900 if int(text) >= 69 else 2000)


def _count(periods: list[Period | None]) -> int:
    return sum(period is not None for period in periods)
