"""The linker's verdicts on one filing: for each row, the sentences that may be about it.

The network learns from sentences that quote a figure, and is blind to figures. A last step sets its odds
beside what the figures show, and is fitted to verdicts on sentences that quote none (`labels.verdicts`).
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from insightrank.document import Document
from insightrank.finance.lines import REVENUE
from insightrank.labels.facts import Fact
from insightrank.labels.grounded import Matches
from insightrank.labels.linker.model import ABOUT, OF_ITS_CHANGE, Linker, forward
from insightrank.labels.linker.pairs import IN_ITS_WORDS, Floats, Pairs
from insightrank.labels.linker.prose import CAUSE, HEADING, LEAD, REST, SUBJECT, Flags, Prose
from insightrank.labels.linker.rows import Rows
from insightrank.labels.linker.tokens import Codes
from insightrank.stats.groups import Groups

UNLIKELY = -6.0  # log odds below which a pair is looked at no further, unless it has the label's words
NEUTRAL, POINTS_AN_ODD, PRIOR_RANGE = -4.5, 0.6, (-3.0, 2.5)  # what the odds add to the points of a quotation
STRONG_FEATURES = 28  # of the last step, before the network's own inputs
NAMES = 1  # among the last step's outputs, which are a Link's `touches`, `names` and `explains`
FAR_LARGER = 2  # times the row's two figures together: a sentence with no smaller amount is of another row
LEAST_IF_ONLY = 0.1  # the probability of naming the change
SPELLED_OUT, HALF_SPELLED = 0.7, 0.5  # of a label


class Link(NamedTuple):
    sentence: int
    fact: int  # the copy of the row that fits it best
    odds: float  # the network's, that it is about the row
    is_in_cause: bool  # it names the row only as the cause of something else
    is_headed: bool  # its heading makes it the row's
    is_only: bool  # no other sentence can be the row's, and this one can be no other row's
    touches: float  # the probability that it discusses the row's change, if only within a whole or by a part
    names: float  # that it tells this very change
    explains: float  # that it also says why


class Linking:
    """Each array has an entry for each pair of a sentence and a group, which is the copies of one figure."""

    def __init__(
        self, document: Document, facts: Sequence[Fact], prose: Prose, matches: Matches, linker: Linker
    ) -> None:
        self.document, self.facts, self.prose, self.linker = document, facts, prose, linker
        self.rows = rows = Rows(document, facts, prose)
        pairs = Pairs(rows, prose, linker.vectors)
        matched = matches.fact, np.fromiter(prose.with_figures, np.intp)[matches.sentence]
        row, sentence = map(np.concatenate, zip(matched, pairs.candidates(), strict=True))
        features = pairs.features(row, sentence)
        odds = linker.odds(features)
        is_other = self._is_other_segments(row, sentence)
        odds[is_other] = 2 * UNLIKELY
        order = np.argsort(-odds[:, ABOUT], kind="stable")
        _, firsts, pair = np.unique((rows.group[row] * len(prose) + sentence)[order], True, True)
        best = np.empty(len(row), np.intp)
        best[order] = order[firsts][pair]  # of a group's copies, the one that fits the sentence best
        self.prior = np.clip(POINTS_AN_ODD * (odds[best[: len(matches.fact)], ABOUT] - NEUTRAL), *PRIOR_RANGE)
        is_named = features[:, [IN_ITS_WORDS, HEADING]].max(axis=1) >= SPELLED_OUT
        is_kept = (odds[:, ABOUT] > UNLIKELY) | (is_named & prose.tells_change[sentence])
        is_best = best == np.arange(len(row))
        is_current = (prose.year[sentence] == 0) | (prose.year[sentence] >= rows.year[row])
        is_spelled = (features[:, IN_ITS_WORDS] >= SPELLED_OUT) & is_best
        self._spellings = np.bincount(rows.group[row], is_spelled, len(rows))
        is_kept |= is_spelled & (self._spellings[rows.group[row]] == 1)
        is_kept |= self._opens_its_segment(row, sentence)
        is_kept &= ~is_other & is_current
        discusses_change = prose.tells_change & prose.in_discussion & ~prose.is_forecast
        is_told = (features[:, IN_ITS_WORDS] >= HALF_SPELLED) & discusses_change[sentence] & is_current
        # The groups with a namesake whose change the discussion tells, if only a segment's or a part's.
        self.spoken_of: set[int] = set(rows.group[row[is_told]].tolist())
        kept = np.flatnonzero(is_kept & is_best)
        self.row: Codes = row[kept]
        self.sentence: Codes = sentence[kept]
        self.features, self.odds = features[kept], odds[kept]

    def links(self, quotations: Sequence[tuple[int, int]]) -> dict[int, list[Link]]:
        """By group, likeliest first. `quotations` are the pairs of a group and a sentence that quotes it."""
        if not len(self.row):
            return defaultdict(list)
        chances = 1 / (1 + np.exp(-forward(self.linker.verdicts, self.evidence(quotations)).clip(-30, 30)))
        chances[self._is_contrary(), NAMES:] = 0
        is_only = self._is_only(quotations) & (chances[:, NAMES] >= LEAST_IF_ONLY)
        is_only |= self._opens_its_segment(self.row, self.sentence) & (chances[:, NAMES] > 0)
        flags = self._is_in_cause(), self._is_headed(), is_only
        columns: list[np.ndarray] = [self.sentence, self.row, self.odds[:, ABOUT], *flags, *chances.T]
        order, group = np.argsort(-chances[:, NAMES], kind="stable"), self.rows.group.tolist()
        found = defaultdict(list)
        for link in map(Link, *(own[order].tolist() for own in columns), strict=True):
            found[group[link.fact]].append(link)
        return found

    def evidence(self, quotations: Sequence[tuple[int, int]]) -> Floats:
        """[pair, feature]: what the last step reads."""
        prose, sentence, group = self.prose, self.sentence, self.rows.group[self.row]
        quoted, quoting = np.array(quotations, np.intp).reshape(-1, 2).T
        lead = np.where(prose.refers_back, prose.lead, np.arange(len(prose)))[sentence]
        is_own = np.isin(group * len(prose) + lead, quoted * len(prose) + quoting)
        in_head, in_cause = _hold_figures(prose)
        is_cause, covered = self._is_in_cause(), self.features[:, [SUBJECT, REST, LEAD]].max(axis=1)
        has_others = (in_head[sentence] | in_head[lead]) & ~is_own
        best = np.full((len(self.rows), self.odds.shape[1]), -np.inf, np.float32)
        np.maximum.at(best, group, self.odds)
        direction = np.where(is_cause, prose.cause_direction[sentence], prose.direction[sentence])
        flags = [
            is_cause,
            self._is_headed(),
            prose.tells_change[sentence],
            has_others,
            has_others * covered,
            is_cause & in_cause[sentence],
            np.isin(lead, quoting) & ~is_own & ~is_cause,
            np.isin(group, quoted),
            direction * self.rows.size_direction[self.row],
            prose.tells_change[sentence] * covered,
            prose.tells_change[sentence] * is_cause * self.features[:, CAUSE],
            prose.has_cause[sentence] & ~is_cause,
            np.full(len(sentence), 2 * _share_with_figures(prose, in_head)),
            Groups(prose.block).max(in_head)[sentence],
            np.log1p(self._spellings[group]),
        ]
        flags += self._rivalry(quoted, quoting)
        odds = self.odds.clip(2 * UNLIKELY)
        return np.column_stack(
            [odds / 2, (odds - best[group]).clip(UNLIKELY) / 2, *flags, self.features]
        ).astype("f")

    def _rivalry(self, quoted: Codes, quoting: Codes) -> list[np.ndarray]:
        """Whether the sentence may be about a namesake: the same line of a segment, or of the company."""
        rows, prose, sentence, odds = self.rows, self.prose, self.sentence, self.odds[:, OF_ITS_CHANGE]
        group, name = rows.group[self.row], self._names[self.row]
        size = np.abs([fact.value for fact in self.facts])
        namesakes = Groups(self._names, rows.months, rows.year)
        is_likely = odds > UNLIKELY / 2
        places = Groups(group, prose.block[sentence])
        rivals = Groups(sentence)
        is_first = odds == rivals.max(odds)
        rival = np.where(is_first, rivals.max(np.where(is_first, UNLIKELY, odds)), rivals.max(odds))
        name_of = np.zeros(len(rows), np.intp)
        name_of[rows.group] = self._names

        def is_beside(where: Codes, own: Codes, theirs: Codes) -> Flags:
            return np.isin(
                own * (where.max() + 1) + where[sentence], theirs * (where.max() + 1) + where[quoting]
            )

        in_own = is_beside(prose.block, group, quoted)
        return [
            np.log(namesakes.distinct(rows.group))[self.row],
            (size == namesakes.max(size))[self.row],
            np.log1p(Groups(group).sum(is_likely / np.maximum(places.sum(is_likely), 1))),
            np.log1p(
                Groups(group, prose.direction[sentence] != 0, self.features[:, SUBJECT] >= SPELLED_OUT).sum(
                    is_likely
                )
            ),
            (odds - rival).clip(UNLIKELY, -UNLIKELY) / 2,
            in_own,
            is_beside(prose.own, group, quoted),
            is_beside(prose.block, name, name_of[quoted]) & ~in_own,
            np.isin(group, quoted) & ~in_own,
        ]

    @cached_property
    def _names(self) -> Codes:
        """A number for each fact, the same where its label's telling words are."""
        names: dict[frozenset[str], int] = {}
        return np.array([names.setdefault(frozenset(fact.naming.needed), len(names)) for fact in self.facts])

    def _is_in_cause(self) -> Flags:
        covered = self.features
        own_heading = covered[:, HEADING] * self.prose.refers_back[self.sentence]
        return covered[:, CAUSE] > np.maximum(covered[:, [SUBJECT, REST, LEAD]].max(axis=1), own_heading)

    def _is_headed(self) -> Flags:
        prose = self.prose
        opens = prose.in_discussion & (prose.paragraph - prose.block <= 1) & prose.is_past
        is_telling = self.rows.label_weight.max(axis=1) == 1
        return (self.features[:, HEADING] >= SPELLED_OUT) & is_telling[self.row] & opens[self.sentence]

    def _is_contrary(self) -> Flags:
        """Whether its subject moved against the row, is far larger, or is a catch-all unlike the row."""
        rows, prose, row, sentence = self.rows, self.prose, self.row, self.sentence
        said, (subjects, own) = prose.direction[sentence], prose.fields[SUBJECT]
        is_opposed = (said * rows.direction[row] < 0) & (said * rows.size_direction[row] < 0)
        other = prose.vocabulary.get("other", -1)
        says_other = np.isin(own[sentence], subjects.text[subjects.term == other])
        is_other = (rows.label == other).any(axis=1) | (rows.context == other).any(axis=1)
        least = np.zeros(len(prose))
        for place, read in prose.with_figures.items():
            least[place] = min((figure.value for figure in read.figures if figure.unit == "money"), default=0)
        sizes = np.array([abs(fact.value) + abs(fact.earlier or 0) for fact in self.facts])
        is_larger = least[sentence] > FAR_LARGER * sizes[row]
        is_larger &= np.array([fact.scale is not None for fact in self.facts])[row]
        return (is_opposed | is_larger | says_other & ~is_other[row]) & (
            self.features[:, SUBJECT] >= SPELLED_OUT
        )

    def _is_only(self, quotations: Sequence[tuple[int, int]]) -> Flags:
        """The one sentence of the filing with all of a label, if it is in the discussion."""
        rows, prose, sentence = self.rows, self.prose, self.sentence
        is_only = (self.features[:, IN_ITS_WORDS] >= SPELLED_OUT) & (
            self._spellings[rows.group[self.row]] == 1
        )
        is_only &= prose.in_discussion[sentence] & (rows.label_weight.max(axis=1) == 1)[self.row]
        is_only &= Groups(sentence).sum(self.features[:, IN_ITS_WORDS] >= SPELLED_OUT) == 1
        is_only &= ~np.isin(sentence, [quoting for _, quoting in quotations])
        is_only &= Groups(self._names).distinct(rows.group)[self.row] == 1
        return is_only

    def _opens_its_segment(self, row: Codes, sentence: Codes) -> Flags:
        """Under a segment's table, the text starts with its revenue, unless its figures say otherwise."""
        rows, prose = self.rows, self.prose
        lines = self.document.cells["line"].take([fact.cell for fact in self.facts]).to_pylist()
        opens = (prose.opening == np.arange(len(prose))) & (prose.direction != 0)
        opens &= ~np.isin(prose.own, prose.own[list(prose.with_figures)])
        is_next = prose.paragraph[sentence] == rows.table_places[rows.table[row]]
        is_own = rows.in_segment[row, prose.segment[sentence]]
        return is_next & is_own & opens[sentence] & (np.array(lines) == REVENUE)[row]

    def _is_other_segments(self, row: Codes, sentence: Codes) -> Flags:
        """Whether the sentence stands in the discussion of a segment that has its own row of this name."""
        rows, prose, name = self.rows, self.prose, self._names
        has_namesake, is_own = (np.zeros(rows.in_segment.shape, bool) for _ in range(2))
        np.logical_or.at(has_namesake, name, rows.in_segment)
        np.logical_or.at(is_own, rows.group, rows.in_segment)
        segment = prose.segment[sentence]
        is_rivals = has_namesake[name[row], segment] & ~is_own[rows.group[row], segment]
        return is_rivals & prose.is_close_to_segment[sentence]


def _share_with_figures(prose: Prose, has_figures: Flags) -> float:
    """Of the discussion's sentences of change. Where figures are rare, their absence says little."""
    telling = prose.tells_change & prose.in_discussion & ~prose.refers_back
    return float((has_figures[telling].sum() + 1) / (telling.sum() + 2))


def _hold_figures(prose: Prose) -> tuple[Flags, Flags]:
    """Whether each sentence has an amount or a rate outside its cause, and whether it has one inside."""
    held = np.zeros((2, len(prose)), bool)
    for place, sentence in prose.with_figures.items():
        start, end = prose.causes.get(place, (0, 0))
        for figure in sentence.figures:
            held[int(start <= figure.start < end), place] |= figure.unit != "plain"
    return held[0], held[1]
