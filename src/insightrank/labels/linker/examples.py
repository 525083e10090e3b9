"""What the linker learns from. A sentence that quotes a row's figures is about that row."""

import zlib
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from insightrank.document import Document
from insightrank.labels.facts import find_facts
from insightrank.labels.grounded import find_claims, match_figures
from insightrank.labels.linker.pairs import CANDIDATES, Floats, Pairs, Vectors
from insightrank.labels.linker.prose import LEAD, Flags, Prose
from insightrank.labels.linker.rows import Rows
from insightrank.labels.linker.tokens import Codes

SURE_POINTS = 7.0  # of a quotation that is taken for an example
MOST_QUOTED, MOST_OTHERS, MOST_SENTENCES = 36, 20, 260  # drawn from one filing
UNSURE = 0.3  # the weight, as a negative, of a sentence that tells a change with no figure to show whose


class Labelled(NamedTuple):
    rows: Rows
    prose: Prose
    about: Flags  # [group of rows, sentence]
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
    about: Flags  # [row, candidate]
    weight: Floats
    explains: Flags  # the sentence gives a cause
    is_explained: Flags  # [row]: some sentence about it does, among its candidates or not


def label(document: Document, insights: pa.Table) -> Labelled | None:
    """None for a filing with too little text, or none that quotes a row."""
    prose = Prose(document)
    if len(prose) < CANDIDATES or not len(insights):
        return None
    facts, _ = find_facts(document, insights)
    rows, place = Rows(document, facts, prose), {id(own): place for place, own in prose.with_figures.items()}
    about = np.zeros((rows.group.max() + 1, len(prose)), bool)
    sentences = list(prose.with_figures.values())
    for claim in find_claims(facts, sentences, match_figures(facts, sentences)):
        about[rows.group[claim.fact], place[id(claim.sentence)]] |= claim.points >= SURE_POINTS
    about |= about[:, prose.lead] & prose.refers_back
    order = np.random.default_rng(zlib.crc32(document.name.encode())).permutation(len(rows))
    is_quoted = about.any(axis=1)[rows.group[order]]
    quoted = order[is_quoted][:MOST_QUOTED]
    drawn = np.concatenate([quoted, order[~is_quoted][:MOST_OTHERS]])
    return Labelled(rows, prose, about, drawn, len(quoted)) if len(quoted) else None


def words(labelled: Labelled) -> Words:
    rows, prose, about, drawn, quoted = labelled
    drawn = drawn[:quoted]
    about = about[rows.group[drawn]]
    worth = 4.0 * about.any(axis=0) + labelled.about.any(axis=0) + (prose.direction != 0)
    kept = np.sort(np.argsort(-worth - np.random.default_rng(0).random(len(prose)))[:MOST_SENTENCES])
    fields = []
    for bag, own in (*prose.fields[:4], prose.fields[LEAD]):
        starts, ends = np.searchsorted(bag.text, own[kept]), np.searchsorted(bag.text, own[kept], "right")
        places = np.concatenate([np.arange(*span) for span in zip(starts, ends, strict=True)])
        fields.append((bag.term[places], np.cumsum(ends - starts) - (ends - starts)))
    named = [(rows.label[drawn], rows.label_weight[drawn]), (rows.context[drawn], rows.context_weight[drawn])]
    return Words(list(prose.vocabulary), named, fields, about[:, kept])


def lists(labelled: Labelled, vectors: Vectors) -> Lists:
    rows, prose, about, drawn, _ = labelled
    pairs = Pairs(rows, prose, vectors)
    row, sentence = pairs.candidates()
    features = pairs.features(row, sentence).reshape(len(rows), CANDIDATES, -1)[drawn].astype(np.float16)
    sentence, about = sentence.reshape(len(rows), CANDIDATES)[drawn], about[rows.group[drawn]]
    is_open = (
        (prose.direction != 0)
        & ~prose.is_forecast
        & ~np.isin(np.arange(len(prose)), list(prose.with_figures))
    )
    own = np.take_along_axis(about, sentence, axis=1)
    weight = np.where(is_open[sentence] & ~own, UNSURE, 1).astype(np.float32)
    return Lists(features, own, weight, prose.has_cause[sentence], (about & prose.has_cause).any(axis=1))
