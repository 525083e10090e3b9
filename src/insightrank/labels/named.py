"""Sentences that name an item and speak of its change, without quoting the figure."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from insightrank.labels.facts import Fact
from insightrank.labels.figures import MOVE
from insightrank.labels.grounded import Sentence
from insightrank.labels.headers import coverage, header_spans
from insightrank.labels.schema import Mention

MOVES = re.compile(rf"\b(?:{MOVE})\b")
MATCH = 0.3  # below every quotation's


def named_mentions(
    facts: Sequence[Fact], wanted: Iterable[int], sentences: Sequence[Sentence]
) -> dict[int, Mention]:
    """The best such sentence for each of the `wanted` facts that has one."""
    moving = [sentence for sentence in sentences if MOVES.search(sentence.lower)]
    having: dict[str, set[int]] = defaultdict(set)
    for place, sentence in enumerate(moving):
        for term in sentence.terms:
            having[term].add(place)
    mentions = {}
    for number in wanted:
        fact = facts[number]
        needed = [having[term] for term, weight in fact.header.items() if weight == 1]
        found = [moving[place] for place in sorted(set.intersection(*needed))] if needed else []
        if found:
            best = max(found, key=lambda sentence: (coverage(fact.header, sentence.terms), sentence.explains))
            mentions[number] = Mention(
                0.0, "named", MATCH, best.text, header_spans(best.lower, fact.header, 0)
            )
    return mentions
