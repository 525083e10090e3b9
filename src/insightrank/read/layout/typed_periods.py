"""Column headers that are periods only as a set: "Jan", "Feb-23", "2023-03", "sales_2023"."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from insightrank.document import EPOCH
from insightrank.parse.dates import MONTHS_IN, NO_YEAR, DateOrder, Span, is_fiscal, is_span, read_spans
from insightrank.parse.numbers import is_year
from insightrank.parse.periods import YEAR
from insightrank.parse.scales import without_scale
from insightrank.read.layout.fiscal import Period, month_end, months_between
from insightrank.read.layout.headers import Header

YEAR_SUFFIX = re.compile(r"(.*?)[_ ]?((?<!\d)(?:19|20)\d\d)(?: \[YR\d{4}\])?")  # "2023 [YR2023]" too
MONTH_AND_DAY = re.compile(r"(?i)[a-z]+\.? (?:2[89]|3[01]),?")  # "June 30" is no month of 2030
YEAR_RANGE = re.compile(r"(\d{4})[-/](\d\d)")
# A year's figure that is no full year's actual, and so a series of its own.
UNLIKE_YEAR = re.compile(r"(?i)((?:19|20)\d\d) ?\(?(ytd|year.to.date|[ef]|est\.?)\)?")
STAND_IN_YEAR = 1972  # orders the months that name no year


class Typed(NamedTuple):
    series: str
    period: Period


def typed_periods(headers: Sequence[Header], order: DateOrder | None) -> dict[int, Typed]:
    """By column, what each such header means."""
    found, texts = {}, {}
    for column, header in enumerate(headers):
        path = [part.removesuffix(" 00:00:00") for part in header.path]
        text = " ".join(sorted(filter(_is_dated, path), key=is_year))
        series = without_scale(" ".join(part for part in path if part.strip("-–—") and not _is_dated(part)))
        if column and (unlike := UNLIKE_YEAR.fullmatch(" ".join(path))):
            series = "estimate" if len(unlike[2]) == 1 or "est" in unlike[2].lower() else unlike[2]
            found[column] = Typed(series, Period.of(None, None, unlike[1], "year", int(unlike[1])))
        elif column and is_span(text) and not MONTH_AND_DAY.fullmatch(text) and not YEAR.search(series):
            texts[column] = text, series
        elif len(path) == 1 and set(path[0]) & set("_[") and (suffixed := YEAR_SUFFIX.fullmatch(path[0])):
            found[column] = Typed(suffixed[1], Period.of(None, None, suffixed[2], "year", int(suffixed[2])))
    read = read_spans([text for text, _ in texts.values()], order, "header")
    spans = {column: span for column, span in zip(texts, read, strict=True) if span and span.grain != "year"}
    if len(set(spans.values())) < 2 or _are_ranges_of_years([texts[column][0] for column in spans]):
        return found
    spans = dict(zip(spans, _by_first_days(list(spans.values())), strict=True))
    turns = _turns_of_the_year(list(spans.values()))
    for (column, span), turn in zip(spans.items(), turns, strict=True):
        text, series = texts[column]
        # "Q1" set under "2023" is how accounts name the quarters of a fiscal year.
        is_stacked = span.grain == "quarter" and text not in headers[column].path
        found[column] = Typed(series, _period(span, is_fiscal(text) or is_stacked, turn))
    return found


def _is_dated(text: str) -> bool:
    return is_year(text) or is_span(text)


def _are_ranges_of_years(texts: list[str]) -> bool:
    """ "2003-08" beside "2007-08" are; beside "2003-09" it is a month."""
    ranges = [
        found for text in set(texts) if (found := YEAR_RANGE.fullmatch(text)) and found[2] > found[1][2:]
    ]
    return len(ranges) == len(set(texts)) == len({found[1] for found in ranges})


def _by_first_days(spans: list[Span]) -> list[Span]:
    """A spreadsheet keeps a month, quarter or year as its first day."""
    starts = sorted({span.start for span in spans})
    if any(span.grain != "day" or span.start.day != 1 for span in spans):
        return spans
    apart = min(months_between(*pair) for pair in pairwise(starts))
    return [
        Span(span.start, "year" if apart >= 12 else "quarter" if apart >= 3 else "month") for span in spans
    ]


def _turns_of_the_year(spans: list[Span]) -> list[int]:
    """How many years have begun by each span that names none: "Nov, Dec, Jan" run on. Or else all 0."""
    months = [span.start.month for span in spans]
    steps = [(after - before) % 12 for before, after in pairwise(months)]
    if len(set(months)) < len(months) or max(steps) > 3:
        return [0] * len(spans)
    return [int(month < months[0]) for month in months]


def _period(span: Span, fiscal: bool, turn: int) -> Period:
    start, months = span.start, MONTHS_IN.get(span.grain)
    yearless = start.year == NO_YEAR
    last = start
    if months:
        year, month = divmod(
            12 * (STAND_IN_YEAR + turn if yearless else start.year) + start.month + months - 2, 12
        )
        last = month_end(year, month + 1)
    end = None if yearless or fiscal else last
    return Period(end, months, span.label, span.grain, None if yearless else start.year, (last - EPOCH).days)
