"""The linker's verdicts on one filing: for each row, the sentences that may be about it."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from insightrank.document import Document
from insightrank.finance.lines import REVENUE
from insightrank.labels.facts import Fact
from insightrank.labels.grounded import Matches
from insightrank.labels.linker.model import Linker
from insightrank.labels.linker.pairs import IN_ITS_HEADING, IN_ITS_WORDS, Pairs
from insightrank.labels.linker.prose import Prose
from insightrank.labels.linker.rows import Rows
from insightrank.labels.linker.tokens import Codes

# In log odds. docs/labels.md says how they were chosen.
NAMED = -1.5  # above it, a sentence is shown
SILENT = -5.0  # with none above it, the text passes the row over; between the two, nothing is claimed
OWN_PARAGRAPH = 3.0  # added for a paragraph that is the row's by its place, which needs no figure to say so
NEUTRAL, POINTS_AN_ODD, PRIOR_RANGE = -4.5, 0.6, (-3.0, 2.5)  # what they add to the points of a quotation
SPELLED_OUT = 0.7  # of a label


class Link(NamedTuple):
    odds: float
    sentence: int
    fact: int  # the copy of the row that fits it best
    is_headed: bool  # its heading, or the table just above, makes it the row's
    is_named: bool  # it has the label's own words


class Links(NamedTuple):
    group: list[int]  # of each fact: the copies of one figure share all that is said of any
    of_group: dict[int, list[Link]]  # best first; none about an earlier year or another segment
    prior: np.ndarray  # points for each of the matches


def find_links(
    document: Document, facts: Sequence[Fact], prose: Prose, matches: Matches, linker: Linker
) -> Links:
    rows = Rows(document, facts, prose)
    pairs = Pairs(rows, prose, linker.vectors)
    matched = matches.fact, np.fromiter(prose.with_figures, np.intp)[matches.sentence]
    row, sentence = map(np.concatenate, zip(matched, pairs.candidates(), strict=True))
    features = pairs.features(row, sentence)
    odds = linker.odds(features)
    reports = (prose.is_past & ~prose.is_forecast)[sentence]
    is_named = features[:, IN_ITS_WORDS] >= SPELLED_OUT
    is_headed = (features[:, IN_ITS_HEADING] >= SPELLED_OUT) & (rows.label_weight.max(axis=1) == 1)[row]
    is_headed &= (prose.section[sentence] == 1) & (prose.paragraph - prose.block <= 1)[sentence]
    is_headed |= _opens_its_segment(document, facts, rows, prose, row, sentence)
    is_headed &= reports
    odds = odds + OWN_PARAGRAPH * (is_headed & ~is_named)
    odds[_is_other_segments(facts, rows, prose, row, sentence)] = 2 * SILENT
    _, pair = np.unique(rows.group[row] * len(prose) + sentence, return_inverse=True)
    best = np.full(len(row), -np.inf)
    np.maximum.at(best, pair, odds)
    prior = np.clip(POINTS_AN_ODD * (best[pair[: len(matches.fact)]] - NEUTRAL), *PRIOR_RANGE)

    # Whatever the odds, a sentence that tells a change in the label's own words forbids "no mention".
    is_kept = (odds > SILENT) | (is_named & reports & prose.tells_change[sentence] & (odds > 2 * SILENT))
    is_kept &= (odds == best[pair]) & ((prose.year[sentence] == 0) | (prose.year[sentence] >= rows.year[row]))
    kept = np.flatnonzero(is_kept)
    kept = kept[np.unique(pair[kept], return_index=True)[1]]
    kept = kept[np.argsort(-odds[kept], kind="stable")]
    group, found = rows.group.tolist(), defaultdict(list)
    for link in map(Link, *(own[kept].tolist() for own in (odds, sentence, row, is_headed, is_named))):
        found[group[link.fact]].append(link)
    return Links(group, found, prior)


def _opens_its_segment(
    document: Document, facts: Sequence[Fact], rows: Rows, prose: Prose, row: Codes, sentence: Codes
) -> np.ndarray:
    """Under a segment's table, the text starts with its revenue, unless it gives figures that say otherwise."""
    is_revenue = np.array(document.cells["line"].take([fact.cell for fact in facts]).to_pylist()) == REVENUE
    has_figures = np.isin(prose.own, prose.own[list(prose.with_figures)])
    is_next = (prose.paragraph[sentence] == rows.table_places[rows.table[row]]) & (
        prose.opening[sentence] == sentence
    )
    return is_next & is_revenue[row] & rows.in_segment[row, prose.segment[sentence]] & ~has_figures[sentence]


def _is_other_segments(
    facts: Sequence[Fact], rows: Rows, prose: Prose, row: Codes, sentence: Codes
) -> np.ndarray:
    """Whether the sentence stands in the discussion of a segment that has its own row of this name."""
    names: dict[frozenset[str], int] = {}
    name = np.array([names.setdefault(frozenset(fact.naming.needed), len(names)) for fact in facts])
    has_namesake, is_own = (np.zeros((len(facts), len(prose.segments)), bool) for _ in range(2))
    np.logical_or.at(has_namesake, name, rows.in_segment)
    np.logical_or.at(is_own, rows.group, rows.in_segment)
    segment = prose.segment[sentence]
    return (
        has_namesake[name[row], segment]
        & ~is_own[rows.group[row], segment]
        & prose.is_close_to_segment[sentence]
    )
