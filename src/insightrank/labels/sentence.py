"""A sentence as the grounded labels read it: which words and which year go with each of its figures."""

import re
from functools import cached_property
from typing import Literal, NamedTuple

from insightrank.labels.naming import terms
from insightrank.parse.currencies import SIGNS
from insightrank.parse.periods import MONTH, YEAR
from insightrank.parse.quoted_figures import find_figures
from insightrank.parse.words import lower_in_place

Role = Literal["level", "change", "earlier"]

LONGEST_SENTENCE = 3000  # characters; anything longer is a table or a list that was read as text
LONGEST_RUN = 9  # figures on each side that one statement or list may reach
MOST_FIGURES = 50  # past this a sentence is a table, and its figures inherit no role

UP = r"increas\w*|gr[eo]w\w*|rose|ris(?:e|es|en|ing)|higher|climb\w*|jump\w*|more|above|expan\w*|doubled"
UP += r"|up(?<!ma[dk]e up)(?<!makes up)(?! to)"
DOWN = r"decreas\w*|declin\w*|fell|fall\w*|drop\w*|lower\w*|down|reduc\w*|less|fewer|below|shr[au]nk"
MOVE = rf"{UP}|{DOWN}|improv\w*|chang\w*|deteriorat\w*|narrow\w*|widen\w*|(?:un)?favorabl\w*"
_HEDGE = r"(?:(?:approximately|about|nearly|almost|roughly|over|only|just|slightly|an?|some) )*"
_LEAD = rf"{_HEDGE}(?:us|rmb ?)?[{SIGNS}( +-]*$"
_DATE_WORDS = (
    r"in|for|at|as|of|on|during|the|fiscal|fy|years?|quarter|months|weeks|three|six|nine|twelve|first|second"
    rf"|third|fourth|ended|ending|end|same|period|prior|last|{MONTH}|\d+"
)

# All of these read lower-case text.
RISE = re.compile(rf"\b(?:{UP})\b")
FALL = re.compile(rf"\b(?:{DOWN})\b")
CHANGE_BEFORE = re.compile(rf"\b(?:(?:{MOVE})(?: of| was)?|by) {_LEAD}")
CHANGE_AFTER = re.compile(
    r"\)?,?(?: \(?or [^ ]+(?: percent)?,?| \([^ ]+\))?(?: net| overall)?"
    rf" (?:{MOVE})\b(?!(?: of| by| from)? {_HEDGE}[$\d])"
)
EARLIER_BEFORE = re.compile(rf"\b(?:from|compared (?:to|with)|versus|vs\.?) {_LEAD}")
RESTATES = re.compile(rf"\)?,? (?:or |\(){_LEAD}")
LISTS = re.compile(rf"\)?(?:,|,? and) {_LEAD}")
# What stands between two figures of one statement: "$5 million in 2023, up 4% from $4.8 million".
CONTINUES = re.compile(
    rf"(?:[\W_]+(?:{_DATE_WORDS}|{MOVE}|or|and|to|from|by|compared|with|versus|vs|an?|approximately|about"
    r"|respectively|which|was|representing|per|share|diluted|basic)\b)*+\W*"
)
DATED = re.compile(rf"\)?,?(?: (?:{_DATE_WORDS})\b[.,]?){{1,9}}")
NAMED_AFTER = re.compile(
    rf"\)?(?: net)?(?: (?:{MOVE}))? (?:in|of|for|from|related to) (?!(?:the )?(?:{_DATE_WORDS})\b)"
)
CLAUSE_END = re.compile(
    r"[;:]|, (?!\w+(?:,| and))|\b(?:due|offset|while|driven|primarily|mainly|because|including|which)\b"
)
COMPARES = re.compile(r"\b(?:compar|from|over|than|versus|vs|since)|\($")
MATURITY = re.compile(r" due (?:in )?(?:\w+ )?(?:\d\d?, )?\d{4}")
MONTHS = re.compile(r"(three|six|nine)(?=-? and \w+[ -]month|[ -]months? (?:ended|period|of))|(year)s? ended")
AHEAD = re.compile(r" (?:expect|anticipat|will |up to |next (?:12|twelve))")
EXPLAINS = re.compile(
    r"\b(?:due (?:\w+ )?to|driven|result(?:ed|ing)? (?:\w+ )?(?:of|from)|attribut\w+ (?:\w+ )?to|because"
    r"|reflect\w*|primarily|mainly|largely|offset)\b"
)


class Setting(NamedTuple):
    """What the words around a figure say about it."""

    role: Role
    year: str | None
    terms: set[str]  # of its own clause
    has_amounts: bool  # its statement has another figure, in money


class Sentence:
    """Each reading is made once, and only when a figure's match calls for it."""

    def __init__(self, text: str, paragraph: int, year: int = 0) -> None:
        """`year` is the one that its paragraph or heading is about."""
        self.text, self.paragraph, self.year = text, paragraph, year
        self.lower = lower_in_place(text)
        self.figures = find_figures(self.lower)
        self._settings: dict[int, Setting] = {}

    @cached_property
    def terms(self) -> set[str]:
        return terms(self.lower)

    @cached_property
    def years(self) -> set[str]:
        """The years that it may be about; "down 3% from 2016" is about 2017 too."""
        text = MATURITY.sub("", self.lower)
        years, first = set(YEAR.findall(text)), YEAR.search(text)
        if first and COMPARES.search(text, 0, first.start()):
            years.add(str(int(first[0]) + 1))
        return years or ({str(self.year)} if self.year else set())

    @cached_property
    def months(self) -> set[int]:
        """The lengths of the periods that it names. A "quarter" may be a length or only a time."""
        spans = {"three": 3, "six": 6, "nine": 9, "year": 12}
        named = [] if "quarter" in self.lower else MONTHS.findall(self.lower)
        return {spans[part or year] for part, year in named}

    @cached_property
    def directions(self) -> tuple[bool, bool]:
        """Whether it speaks of a rise, and of a fall."""
        return bool(RISE.search(self.lower)), bool(FALL.search(self.lower))

    @cached_property
    def looks_ahead(self) -> bool:
        return bool(AHEAD.search(self.lower))

    @cached_property
    def explains(self) -> bool:
        return bool(EXPLAINS.search(self.lower))

    def setting(self, place: int) -> Setting:
        if place not in self._settings:
            statement = self._run(place, CONTINUES)
            listed = self._run(place, LISTS)
            others = [self.figures[other].unit for other in statement if other != place]
            self._settings[place] = Setting(
                self._role(place),
                self._year(place, listed),
                self._clause_terms(place, statement),
                "money" in others and len(listed) == 1,
            )
        return self._settings[place]

    def _gap(self, place: int) -> tuple[int, int]:
        """The text between a figure and the one before it."""
        start = self.figures[place - 1].end if place else 0
        return start, self.figures[place].start if place < len(self.figures) else len(self.lower)

    def _run(self, place: int, link: re.Pattern[str]) -> range:
        """The figures around one whose gaps all match `link`."""
        first = last = place
        least, most = max(place - LONGEST_RUN, 0), min(place + LONGEST_RUN, len(self.figures) - 1)
        while first > least and link.fullmatch(self.lower, *self._gap(first)):
            first -= 1
        while last < most and link.fullmatch(self.lower, *self._gap(last + 1)):
            last += 1
        return range(first, last + 1)

    def _role(self, place: int) -> Role:
        figure, (start, end) = self.figures[place], self._gap(place)
        window = max(start, end - 40), end
        if figure.unit == "points" or CHANGE_BEFORE.search(self.lower, *window):
            return "change"
        if CHANGE_AFTER.match(self.lower, figure.end):
            return "change"
        if EARLIER_BEFORE.search(self.lower, *window):
            return "earlier"
        follows = RESTATES.match(self.lower, start, end) or LISTS.match(self.lower, start, end)
        return self._role(place - 1) if follows and 0 < place < MOST_FIGURES else "level"

    def _year(self, place: int, listed: range) -> str | None:
        """The year in "$5 million in 2023", or its own in "$5 and $4 in 2023 and 2022, respectively"."""
        if len(listed) > 1:
            years = list(dict.fromkeys(YEAR.findall(self.lower)))
            return years[place - listed[0]] if len(years) == len(listed) else None
        dated = DATED.match(self.lower, *self._gap(place + 1))
        year = dated and YEAR.search(dated[0])
        return year[0] if year and len(self.years) > 1 and "respectively" not in self.lower else None

    def _clause_terms(self, place: int, statement: range) -> set[str]:
        start, end = self._gap(statement[0])
        after, stop = self._gap(statement[-1] + 1)
        if statement[0] and NAMED_AFTER.match(self.lower, self.figures[place].end):
            start = end  # in "$2 million in rent, $1 million in travel", the words before are the last item's
        cut = CLAUSE_END.search(self.lower, after, stop)
        return terms(self.lower[start : cut.start() if cut else stop])
