"""A filing's facts as arrays: the words of each, and the tables that print it."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from insightrank.document import Document
from insightrank.finance.statements import KINDS
from insightrank.labels.facts import Fact, copy_groups
from insightrank.labels.linker.prose import Prose
from insightrank.labels.linker.tokens import Codes, item_terms
from insightrank.labels.naming import Header, token_terms
from insightrank.parse.caches import cached_by_label

MOST_TERMS = 8  # of a label, and of its context
MOST_COPIES = 5
NOWHERE = 10**6


class Rows:
    """Each array has an entry for each fact. Terms are places in the vocabulary, padded with weight 0."""

    def __init__(self, document: Document, facts: Sequence[Fact], prose: Prose) -> None:
        vocabulary = prose.vocabulary
        namings = {id(fact.naming): fact.naming for fact in facts}
        place = {key: number for number, key in enumerate(namings)}
        naming = np.array([place[id(fact.naming)] for fact in facts])
        labels = [_heaviest(own.headers[-1] | own.headers[0]) for own in namings.values()]
        contexts = [
            _heaviest({term: weight for term, weight in own.context.items() if term not in own.headers[0]})
            for own in namings.values()
        ]
        terms, weights = _padded(labels, vocabulary)
        self.label, self.label_weight = terms[naming], weights[naming]
        terms, weights = _padded(contexts, vocabulary)
        self.context, self.context_weight = terms[naming], weights[naming]
        pairs = [_pairs(own.label) for own in namings.values()]
        self.firsts, self.pair_weight = (
            own[naming] for own in _padded([[(a, 1.0) for a, _ in own] for own in pairs], vocabulary)
        )
        self.seconds = _padded([[(b, 1.0) for _, b in own] for own in pairs], vocabulary)[0][naming]
        said = [own.terms | own.context.keys() for own in namings.values()]
        # [fact, segment]: whether its words name that segment of the prose.
        self.in_segment = np.array([[bool(name) and name <= own for name in prose.segments] for own in said])[
            naming
        ]
        self.group: Codes = np.array(copy_groups(facts))
        self.table = np.array([fact.table for fact in facts])
        self.table_places = document.tables["paragraph"].fill_null(0).to_numpy()
        self.copies = self._copies()
        self.direction = np.array([fact.direction for fact in facts])
        self.size_direction = np.sign([abs(fact.value) - abs(fact.earlier or 0) for fact in facts])
        self.year = np.array([int(min(fact.years, default=0)) for fact in facts])
        self.months = np.array([fact.period_months or 0 for fact in facts])
        self.traits = self._traits(document, facts)

    def __len__(self) -> int:
        return len(self.group)

    def _copies(self) -> Codes:
        """[fact, copy]: where the tables that print its figures stand among the paragraphs."""
        pairs = np.unique(self.group * NOWHERE + self.table_places[self.table].astype(np.intp))
        group, place = np.divmod(pairs, NOWHERE)
        nth = np.arange(len(group)) - np.searchsorted(group, group)
        copies = np.full((self.group.max() + 1, MOST_COPIES), NOWHERE)
        copies[group[nth < MOST_COPIES], nth[nth < MOST_COPIES]] = place[nth < MOST_COPIES]
        return copies[self.group]

    def _traits(self, document: Document, facts: Sequence[Fact]) -> np.ndarray:
        statement = np.array(document.tables["statement"].to_pylist(), object)[self.table]
        units = np.array([fact.unit or "" for fact in facts])
        value, earlier = np.abs(
            np.nan_to_num(np.array([(fact.value, fact.earlier) for fact in facts], float))
        ).T
        change, usual = np.abs(value - earlier), np.percentile(value, 90) + 1
        in_statement = [np.bincount(self.group, statement == kind)[self.group] > 0 for kind in KINDS]
        traits = [
            *(statement == kind for kind in KINDS),
            *in_statement[:3],
            units == "percent",
            np.char.endswith(units, "/share"),
            units == "shares",
            self.months == 0,
            (self.months > 0) & (self.months < 12),
            self.year < self.year.max(),
            np.array([fact.earlier is None for fact in facts]),
            np.array([fact.naming.is_movement for fact in facts]),
            np.array([fact.naming.label[:5].lower() == "total" for fact in facts]),
            np.array([fact.is_part for fact in facts]),
            self.in_segment.any(axis=1),
            change == 0,
            np.minimum(change / (earlier + 1e-9), 1),
            np.log10(np.clip(value / usual, 1e-4, 10)) / 2,
            np.log10(np.clip(change / usual, 1e-4, 10)) / 2,
            (self.copies < NOWHERE).sum(axis=1) / 3,
            self.label_weight.sum(axis=1) / 3,
            self.context_weight.sum(axis=1) / 3,
        ]
        return np.stack(traits, axis=1).astype(np.float32)


def _heaviest(header: Header) -> list[tuple[str, float]]:
    return sorted(((term, header[term]) for term in item_terms(list(header))), key=lambda entry: -entry[1])


@cached_by_label
def _pairs(label: str) -> list[tuple[str, str]]:
    return list(
        pairwise(item_terms([term for token in label.lower().split() for term in token_terms(token)]))
    )


def _padded(
    lists: Sequence[Sequence[tuple[str, float]]], vocabulary: dict[str, int]
) -> tuple[Codes, np.ndarray]:
    blank = [("", 0.0)] * MOST_TERMS
    entries = [entry for own in lists for entry in [*own, *blank][:MOST_TERMS]]
    places = [vocabulary.setdefault(term, len(vocabulary)) for term, _ in entries]
    weights = np.array([weight for _, weight in entries], np.float32)
    return np.reshape(places, (-1, MOST_TERMS)), weights.reshape(-1, MOST_TERMS)
