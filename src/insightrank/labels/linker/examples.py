"""What the linker learns from. A sentence that quotes a row's figures is about that row."""

import zlib
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from insightrank.document import Document
from insightrank.labels.claims import Claim
from insightrank.labels.facts import find_facts
from insightrank.labels.grounded import find_claims, match_figures
from insightrank.labels.linker.model import ABOUT
from insightrank.labels.linker.pairs import CANDIDATES, Floats, Pairs, Vectors
from insightrank.labels.linker.prose import Flags, Prose
from insightrank.labels.linker.rows import Rows
from insightrank.labels.linker.tokens import Codes
from insightrank.labels.rounding import CHANGE, PERCENT

SURE_POINTS = 7.0  # of a quotation that is taken for an example
MOST_QUOTED, MOST_OTHERS, MOST_SENTENCES = 48, 20, 260  # drawn from one filing
UNSURE = 0.2  # the weight, as a negative, of a sentence that tells a change with no figure to show whose


class Labelled(NamedTuple):
    rows: Rows
    prose: Prose
    about: Flags  # [group of rows, sentence]
    of_change: Flags  # the same, where it also tells how the row moved
    drawn: Codes  # rows, the quoted ones first
    quoted: int  # how many those are


class Words(NamedTuple):
    """A filing's quoted rows and some of its sentences, as places in `terms`."""

    terms: list[str]
    rows: list[tuple[Codes, Floats]]  # labels, then contexts: [row, term] and its weight
    sentences: list[tuple[Codes, Codes]]  # for each field: its terms, and where each sentence's start
    about: Flags  # [row, sentence]


class Lists(NamedTuple):
    """Rows, each with its candidates."""

    features: np.ndarray  # [row, candidate, feature]
    about: Flags  # [row, candidate, output]
    weight: Floats
    explains: Flags  # the sentence gives a cause
    is_explained: Flags  # [row]: some sentence about it does, among its candidates or not


def label(document: Document, insights: pa.Table) -> Labelled | None:
    """None for a filing with too little text, or none that quotes a row."""
    prose = Prose(document)
    if len(prose) < CANDIDATES or not len(insights):
        return None
    facts, _ = find_facts(document, insights)
    rows = Rows(document, facts, prose)
    about = np.zeros((rows.group.max() + 1, len(prose)), bool)
    of_change, sentences = about.copy(), list(prose.with_figures.values())
    for claim in find_claims(facts, sentences, match_figures(facts, sentences)):
        if claim.points >= SURE_POINTS:
            pair = rows.group[claim.fact], prose.place_of(claim.sentence)
            about[pair], of_change[pair] = True, of_change[pair] or _tells_change(claim, prose, pair[1])
    follows = about[:, prose.lead] & prose.refers_back
    about, of_change = about | follows, of_change | follows
    order = np.random.default_rng(zlib.crc32(document.name.encode())).permutation(len(rows))
    order = order[np.argsort(~(about & prose.has_cause).max(axis=1)[rows.group[order]], kind="stable")]
    is_quoted = about.max(axis=1)[rows.group[order]]
    quoted = order[is_quoted][:MOST_QUOTED]
    drawn = np.concatenate([quoted, order[~is_quoted][:MOST_OTHERS]])
    return Labelled(rows, prose, about, of_change, drawn, len(quoted)) if len(quoted) else None


def _tells_change(claim: Claim, prose: Prose, place: int) -> bool:
    start, end = prose.causes.get(place, (0, 0))
    if any(hit.kind in (CHANGE, PERCENT) for hit in claim.hits):
        return True
    is_subject = not start <= claim.sentence.figures[claim.hits[0].place].start < end
    return bool(is_subject and (prose.direction[place] or end))


def words(document: Document, insights: pa.Table) -> Words | None:
    if (labelled := label(document, insights)) is None:
        return None
    rows, prose, about, _, drawn, quoted = labelled
    drawn = drawn[:quoted]
    about = about[rows.group[drawn]]
    worth = 4.0 * about.any(axis=0) + labelled.about.any(axis=0) + (prose.direction != 0)
    kept = np.sort(np.argsort(-worth - np.random.default_rng(0).random(len(prose)))[:MOST_SENTENCES])
    fields = []
    for bag, own in prose.fields_with_vectors:
        starts, ends = np.searchsorted(bag.text, own[kept]), np.searchsorted(bag.text, own[kept], "right")
        places = np.concatenate([np.arange(*span) for span in zip(starts, ends, strict=True)])
        fields.append((bag.term[places], np.cumsum(ends - starts) - (ends - starts)))
    named = [(rows.label[drawn], rows.label_weight[drawn]), (rows.context[drawn], rows.context_weight[drawn])]
    return Words(list(prose.vocabulary), named, fields, about[:, kept])


def lists(
    vectors: Sequence[Vectors], choice: Mapping[str, int], document: Document, insights: pa.Table
) -> Lists | None:
    """`choice` says by a filing's name which of `vectors` it is read with."""
    if (labelled := label(document, insights)) is None:
        return None
    rows, prose, about, of_change, drawn, _ = labelled
    pairs = Pairs(rows, prose, vectors[choice[document.name]])
    row, sentence = pairs.candidates()
    features = pairs.features(row, sentence).reshape(len(rows), CANDIDATES, -1)[drawn].astype(np.float16)
    sentence, about = sentence.reshape(len(rows), CANDIDATES)[drawn], about[rows.group[drawn]]
    is_open = (
        (prose.direction != 0)
        & ~prose.is_forecast
        & ~np.isin(np.arange(len(prose)), list(prose.with_figures))
    )
    own = np.stack(
        [np.take_along_axis(each, sentence, 1) for each in (about, of_change[rows.group[drawn]])], -1
    )
    weight = np.where(is_open[sentence] & ~own[..., ABOUT], UNSURE, 1).astype(np.float32)
    return Lists(features, own, weight, prose.has_cause[sentence], (about & prose.has_cause).max(axis=1))
