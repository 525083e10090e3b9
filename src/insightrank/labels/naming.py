"""Whether a sentence names a header, in the looser words that writers use for it."""

import re
from collections.abc import Iterable, Set
from itertools import permutations

from rapidfuzz import fuzz

from insightrank.labels.schema import Span
from insightrank.parse.caches import cached_by_label, cached_by_word
from insightrank.parse.words import WORD, singular, stem, words
from insightrank.text.normalise import DATE

Header = dict[str, float]  # term -> weight

TERM_LETTERS = 6  # of a stem, so that "healthcare" meets "health care"
WEAK = 0.25  # the weight of a word that many headers share
FUZZY_RATIO = 90

_IGNORED = (
    "a an and as at by for from in into of on or the to with our its their per before after during due less "
    "including excluding includes related ended year years period fiscal months thousands millions billions "
    "january february march april may june july august september october november december"
)
_WEAK = (
    "total subtotal net other expense amount balance current beginning ending end all activities provided "
    "used attributable consolidated common company inc non gaap percent percentage change "
    "value average weighted number outstanding basic data information note results summary statements "
    "following table presents summarizes is are was were we accounts"
)
_SYNONYMS = {
    "revenue": "sales turnover",
    "expense": "cost charge spending expenditure provision",
    "income": "earnings profit loss",
    "salary": "payroll wage compensation personnel",
    "debt": "borrowing indebtedness",
    "share": "stock",
    "purchase": "repurchase buyback buying",
    "receivable": "collection",
    "women": "female woman girl",
    "men": "male man boy",
}
_ACRONYMS = {
    "sg&a": "selling general administrative",
    "g&a": "general administrative",
    "r&d": "research development",
    "d&a": "depreciation amortization",
    "o&m": "operation maintenance",
    "pp&e": "property plant equipment",
    "eps": "earnings share",
    "cogs": "cost goods sold",
    "capex": "capital expenditure",
    "nol": "net operating loss",
    "rsu": "restricted stock unit",
    "noninterest": "non interest",
}
# "(loss)", ", net of tax", " attributable to Acme": what a writer leaves out when naming the row.
QUALIFIER = re.compile(
    r"\([^)]*\)|(?<=\S)[,;:]? (?:net of|less|attributable|exclusive of|excluding|including|applicable to)\b.*"
    r"|(?<= of )treasury(?= s[th])"
)
DATES = re.compile(DATE)


def _term(word: str) -> str:
    return stem(word)[:TERM_LETTERS]


_CANONICAL = {_term(word): _term(term) for term, others in _SYNONYMS.items() for word in others.split()}
_OPPOSITES = [
    (_term(own), _term(other))
    for group in ("basic diluted", "investing financing", "receivable payable", "men women", "adult youth")
    for own, other in permutations(group.split(), 2)
]
_TELLING = (_term("expense"), "other")
_IGNORED_WORDS = frozenset(_IGNORED.split())
_WEAK_TERMS = frozenset(map(_term, _WEAK.split()))


@cached_by_word
def token_terms(token: str) -> tuple[str, ...]:
    """The terms of a run of text without spaces: stems, with synonyms merged and acronyms spelled out."""
    spelled = (
        full
        for word in words(token)
        for full in _ACRONYMS.get(singular(word), _ACRONYMS.get(word, word)).split()
    )
    stems = (
        _term(word) for word in spelled if word not in _IGNORED_WORDS and (word[0].isalpha() or len(word) < 3)
    )
    return tuple(_CANONICAL.get(own, own) for own in stems)


def terms(text: str) -> set[str]:
    return set().union(*map(token_terms, text.split()))


@cached_by_label
def header_of(label: str) -> Header:
    """A label's terms, weighted by how much each says about which row is meant. Do not modify the result."""
    label = DATES.sub(" ", label.lower())
    header = dict.fromkeys(sorted(terms(label)), WEAK / 8)
    for term in terms(QUALIFIER.sub(" ", label)):
        header[term] = WEAK if term in _WEAK_TERMS or len(term) == 1 or term.isdigit() else 1.0
    return header


def strong_terms(present: Set[str]) -> Set[str]:
    return present - _WEAK_TERMS


def needed_terms(header: Header) -> list[str]:
    """Its strong terms. With only one, "cost" and "other" count too: "cost of revenue" is not revenue."""
    strong = [term for term, weight in header.items() if weight == 1]
    return strong + [term for term in _TELLING if term in header] if len(strong) == 1 else strong


def is_generic(header: Header) -> bool:
    """True of "Total", "Other" and "Ending balance", which mean nothing without their heading."""
    return 1.0 not in header.values()


def coverage(header: Header, present: Set[str]) -> float:
    """How much of a header is present, from 0 to 1. Writers shorten long headers, so three words will do."""
    found = sum([weight for term, weight in header.items() if term in present])
    return found and max(found / max(sum(header.values()), 0.75), min(found / 3.5, 0.85))


def is_opposite(header: Header, clause: Set[str]) -> bool:
    """Whether a clause says "diluted" where the header says "basic", or the like."""
    return any(
        own in header and other in clause and own not in clause and other not in header
        for own, other in _OPPOSITES
    )


def is_spelled_nearly(label: str, text: str) -> bool:
    """Whether lower-case text holds the label but for a hyphen, a space or a slip ("health care")."""
    return len(label) >= 8 and bool(fuzz.partial_ratio(label.lower(), text, score_cutoff=FUZZY_RATIO))


def header_spans(text: str, wanted: Iterable[str], near: int) -> list[Span]:
    """The run of words that best names a header; of equal runs, the closest to position `near`."""
    wanted = set(wanted)
    runs: list[tuple[int, int, set[str]]] = []
    joined = False
    for word in WORD.finditer(text):
        own = token_terms(word[0])
        if hit := wanted.intersection(own):
            start, _, seen = runs.pop() if joined else (word.start(), 0, set())
            runs.append((start, word.end(), seen | hit))
        joined = bool(hit) or (joined and not own and word[0].isalpha())
    if not runs:
        return []
    start, end, _ = max(runs, key=lambda run: (len(run[2]), -abs(run[1] - near)))
    return [(start, end, "header")]
