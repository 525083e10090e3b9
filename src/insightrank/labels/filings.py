"""What a filing's text says of each insight: the matcher of figures and the linker, together."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations
from math import exp

import pyarrow as pa

from insightrank.document import Document
from insightrank.labels.claims import Claim
from insightrank.labels.explanations import Explanation, Passages
from insightrank.labels.facts import Fact, find_facts
from insightrank.labels.grounded import find_claims, match_figures, quotation
from insightrank.labels.linker.model import Linker
from insightrank.labels.linker.prose import Prose
from insightrank.labels.links import NAMED, SILENT, Link, find_links
from insightrank.labels.naming import coverage, header_spans, terms
from insightrank.labels.schema import Mention
from insightrank.labels.wholes import gross_pairs, relatives

FOR_A_CAUSE = 2.0  # in log odds or points: of two sentences about a row, the one that explains is worth more
MOST_LINKS = 6  # that are read closely for one row
MATCH = 0.3  # below every quotation's
UNTOLD = Mention(state=None)
BY_ITS_SETTING = -1  # as the place where a sentence names a row


def filing_mentions(document: Document, insights: pa.Table, linker: Linker) -> list[Mention]:
    prose = Prose(document)
    if not len(prose):
        return [Mention()] * len(insights)
    facts, places = find_facts(document, insights)
    reading = _Reading(document, facts, prose, linker)
    group = reading.group
    mentions = {own: reading.mention(own) for own in set(group)}
    mentions |= {own: net for own, net in reading.through_nets().items() if mentions[own].state != "quoted"}
    discussed = {own for own, mention in mentions.items() if mention.state in ("quoted", "named")}
    for pair in relatives(document, facts):
        for own, other in (pair, pair[::-1]):
            if group[other] in discussed and mentions[group[own]].state == "none":
                mentions[group[own]] = UNTOLD
    return [mentions[group[place]] for place in places]


class _Reading:
    def __init__(self, document: Document, facts: Sequence[Fact], prose: Prose, linker: Linker) -> None:
        self.document, self.facts, self.prose = document, facts, prose
        self.passages = Passages(document, prose)
        self.sentences = list(prose.with_figures.values())
        self.place = {id(sentence): place for place, sentence in prose.with_figures.items()}
        matches = match_figures(facts, self.sentences)
        self.group, self.links, prior = find_links(document, facts, prose, matches, linker)
        self.claims: dict[int, dict[int, Claim]] = defaultdict(dict)  # by group, then by sentence
        for claim in sorted(
            find_claims(facts, self.sentences, matches, prior), key=lambda claim: claim.points
        ):
            self.claims[self.group[claim.fact]][self.place[id(claim.sentence)]] = claim

    def mention(self, group: int) -> Mention:
        links, quoting = self.links[group], self.claims[group]
        shown = [link for link in links[:MOST_LINKS] if link.odds > NAMED and self._is_about(link, quoting)]
        explained = ((link, self._explanation(link)) for link in shown)
        link, explanation = next((pair for pair in explained if pair[1]), (shown[0] if shown else None, None))
        in_parts = next(
            filter(None, (self._in_parts(own) for own in shown if own.sentence not in quoting)), None
        )
        if quoting:
            quoted = self._quoted(group, explanation)
            return in_parts if in_parts and in_parts.explanation and not quoted.explanation else quoted
        if link is None:
            return UNTOLD if links else Mention()
        if shown[0].odds > link.odds + FOR_A_CAUSE:
            link, explanation = shown[0], None
        return in_parts or self._named(link, explanation)

    def through_nets(self) -> dict[int, Mention]:
        """A gross flow is discussed when its net is quoted."""
        pairs = list(gross_pairs(self.facts, self.document.tables["statement"].to_pylist()))
        nets = [net for _, _, net in pairs]
        matches = match_figures(nets, self.sentences)
        return {
            self.group[place]: quotation(claim)._replace(label=0.0, state="named", match=MATCH)
            for claim in find_claims(nets, self.sentences, matches)
            for place in pairs[claim.fact][:2]
        }

    def _quoted(self, group: int, elsewhere: Explanation | None) -> Mention:
        """Of its quotations, the surest that explains. If none does, the explanation may stand `elsewhere`."""
        odds, ranked = {link.sentence: link.odds for link in self.links[group]}, []
        for place, claim in self.claims[group].items():
            start = min(claim.sentence.figures[hit.place].start for hit in claim.hits)
            explanation = self.passages.explanation(place, start)
            worth = min(claim.points, 9) + odds.get(place, SILENT) / 2 + FOR_A_CAUSE * bool(explanation)
            ranked.append((worth, place, claim, explanation))
        _, place, claim, explanation = max(ranked, key=lambda entry: entry[0])
        return _told(quotation(claim), self.passages.evidence(place), explanation or elsewhere)

    def _named(self, link: Link, explanation: Explanation | None) -> Mention:
        """A paragraph that only its heading makes the row's is shown whole."""
        spans = header_spans(self.prose.lower[link.sentence], self.facts[link.fact].naming.headers[0], 0)
        mention = Mention(0.0, "named", MATCH / (1 + exp(-link.odds)), spans=spans)
        if link.is_headed and not link.is_named and self.prose.opening[link.sentence] == link.sentence:
            return _told(mention, self.passages.paragraph(link.sentence), explanation)
        return _told(mention, self.passages.evidence(link.sentence), explanation)

    def _in_parts(self, link: Link) -> Mention | None:
        """A sentence about the row whose amounts add up to its figure quotes it."""
        sentence, value = self.prose.with_figures.get(link.sentence), abs(self.facts[link.fact].value)
        amounts = [figure for figure in sentence.figures if figure.unit == "money"][:5] if sentence else []
        for parts in (parts for count in (2, 3) for parts in combinations(amounts, count)):
            if (
                abs(sum(part.value for part in parts) - value)
                < min(part.step for part in parts) / 2
                < value / 200
            ):
                mention = Mention(
                    1.0, "quoted", 0.5, spans=[(part.start, part.end, "value") for part in parts]
                )
                return _told(mention, self.passages.evidence(link.sentence), self._explanation(link))
        return None

    def _is_about(self, link: Link, quoting: dict[int, Claim]) -> bool:
        """Whether it tells this row's change: no forecast, no policy, and no namesake with other figures."""
        prose, place = self.prose, link.sentence
        lead = int(prose.lead[place]) if prose.refers_back[place] else place
        if place in quoting or lead in quoting:
            return True
        if prose.is_forecast[place] or not (prose.tells_change[place] or link.is_headed):
            return False
        if (named_at := self._named_at(link)) != BY_ITS_SETTING:
            return not self._has_amount_at(place, named_at)
        return not any(self._is_namesakes(link._replace(sentence=own)) for own in {place, lead})

    def _is_namesakes(self, link: Link) -> bool:
        """ "Rent rose $3 million" is of some other rent, or it would have been found to quote this one."""
        sentence, (start, end) = (
            self.prose.with_figures.get(link.sentence),
            self.prose.causes.get(link.sentence, (0, 0)),
        )
        figures = (
            [own for own in sentence.figures if own.unit != "plain" and not start <= own.start < end]
            if sentence
            else []
        )
        if not (sentence and figures) or self._in_parts(link):
            return False
        header = self.facts[link.fact].naming.headers[0]
        return not link.is_headed or coverage(header, terms(sentence.lower[: figures[0].start])) >= 0.5

    def _has_amount_at(self, place: int, named_at: int) -> bool:
        """As in "a $5 million rise in rent" and "rent of $5 million"."""
        sentence = self.prose.with_figures.get(place)
        return any(
            own.unit == "money" and -35 < own.start - named_at < 45
            for own in (sentence.figures if sentence else ())
        )

    def _explanation(self, link: Link) -> Explanation | None:
        return self.passages.explanation(link.sentence, self._named_at(link))

    def _named_at(self, link: Link) -> int:
        """Where in its cause the sentence names the row, if it is only given as the cause of another change."""
        lower, header = self.prose.lower[link.sentence], self.facts[link.fact].naming.headers[0]
        start, end = self.prose.causes.get(link.sentence, (0, 0))
        inside = coverage(header, terms(lower[start:end]))
        if inside <= coverage(
            header, terms(f"{lower[:start]} {lower[end:]} {self.prose.setting(link.sentence)}")
        ):
            return BY_ITS_SETTING
        return start + header_spans(lower[start:end], header, 0)[0][0]


def _told(mention: Mention, sentence: str, explanation: Explanation | None) -> Mention:
    text, cause = explanation or (None, None)
    return mention._replace(sentence=sentence, explanation=text, cause=cause)
