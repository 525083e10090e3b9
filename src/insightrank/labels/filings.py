"""What a filing's text says of each insight: the matcher of figures and the linker, together."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import combinations

import pyarrow as pa
import pyarrow.compute as pc

from insightrank.document import Document
from insightrank.labels.claims import Claim, is_other_period
from insightrank.labels.explanations import Explanation, Passages
from insightrank.labels.facts import Fact, find_facts
from insightrank.labels.grounded import BEYOND_DOUBT, FOR_A_CAUSE, find_claims, match_figures, quotation
from insightrank.labels.linker.model import Linker
from insightrank.labels.linker.prose import Prose
from insightrank.labels.links import UNLIKELY, Link, Linking
from insightrank.labels.naming import header_spans
from insightrank.labels.schema import Mention
from insightrank.labels.wholes import gross_pairs, relatives
from insightrank.parse.quoted_figures import IN_WORDS, figures_in_words

# Probabilities. docs/reference/labels.md says how they are chosen.
SHOWN = 0.6  # that a sentence names the change, or explains it
SHOWN_IF_HEADED = 0.5
SILENT = 0.1  # that any sentence touches on it, below which the text passes it over
TELLING_DIGITS = 2  # of a figure that may be the row's, so that silence is not claimed
SHORT_DISCUSSION = 10  # paragraphs
MOST_LINKS = 4  # that are read closely for one row
MATCH = 0.3  # below every quotation's
UNKNOWN = Mention(state=None)  # there is no telling whether the text touches on it


def filing_mentions(document: Document, insights: pa.Table, linker: Linker) -> list[Mention]:
    prose = Prose(document)
    if not len(prose):
        return [Mention()] * len(insights)
    facts, places = find_facts(document, insights)
    linked = LinkedFiling(document, facts, prose, linker)
    group = linked.group
    mentions = {own: linked.mention(own) for own in set(group)}
    mentions |= {own: net for own, net in linked.through_nets().items() if mentions[own].state != "quoted"}
    discussed = {own for own, mention in mentions.items() if mention.state in ("quoted", "named")}
    for pair in relatives(document, facts):
        for own, other in (pair, pair[::-1]):
            if group[other] in discussed and mentions[group[own]].state == "none":
                mentions[group[own]] = UNKNOWN
    is_elsewhere = _is_discussed_elsewhere(document)
    spelt = _spelt_figures(document)
    for own, fact in zip(group, facts, strict=True):
        is_spelt = any(abs(abs(fact.value) - value) < min(step / 2, value / 20) for value, step in spelt)
        if mentions[own].state == "none" and (is_elsewhere or is_spelt or fact.value == fact.earlier):
            mentions[own] = UNKNOWN  # a figure that held has no change to pass over
    return [mentions[group[place]] for place in places]


def _spelt_figures(document: Document) -> set[tuple[float, float]]:
    """The matcher reads digits alone, so it cannot tell that the text passes over one of these."""
    texts = pc.utf8_lower(document.paragraphs["text"])
    spelling = texts.filter(pc.match_substring_regex(texts, IN_WORDS.pattern))
    return {figure for text in spelling.to_pylist() for figure in figures_in_words(text)}


def _is_discussed_elsewhere(document: Document) -> bool:
    """Whether the discussion only points to another document, so that this one's silence means nothing."""
    is_discussion = pc.match_substring(document.paragraphs["section"], "discussion and", ignore_case=True)
    discussion = document.paragraphs["text"].filter(is_discussion).to_pylist()
    return len(discussion) < SHORT_DISCUSSION and any("by reference" in text for text in discussion)


class LinkedFiling:
    """A filing's quotations and links, by group: the copies of one figure, which share all said of any."""

    def __init__(self, document: Document, facts: Sequence[Fact], prose: Prose, linker: Linker) -> None:
        self.document, self.facts, self.prose = document, facts, prose
        self.passages = Passages(document, prose)
        self.sentences = list(prose.with_figures.values())
        matches = match_figures(facts, self.sentences)
        self.linking = Linking(document, facts, prose, matches, linker)
        self.group: list[int] = self.linking.rows.group.tolist()
        self.claims: dict[int, dict[int, Claim]] = defaultdict(dict)  # by group, then by sentence
        for claim in sorted(
            find_claims(facts, self.sentences, matches, self.linking.prior), key=lambda own: own.points
        ):
            self.claims[self.group[claim.fact]][prose.place_of(claim.sentence)] = claim
        self.near_misses = set(self.linking.spoken_of)  # groups whose name or figure the discussion has
        taken = {sentence for claims in self.claims.values() for sentence in claims}
        for said, number, digits in zip(matches.sentence, matches.fact, matches.digits, strict=True):
            sentence, fact = self.sentences[said], facts[number]
            place = prose.place_of(sentence)
            is_free = place not in taken and prose.in_discussion[place]
            if is_free and digits >= TELLING_DIGITS and not (fact.value and is_other_period(sentence, fact)):
                self.near_misses.add(self.group[number])
        self.quotations = [(group, sentence) for group, claims in self.claims.items() for sentence in claims]

    @cached_property
    def links(self) -> dict[int, list[Link]]:
        return self.linking.links(self.quotations)

    def mention(self, group: int) -> Mention:
        quoting, prose = self.claims[group], self.prose
        links = [link for link in self.links[group] if link.sentence not in quoting]
        near = [link for link in links if not prose.is_forecast[link.sentence]][:MOST_LINKS]
        shown = [link for link in near if self._is_shown(link)]
        explained = (
            (link, self._explanation(link)) for link in sorted(shown, key=lambda link: -link.explains)
        )
        link, explanation = next((pair for pair in explained if pair[1]), (shown[0] if shown else None, None))
        in_parts = next(filter(None, map(self._in_parts, near)), None)
        if quoting:
            quoted = self._quoted(group, explanation if link and link.explains >= SHOWN else None)
            return in_parts if in_parts and in_parts.explanation and not quoted.explanation else quoted
        if in_parts:
            return in_parts
        if link:
            return self._named(link, explanation)
        is_touched = group in self.near_misses or any(link.touches >= SILENT for link in links)
        return UNKNOWN if is_touched else Mention()

    def through_nets(self) -> dict[int, Mention]:
        """A gross flow is discussed when its net is quoted."""
        pairs = list(gross_pairs(self.facts, self.document.tables["statement"].to_pylist()))
        nets = [net for _, _, net in pairs]
        return {
            self.group[place]: quotation(claim)._replace(label=0.0, state="named", match=MATCH)
            for claim in find_claims(nets, self.sentences, match_figures(nets, self.sentences))
            for place in pairs[claim.fact][:2]
        }

    def _is_shown(self, link: Link) -> bool:
        if link.is_only and link.sentence not in self.prose.with_figures:
            return True
        return link.names >= (SHOWN_IF_HEADED if link.is_headed else SHOWN)

    def _quoted(self, group: int, elsewhere: Explanation | None) -> Mention:
        """Of its quotations, the surest that explains. Else the explanation may stand `elsewhere`."""
        odds, ranked = {link.sentence: link.odds for link in self.links[group]}, []
        for place, claim in self.claims[group].items():
            start = min(claim.sentence.figures[hit.place].start for hit in claim.hits)
            explanation = self.passages.explanation(place, start)
            sureness = min(claim.points, BEYOND_DOUBT) + odds.get(place, UNLIKELY) / 2
            ranked.append((sureness + FOR_A_CAUSE * bool(explanation), place, claim, explanation))
        _, place, claim, explanation = max(ranked, key=lambda entry: entry[0])
        return _told(quotation(claim), self.passages.evidence(place), explanation or elsewhere)

    def _named(self, link: Link, explanation: Explanation | None) -> Mention:
        """A paragraph that only its heading makes the row's is shown whole."""
        place = link.sentence
        spans = header_spans(self.prose.lower[place], self.facts[link.fact].naming.headers[0], 0)
        text = (
            self.passages.paragraph(place) if link.is_headed and not spans else self.passages.evidence(place)
        )
        return _told(Mention(0.0, "named", MATCH * link.names, spans=spans), text, explanation)

    def _in_parts(self, link: Link) -> Mention | None:
        """A sentence about the row whose amounts add up to its figure quotes it."""
        sentence, value = self.prose.with_figures.get(link.sentence), abs(self.facts[link.fact].value)
        if sentence is None or not (link.is_headed or link.touches >= SHOWN):
            return None
        amounts = [figure for figure in sentence.figures if figure.unit == "money"][:5]
        for parts in (parts for count in (2, 3) for parts in combinations(amounts, count)):
            room = min(part.step for part in parts) / 2
            if abs(sum(part.value for part in parts) - value) < room < value / 200:
                spans = [(part.start, part.end, "value") for part in parts]
                explanation = self.passages.explanation(link.sentence, parts[0].start)
                evidence = self.passages.evidence(link.sentence)
                return _told(Mention(1.0, "quoted", 0.5, spans=spans), evidence, explanation)
        return None

    def _explanation(self, link: Link) -> Explanation | None:
        start, end = self.prose.causes.get(link.sentence, (0, 0))
        header, cause = self.facts[link.fact].naming.headers[0], self.prose.lower[link.sentence][start:end]
        spans = header_spans(cause, header, 0) if link.is_in_cause and link.explains < SHOWN else []
        return self.passages.explanation(link.sentence, start + spans[0][0] if spans else -1)


def _told(mention: Mention, sentence: str, explanation: Explanation | None) -> Mention:
    text, cause = explanation or (None, None)
    return mention._replace(sentence=sentence, explanation=text, cause=cause)
