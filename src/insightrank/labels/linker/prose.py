"""A filing's sentences as arrays: each with its headings, its segment, its years and its cause."""

import re
from collections.abc import Set
from datetime import date
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from insightrank.document import Document
from insightrank.finance.lines import OPERATING, REVENUE
from insightrank.insights.names import is_name
from insightrank.labels.linker.tokens import VERB, Codes, Tokens
from insightrank.labels.naming import strong_terms, terms
from insightrank.labels.sentence import LONGEST_SENTENCE, Sentence
from insightrank.parse.caches import cached_by_label
from insightrank.parse.words import lower_in_place
from insightrank.text.boundaries import split_paragraph
from insightrank.text.causes import find_causes
from insightrank.text.outline import outline

Flags = NDArray[np.bool_]

# Where a term can stand, each a bit: in the sentence (before its verb, after it, or in its cause), in the
# nearest heading or those above it, in the subject of the sentence that it goes on from or that opens its
# paragraph, or in the name of its segment.
FIELDS = SUBJECT, REST, CAUSE, HEADING, UPPER, LEAD, OPENING, SEGMENT = range(8)
DISCUSSION, NOTES, BUSINESS = 1, 2, 3  # the kinds of section, numbered as the groups of SECTIONS
SECTIONS = re.compile(
    r"(discussion and|financial review|^$)|(^notes?\b|^\(?\d|financial stat)|(^item ?1\b)", re.I
)
DIGIT = re.compile(r"\d")
OF_A_PERIOD = re.compile(r"compar|\bvs|versus|ended|^(?:fiscal )?(?:year )?\d{4}$", re.IGNORECASE)
NOT_A_SEGMENT = terms(
    "segment business group division reportable operating region financial selected quarterly detail "
    "category "
    "overview general constant currency"
)
# These read lower-case text, in Arrow.
FORECAST = (
    r"\b(?:may [a-z]|could|would|might|will|can|cannot|if|expects?|expected to|anticipates?|should"
    r"|must|intends?"
    r"|outlook|hypothetical)\b"
)
REFERS_BACK = (
    r"^\W*(?:(?:the|this|these|such|that) (?:[\w$.,%-]+ ){0,4}?"
    r"(?:increase|decrease|change|decline|growth|improvement|reduction|variance|drop|rise|fluctuation)s?"
    r"(?: (?:was|were|is|are|\w+ly|resulted|reflect|relate|consist|includ|occurred|of [$\d]|from|over"
    r"|compared|during"
    r"|for (?:the|fiscal|\d)|in (?:the (?:\w+ )?(?:quarter|year|period|three|six|nine|fiscal)|fiscal|\d)))"
    r"|(?:this|these) (?:was|were|is|are)|(?:\w+ly )?offsetting|(?:also )?contributing|the (?:primary"
    r"|main|principal) (?:reason|driver|factor))"
)
TRAITS = {
    "is past": (
        r"\b(?:was|were|had|rose|fell|grew|(?:we|company) (?:also )?(?:\w+ed|spent|paid|sold|made|left)"
        r"|led|came|remained|(?:in|de)creased|declined|improved|totaled|resulted|included|consisted"
        r"|reflected|generated|represented)\b"
    ),
    "introduces a table": r"following table|as follows|table below|(?:see|refer to) (?:note|item|part)",
    "is adjusted": r"\b(?:adjusted|non-gaap|organic|excluding|constant.currency|comparable|pro forma)\b",
    "is of a rate": r"as a (?:percent|%)|\b(?:margin|rate|ratio)s?\b",
    "is per share": r"\bper (?:\w+ ){0,2}share|\beps\b",
    "is of cash flows": r"(?:operating|investing|financing) activities|cash flows?|working capital",
    "is at a date": r"\b(?:as of|at) (?:jan|feb|mar|apr|may|ju[nl]|aug|sep|oct|nov|dec)",
}
LENGTHS = {
    3: r"three.month|quarter|1[23].week|thirteen.week",
    6: r"six.month|half|2[46].week",
    9: r"nine.month|3[69].week",
}


class Prose:
    """Each array has an entry for each sentence."""

    def __init__(self, document: Document) -> None:
        names = _segment_names(document)
        self.paragraphs = list(outline(document, lambda heading: segment_terms(heading) in names))
        split = [
            (place, text)
            for place, paragraph in enumerate(self.paragraphs)
            for text in split_paragraph(paragraph.text, ask_spacy=False)
            if len(text) <= LONGEST_SENTENCE
        ]
        self.texts = [text for _, text in split]
        self.lower = [*map(lower_in_place, self.texts)]
        self.own: Codes = np.array([place for place, _ in split], np.intp)  # its place in `paragraphs`
        self.paragraph, self.block, self.is_bullet = (
            np.array([getattr(own, name) for own in self.paragraphs], np.intp)[self.own]
            for name in ("number", "block", "is_bullet")
        )
        self.segments = sorted(
            {segment_terms(own.segment) for own in self.paragraphs} | {frozenset()}, key=sorted
        )
        self.segment = np.array(
            [self.segments.index(segment_terms(own.segment)) for own in self.paragraphs], np.intp
        )[self.own]
        self.section = np.array([_section_kind(own.section) for own in self.paragraphs], np.intp)[self.own]
        self.in_discussion: Flags = self.section == DISCUSSION
        self.opening: Codes = np.searchsorted(self.own, self.own)  # its paragraph's first sentence
        self._arrow = pa.array(self.lower, pa.string())
        self.causes = find_causes(self._arrow)
        self.has_cause: Flags = np.isin(np.arange(len(self)), list(self.causes))
        self.refers_back = self._have(REFERS_BACK)
        self.traits = np.stack([*map(self._have, TRAITS.values())], axis=1)
        self.lead = self._leads()
        self.vocabulary: dict[str, int] = {}
        self.is_past = self.traits[:, 0]
        self.is_close_to_segment = np.array([own.segment in own.headings for own in self.paragraphs], bool)[
            self.own
        ]
        self._read_words(document.period_end.year if document.period_end else date.max.year)
        is_steady = self._have(r"\b(?:flat|unchanged|consistent with|comparable to|remained|came)\b")
        self.tells_change: Flags = ((self.direction != 0) | self.has_cause | is_steady) & (
            self.is_past
            | self.refers_back
            | self.is_past[self.lead]
            | self.in_discussion & (self.direction != 0)
        )

    def __len__(self) -> int:
        return len(self.texts)

    @cached_property
    def with_figures(self) -> dict[int, Sentence]:
        """The sentences that hold a figure, by their position."""
        dated = self.year.tolist()
        read = {
            place: Sentence(self.texts[place], int(self.paragraph[place]), dated[place])
            for place in np.flatnonzero(self._have(r"\d")).tolist()
        }
        return {place: sentence for place, sentence in read.items() if sentence.figures}

    def place_of(self, sentence: Sentence) -> int:
        """The position of one of `with_figures`."""
        return self._places[sentence]

    @cached_property
    def _places(self) -> dict[Sentence, int]:
        return {sentence: place for place, sentence in self.with_figures.items()}

    @property
    def fields_with_vectors(self) -> list[tuple[Bag, Codes]]:
        """Those of `fields` that are compared with a row by meaning too."""
        return [self.fields[field] for field in (SUBJECT, REST, CAUSE, HEADING, LEAD)]

    def _have(self, pattern: str) -> Flags:
        return _have(self._arrow, pattern)

    def _leads(self) -> Codes:
        """What each sentence goes on from: a bullet's lead-in, or the one before "The increase was ..."."""
        place = np.arange(len(self))
        is_near = np.diff(self.paragraph, prepend=-9) <= 1
        follows = (self.refers_back & is_near & (np.diff(self.block, prepend=-1) == 0)) | (
            self.is_bullet & is_near
        )
        return np.maximum.accumulate(np.where(follows, 0, place)) if len(self) else place

    def _read_words(self, year: int) -> None:
        """`year` is the latest that a sentence can report on."""
        heads, causes = self.lower.copy(), [""] * len(self)
        for place, (start, end) in self.causes.items():
            heads[place], causes[place] = heads[place][:start] + heads[place][end:], heads[place][start:end]
        self.is_forecast: Flags = _have(pa.array(heads, pa.string()), FORECAST)
        paths = [(own.headings[-1:], own.headings[:-1], (own.segment,)) for own in self.paragraphs]
        distinct = {path: place for place, path in enumerate(dict.fromkeys(paths))}
        path_of = np.array([distinct[path] for path in paths], np.intp)[self.own]
        head, cause = Tokens(heads, self.vocabulary), Tokens(causes, self.vocabulary)
        titles = [
            Tokens([" ".join(path[part]).lower() for path in distinct], self.vocabulary) for part in range(3)
        ]
        in_subject = head.token < head.first(head.kinds & VERB > 0)[head.text[head.token]]
        everyone = np.arange(len(self))
        subject = Bag(head, in_subject)
        # For each of FIELDS: the terms of some texts, and which of those texts is each sentence's.
        self.fields = [
            (subject, everyone),
            (Bag(head, ~in_subject), everyone),
            (Bag(cause), everyone),
            (Bag(titles[0]), path_of),
            (Bag(titles[1]), path_of),
            (subject, self.lead),
            (subject, self.opening),
            (Bag(titles[2]), path_of),
        ]
        self.direction, self.cause_direction = head.direction(), cause.direction()
        self.own_year = head.latest_year(year)
        # A heading may name a plan or an act by its year, and a paragraph may open with history.
        above = [
            (
                titles[part].latest_year(year)
                * [any(map(OF_A_PERIOD.search, path[part])) for path in distinct]
            )[path_of]
            for part in range(2)
        ]
        told = (self.own_year * ((self.direction != 0) | self._have("compared")))[self.opening]
        self.year = _first_known(self.own_year, self.own_year[self.lead], told, *above)
        self.year = np.where((self.own_year == 0) & (cause.latest_year(year) == year), year, self.year)
        titled = pa.array([" ".join(near + upper).lower() for near, upper, _ in distinct], pa.string())
        own, headed = (
            np.sum([_have(texts, pattern) << bit for bit, pattern in enumerate(LENGTHS.values())], axis=0)
            for texts in (self._arrow, titled)
        )
        # A bit for each of LENGTHS.
        self.lengths = _first_known(own, own[self.lead], own[self.opening], headed[path_of])


class Bag:
    """The terms of some texts: `term[i]` stands in `text[i]`, in order."""

    def __init__(self, tokens: Tokens, kept: Flags | slice = slice(None)) -> None:
        self.count, self.text, self.term = tokens.count, tokens.text[tokens.token[kept]], tokens.term[kept]


def _have(lower: pa.Array, pattern: str) -> Flags:
    return pc.match_substring_regex(lower, pattern).to_numpy(zero_copy_only=False)


def _first_known(*choices: Codes) -> Codes:
    return np.select([own > 0 for own in choices], choices, 0)


@cached_by_label
def _section_kind(section: str) -> int:
    """DISCUSSION (which a release is too), NOTES or BUSINESS; 0 for the rest."""
    found = SECTIONS.search(section)
    return found.lastindex or 0 if found else 0


@cached_by_label
def segment_terms(name: str) -> frozenset[str]:
    return frozenset(strong_terms(terms(name.lower().partition("(")[0])) - NOT_A_SEGMENT)


def _segment_names(document: Document) -> Set[frozenset[str]]:
    """What the tables divide revenue or operating income by: in their tags, columns, rows or titles."""
    cells = document.cells.filter(pc.is_in(document.cells["line"], pa.array([REVENUE, OPERATING])))
    titles = document.tables["title"].take(pc.unique(cells["table"]))
    columns = document.cells["owner"], cells["series"], pc.list_flatten(cells["row_path"]), titles
    names = {
        name
        for column in columns
        for name in pc.unique(column).to_pylist()
        if name and is_name(name) and not DIGIT.search(name)
    }
    return set(map(segment_terms, names)) - {frozenset()}
