"""What a header, label or caption says about time, before the filer's calendar turns it into dates."""

import re
from typing import NamedTuple

from insightrank.parse.caches import cached_by_label
from insightrank.parse.numbers import NUMBER_WORDS, ORDINALS

MONTH_NAMES = (
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
)  # fmt: skip
_MONTHS = [name[:3].lower() for name in MONTH_NAMES]
_COUNTS = {word: count for count, word in enumerate(NUMBER_WORDS[1:], 1)} | {
    "twenty-four": 24, "twenty-six": 26, "twenty-seven": 27, "twenty-eight": 28, "thirty-six": 36,
    "thirty-nine": 39, "forty": 40, "fifty-two": 52, "fifty-three": 53,
}  # fmt: skip
_ORDINALS = {
    word: n for words in (ORDINALS[:4], ("1st", "2nd", "3rd", "4th")) for n, word in enumerate(words, 1)
}
YEAR = re.compile(r"\b(?:19|20)\d\d\b")  # in a label or a sentence; headers need the stricter `_YEAR`
MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?"
    r"|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
_YEAR = r"(?:19|20)\d\d(?!\d|[,.]\d{1,3}\b|%)"
_COUNT = "|".join(sorted(_COUNTS, key=len, reverse=True)).replace("-", "[- ]") + r"|\d\d?"
_ENDED = r"(?:then\ )?end(?:ed|ing)(?:\ on|\ at)?\b"
TIME_WORDS = re.compile(
    rf"""\b(?=[\dadefjmnoqsty])(?:
      (?P<month>{MONTH})\.?[ -]?(?:(?P<day>[0-3]?\d)(?:st|nd|rd|th)?(?!\d)|(?P<run_on>[0-3]\d)(?={_YEAR}))
        (?:\ or\ 29|\ ?[-–]\ ?(?P<last_day>[0-3]?\d)(?=,))?(?:\ ?[,.-]?\ ?(?P<year>{_YEAR}))?
    | (?P<day_first>[0-3]?\d)[ -](?P<month_second>{MONTH})\b\.?
        (?:,?[ -](?P<year_third>{_YEAR}|(?<=-)\d\d\b))?
    | (?P<month_alone>{MONTH})\.?,?[ -](?P<month_year>{_YEAR})
    | (?P<slashed>[01]?\d/[0-3]?\d/(?:\d\d){{1,2}})\b
    | (?P<iso>{_YEAR}-[01]\d-[0-3]\d)\b
    | (?:(?P<either>{_COUNT})-?\ and\ )?(?P<count>{_COUNT})[- ]*(?:fiscal\ )?(?P<span>month|week)s?
        (?:\ periods?)?(?P<counted_end>\ ?{_ENDED})?
    | (?P<several>two|three|four|five)[- ](?:fiscal\ )?(?:(?P<quarters>quarters)|years?)
        (?:\ period)?\ ?{_ENDED}
    | (?P<ordinal>{"|".join(_ORDINALS)})[- ](?:fiscal\ )?(?:quarter|qtr\.?|q\b)(?:\ ended|\ of)?
    | (?:q(?P<q_first>[1-4])|(?P<q_last>[1-4])q)(?:[ '’-]*(?:fy\ ?)?(?P<q_year>{_YEAR}|\d\d\b)|\b)
    | (?P<quarter>quarterly\ periods?\b(?!\ end)|(?:fiscal\ )?quarter(?:s|ly\ periods?)?\ ?{_ENDED})
    | (?P<year_end>(?:at\ |as\ of\ )(?:the\ )?(?:fiscal\ )?year[- ]end\b
        |(?:at\ )?(?:the\ )?end\ of\ fiscal(?:\ year)?)
    | (?P<to_date>year[- ]to[- ]date|ytd)\b | (?P<half>first\ half)\b
    | (?P<annual>(?:fiscal\ |calendar\ )?years?[- ]?(?:{_ENDED}|end\b)
        |full[- ]year\b|for\ the\ (?:fiscal\ )?years?\b)
    | fy\ ?['’]?(?P<short_year>\d\d)\b
    | (?:(?:fiscal(?:\ years?)?|fy|year)\ ?)?(?P<bare_year>{_YEAR})
        (?:[rp]\b|[-–/](?P<to_year>(?:19|20)?\d\d)\b)?
    | (?P<fiscal>fiscal(?:\ years?)?)\b
    | (?P<instant>as\ of|as\ at)\b
    )""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
HAS_TIME = re.compile(r"\d|year|month|week|quarter|qtr|fiscal|ytd|half|as of|as at")
_FILLER = r"(?:for|the|at|of|on|in|and|or|during|from|to|through|ended|ending|periods?)"
EDGE_FILLER = re.compile(rf"(?:\b{_FILLER}[ ,]+){{0,5}}\0(?:[ ,:]*(?:\b{_FILLER}\b|\0))*[,:]?", re.IGNORECASE)
AT_DATE = re.compile(r"\bat (?:the )?\0", re.IGNORECASE)
RANGE = re.compile(r"\0[^\0]{0,40}(?:\bto|\bthrough|[-–]) ?\0", re.IGNORECASE)


class Phrase(NamedTuple):
    """The parts of a period that a text states. Those that it does not state are None."""

    year: int | None = None
    month: int | None = None
    day: int | None = None
    months: int | None = None  # the length; 0 for a date alone ("as of")
    quarter: int | None = None
    several: bool = False  # it names more than one year
    straddles: bool = False  # its year is written as two, as in "2007/08"

    def over(self, other: Phrase) -> Phrase:
        """This phrase, with what it leaves out taken from `other`."""
        dated = self if self.month or self.quarter else other
        return Phrase(
            self.year or other.year,
            dated.month,
            dated.day,
            other.months if self.months is None else self.months,
            dated.quarter,
            False,
            self.straddles or other.straddles,
        )


NO_TIME = Phrase()
_LONGEST = 600  # characters; a longer text is prose, whose dates are about other things
NO_DAY = 99  # as `day`: only the month is named
TO_DATE = -1  # as `months`: from the start of the fiscal year
MIXED = -2  # as `months`: more than one length is named


@cached_by_label
def parse_period(text: str) -> tuple[Phrase, str]:
    """What `text` says about time, and the words that are left over."""
    if len(text) > _LONGEST or not HAS_TIME.search(text.lower()):
        return NO_TIME, text
    found: list[Phrase] = []

    def take(match: re.Match[str]) -> str:
        phrase = _phrase(match)
        if phrase is None:
            return match[0]
        found.append(phrase)
        return "\0"

    marked = TIME_WORDS.sub(take, text)
    if not found:
        return NO_TIME, text
    rest = " ".join(EDGE_FILLER.sub(" ", marked).replace("()", "").replace("( )", "").split())
    return _combine(found, marked), rest.strip(" ,:;-–—/")


def _phrase(match: re.Match[str]) -> Phrase | None:
    if year := match["bare_year"]:
        if match["to_year"] and int(match["to_year"]) % 100 == (int(year) + 1) % 100:
            return Phrase(int(year) + 1, straddles=True)
        return Phrase(int(year), several=bool(match["to_year"]))
    if month := match["month"] or match["month_second"] or match["month_alone"]:
        year = match["year"] or match["year_third"] or match["month_year"]
        day = match["last_day"] or match["day"] or match["run_on"] or match["day_first"]
        return Phrase(full_year(year) if year else None, month_number(month), int(day or NO_DAY))
    if match["slashed"]:
        month, day, year = match["slashed"].split("/")
        return Phrase(full_year(year), int(month), int(day)) if 0 < int(month) <= 12 else None
    if match["iso"]:
        year, month, day = match["iso"].split("-")
        return Phrase(int(year), int(month), int(day)) if 0 < int(month) <= 12 else None
    if count := match["count"]:
        months = _number(count) if match["span"].lower() == "month" else round(_number(count) * 12 / 52)
        before, after = match.string[: match.start()].lower(), match.string[match.end() :].lower()
        aged = (
            before.endswith(("than ", "over ", "within ", "next ", "to ", "-", "- ")) or after[:4] == " or "
        )
        if not match["counted_end"] and (aged or months not in (3, 6, 9, 12)):
            return None
        return Phrase(months=MIXED if match["either"] else months)
    if match["several"]:  # "Three years ended" stands over a column for each year
        return Phrase(months=3 * _COUNTS[match["several"].lower()] if match["quarters"] else 12)
    if match["ordinal"]:
        return Phrase(months=3, quarter=_ORDINALS[match["ordinal"].lower()])
    if quarter := match["q_first"] or match["q_last"]:
        return Phrase(full_year(match["q_year"]) if match["q_year"] else None, months=3, quarter=int(quarter))
    if match["short_year"]:
        return Phrase(full_year(match["short_year"]))
    lengths = {
        "quarter": 3,
        "annual": 12,
        "half": 6,
        "to_date": TO_DATE,
        "instant": 0,
        "year_end": 0,
        "fiscal": None,
    }
    return Phrase(months=lengths[str(match.lastgroup)])


@cached_by_label
def stated_weeks(text: str) -> int | None:
    """The length of the period that `text` names, if it gives one, in weeks."""
    spans = [match for match in TIME_WORDS.finditer(text[:_LONGEST]) if match["span"]]
    is_in_weeks = len(spans) == 1 and spans[0]["span"].lower() == "week" and not spans[0]["either"]
    return _number(spans[0]["count"]) if is_in_weeks else None


def _number(count: str) -> int:
    return int(count) if count.isdigit() else _COUNTS[count.lower().replace(" ", "-")]


def full_year(digits: str) -> int:
    """Of two digits, 70 to 99 are the 1900s."""
    year = int(digits)
    return year if year > 99 else year + (2000 if year < 70 else 1900)


def month_number(name: str) -> int:
    return _MONTHS.index(name[:3].lower()) + 1


def _in_months(phrase: Phrase, year: int, day: int) -> float:
    """A date as a count of months, with `year` and `day` standing in for any that it leaves out."""
    printed = phrase.day if phrase.day and phrase.day != NO_DAY else day
    return (phrase.year or year) * 12 + (phrase.month or 0) + printed / 30


def _combine(found: list[Phrase], marked: str) -> Phrase:
    if len(found) == 1 and not found[0].month and not found[0].several:
        return found[0]
    dates = [phrase for phrase in found if phrase.month]
    if len(dates) == 2 and dates[1].year and RANGE.search(marked):
        span = _in_months(dates[1], dates[1].year, 31) - _in_months(dates[0], dates[1].year, 0)
        if span > 0:
            return dates[1]._replace(months=max(1, round(span)))
    years = {phrase.year for phrase in found if phrase.year}
    lengths = {phrase.months for phrase in found if phrase.months is not None}
    if len(lengths) > 1 and 12 in lengths and any(phrase.quarter for phrase in found):
        lengths = {12} if dates else {3}  # a quarter of the year that ends on the date
    if len(lengths) == 2 and 0 in lengths and " or " in marked:  # "Year ended or as of"
        lengths.remove(0)
    if not lengths and dates and AT_DATE.search(marked):
        lengths = {0}
    several = len(years) > 1 or any(phrase.several for phrase in found)
    one_day = len({(phrase.month, phrase.day) for phrase in dates}) == 1
    return Phrase(
        years.pop() if years and not several else None,
        dates[0].month if one_day else None,
        dates[0].day if one_day else None,
        MIXED if len(lengths) > 1 else lengths.pop() if lengths else None,
        next((phrase.quarter for phrase in found if phrase.quarter), None),
        several,
        any(phrase.straddles for phrase in found),
    )
