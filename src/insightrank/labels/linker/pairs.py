"""Pairs of a row and a sentence: which are worth a look, and what the network is told of each.

Nothing here reads a figure of the text, so a row's sentence is found whether or not it quotes one.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from insightrank.labels.linker.prose import (
    BUSINESS,
    CAUSE,
    DISCUSSION,
    FIELDS,
    HEADING,
    LEAD,
    NOTES,
    REST,
    SUBJECT,
    Bag,
    Prose,
)
from insightrank.labels.linker.rows import NOWHERE, Rows
from insightrank.labels.linker.tokens import Codes
from insightrank.labels.naming import strong_terms
from insightrank.stats.groups import Groups

Floats = NDArray[np.float32]

CANDIDATES = 24  # sentences for each row
MOST_SCORES = 1 << 21  # rows times sentences that are compared at once
IN_SENTENCE = 1 << SUBJECT | 1 << REST | 1 << CAUSE
IN_ITS_WORDS = len(FIELDS)  # the first features: how much of the label is in each field, then in the sentence
# These three are indexed by a byte that has a bit for each field that holds a term.
_BITS = np.unpackbits(np.arange(256, dtype=np.uint8)[:, None], axis=1, bitorder="little").astype(np.float32)
# Whether it is in each field; then in the sentence, in what names the sentence's topic, and anywhere.
_MET = np.column_stack(
    [_BITS, _BITS[:, :3].max(axis=1), _BITS[:, [SUBJECT, HEADING, LEAD]].max(axis=1), _BITS.max(axis=1)]
)
# What it is worth in the best of those fields.
_WORTH = (_BITS * np.array([1, 0.7, 0.7, 0.7, 0.3, 0.9, 0.4, 0.5], np.float32)).max(axis=1)


class Vectors(NamedTuple):
    """A vector for each term as rows use it, and as sentences do. The first of each is of unknown terms."""

    places: dict[str, int]
    of_rows: Floats
    of_sentences: Floats


class Pairs:
    def __init__(self, rows: Rows, prose: Prose, vectors: Vectors) -> None:
        self.rows, self.prose = rows, prose
        vocabulary = prose.vocabulary
        used = np.unique([rows.label, rows.context])
        self._column = np.full(len(vocabulary), len(used))  # of `_found`; the last is of terms in no row
        self._column[used] = np.arange(len(used))
        self._found = self._fields(self._column, len(used) + 1, False)
        spread = np.append(((self._found & IN_SENTENCE) > 0).sum(axis=0)[:-1], len(prose) / 200)
        rarity = np.log((len(prose) + 200) / (spread + 4))[self._column].astype(np.float32) / 4
        self._label, self._context = (
            rarity[rows.label] * rows.label_weight,
            rarity[rows.context] * rows.context_weight,
        )
        keys, pair = np.unique(rows.firsts * len(vocabulary) + rows.seconds, return_inverse=True)
        self._pair, self._found_pairs = (
            pair.reshape(rows.firsts.shape),
            self._fields(keys, len(keys) + 1, True),
        )
        strong = strong_terms(vocabulary.keys())
        weight = rarity * np.where([term in strong for term in vocabulary], 1, 0.25).astype(np.float32)
        self._weight = weight
        self._sizes = np.stack(
            [np.bincount(bag.text, weight[bag.term], bag.count)[own] for bag, own in prose.fields], 1
        )
        known = np.array([vectors.places.get(term, 0) for term in vocabulary])
        self._row_vectors = [
            row_vectors(vectors.of_rows, known[terms], weights)
            for terms, weights in ((rows.label, rows.label_weight), (rows.context, rows.context_weight))
        ]
        by_bag = {id(bag): _text_vectors(vectors.of_sentences, known, bag) for bag, _ in prose.fields[:4]}
        self._sentence_vectors = [by_bag[id(bag)][own] for bag, own in prose.fields_with_vectors]

    def _fields(self, keys: Codes, count: int, of_pairs: bool) -> NDArray[np.uint8]:
        """[sentence, key]: a bit for each of FIELDS that holds the term, or the pair of terms."""
        found = np.zeros((len(self.prose), count), np.uint8)
        for field, (bag, own) in enumerate(self.prose.fields):
            text, column = bag.text, bag.term
            if of_pairs:
                key = column[:-1] * len(self.prose.vocabulary) + column[1:]
                place = np.minimum(np.searchsorted(keys, key), len(keys) - 1)
                text, column = (
                    text[1:],
                    np.where((keys[place] == key) & (text[1:] == text[:-1]), place, count - 1),
                )
            held = np.zeros((bag.count, count), np.uint8)
            held[text, column if of_pairs else keys[column]] = 1 << field
            found |= held[own]
        return found

    def candidates(self) -> tuple[Codes, Codes]:
        """Each row with the sentences that share most with it, in words, meaning and place."""
        rows, prose = self.rows, self.prose
        worth = np.ascontiguousarray(_WORTH[self._found].T)
        telling = (
            0.25 * ((prose.direction != 0) | prose.has_cause)
            + 0.15 * prose.is_past
            + 0.1 * prose.in_discussion
        )
        telling = (telling - 0.3 * prose.is_forecast).astype(np.float32)
        meaning = (
            self._sentence_vectors[SUBJECT] + self._sentence_vectors[REST] + self._sentence_vectors[CAUSE]
        ).T
        shares = [own / (own.sum(axis=1, keepdims=True) + 0.1) for own in (self._label, 2 * self._context)]
        count, step, chosen = min(CANDIDATES, len(prose)), max(1, MOST_SCORES // len(prose)), []
        for start in range(0, len(rows), step):
            own = slice(start, start + step)
            weights = np.zeros((len(rows.group[own]), len(worth)), np.float32)
            for terms, share in ((rows.context, 0.4 * shares[1]), (rows.label, shares[0])):
                np.put_along_axis(weights, self._column[terms[own]], share[own], axis=1)
            scores = weights @ worth + 0.03 * (self._row_vectors[0][own] @ meaning) + telling
            for place in rows.copies[own].T:
                printed = np.flatnonzero(place < NOWHERE)
                near = np.clip(
                    np.searchsorted(prose.paragraph, place[printed])[:, None] + np.arange(-1, 8),
                    0,
                    len(prose) - 1,
                )
                scores[printed[:, None], near] += 0.2
            chosen.append(np.argpartition(-scores, count - 1, axis=1)[:, :count])
        return np.repeat(np.arange(len(rows)), count), np.concatenate(chosen).ravel()

    def features(self, row: Codes, sentence: Codes) -> Floats:
        """[pair, feature]. A row is also set against the others that are given with its sentence."""
        rows, at = self.rows, sentence[:, None]
        shared, covered = [], []
        for terms, weights, keys, found in (
            (rows.label, self._label, self._column, self._found),
            (rows.context, self._context, self._column, self._found),
            (self._pair, rows.pair_weight, np.arange(self._found_pairs.shape[1]), self._found_pairs),
        ):
            met, own = _MET[found[at, keys[terms[row]]]], weights[row]
            covered.append((own[:, None] @ met)[:, 0] / (own.sum(axis=1, keepdims=True) + 0.05))
            if found is self._found:
                shared.append(((self._weight[terms[row]] * (own > 0))[:, None] @ met)[:, 0, : len(FIELDS)])
        sizes = self._sizes[sentence].astype(np.float32)
        precise = [np.minimum(own / (sizes + 0.05), 1) for own in (shared[0], shared[0] + shared[1])]
        left_over = np.log1p(np.maximum(sizes - shared[0] - shared[1], 0))
        likeness = [
            np.einsum("ij,ij->i", own[row], other[sentence]) / 5
            for own in self._row_vectors
            for other in self._sentence_vectors
        ]
        place = self._place(row, sentence)
        fits = [
            covered[0][:, LEAD] * (1 + precise[1][:, LEAD]) + 0.5 * covered[1][:, -1] + 0.5 * place[0],
            covered[0][:, IN_ITS_WORDS]
            + 0.3 * covered[2][:, IN_ITS_WORDS]
            + 0.5 * covered[1][:, -1]
            + 0.5 * place[0],
            likeness[0] + likeness[1] + likeness[2] + likeness[5],
        ]
        rivals = Groups(sentence)
        rivalry = [fit - rivals.max(fit) for fit in fits]
        single = [*likeness, *place, *rivalry, *self._agreement(row, sentence)]
        parts = [
            *covered,
            *precise,
            left_over,
            np.stack(single, axis=1),
            rows.traits[row],
            self._traits()[sentence],
        ]
        return np.concatenate(parts, axis=1, dtype=np.float32, casting="unsafe")

    def _place(self, row: Codes, sentence: Codes) -> list[np.ndarray]:
        """How near the sentence stands to a table that prints the row: first, under the same heading."""
        rows, prose = self.rows, self.prose
        copies, paragraph = rows.copies[row], prose.paragraph[sentence][:, None]
        tables = np.sort(rows.table_places)
        between = np.searchsorted(tables, paragraph, "right") - np.searchsorted(tables, copies, "right")
        after = np.where(paragraph >= copies, paragraph - copies, NOWHERE).min(axis=1)
        before = np.where(paragraph < copies, copies - paragraph, NOWHERE).min(axis=1)
        block = prose.block[sentence][:, None]
        block_ends = np.append(np.unique(prose.block), NOWHERE - 1)
        is_under = (block < copies) & (copies <= block_ends[np.searchsorted(block_ends, block, "right")])
        fewest = np.where((paragraph >= copies), between, 99).min(axis=1)
        own = paragraph[:, 0] - rows.table_places[rows.table[row]]
        near = [1 / np.sqrt(1 + distance) for distance in (after, before, np.abs(own), fewest)]
        return [is_under.max(axis=1), *near, np.log1p(np.minimum(after, 500)) / 4, fewest == 0]

    def _agreement(self, row: Codes, sentence: Codes) -> list[np.ndarray]:
        """Of segment, direction, year and length of period."""
        rows, prose = self.rows, self.prose
        segment, is_own = prose.segment[sentence] > 0, rows.in_segment[row, prose.segment[sentence]]
        said = np.where(prose.direction == 0, prose.direction[prose.lead], prose.direction)[sentence]
        length = np.select([rows.months[row] == months for months in (3, 6, 9)], [1, 2, 4], 0)
        lengths, year = prose.lengths[sentence], rows.year[row]
        return [
            is_own,
            segment & ~is_own,
            *(
                own * direction[row]
                for own in (said, prose.cause_direction[sentence])
                for direction in (rows.direction, rows.size_direction)
            ),
            *((own[sentence] > 0) & (own[sentence] < year) for own in (prose.own_year, prose.year)),
            *(own[sentence] > year for own in (prose.own_year, prose.year)),
            prose.year[sentence] == year,
            lengths & length > 0,
            (lengths > 0) & (length > 0) & (lengths & length == 0),
            (lengths > 0) & (rows.months[row] == 12),
        ]

    def _traits(self) -> np.ndarray:
        prose, place = self.prose, np.arange(len(self.prose))
        traits = [
            prose.direction != 0,
            prose.has_cause,
            np.bincount(prose.lead, prose.has_cause, len(prose)) > 0,
            prose.is_forecast,
            prose.refers_back,
            prose.is_bullet,
            prose.lead < place,
            1 / (1 + place - prose.opening),
            1 / (1 + prose.paragraph - prose.block),
            *(prose.section == kind for kind in (DISCUSSION, NOTES, BUSINESS)),
        ]
        return np.column_stack([*traits, prose.traits, np.log1p(self._sizes[:, :4])])


def row_vectors(table: Floats, terms: Codes, weights: Floats) -> Floats:
    return (weights[:, None] @ table[terms])[:, 0] / np.sqrt(weights.sum(axis=1, keepdims=True) + 0.5)


def _text_vectors(table: Floats, known: Codes, bag: Bag) -> Floats:
    sizes = np.bincount(bag.text, minlength=bag.count)
    sums = np.zeros((bag.count, table.shape[1]), np.float32)
    if len(bag.term):
        sums[sizes > 0] = np.add.reduceat(table[known[bag.term]], (np.cumsum(sizes) - sizes)[sizes > 0])
    sums /= np.sqrt(sizes + 1, dtype=np.float32)[:, None]
    return sums
