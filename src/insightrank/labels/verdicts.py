"""The linker's last step, fitted to verdicts on pairs of a row and a sentence that does not quote it."""

import zlib
from collections.abc import Mapping

import numpy as np
import pyarrow as pa
from sklearn.linear_model import LogisticRegression

from insightrank.document import Document
from insightrank.labels.facts import Fact, find_facts
from insightrank.labels.filings import Reading
from insightrank.labels.linker.model import OF_ITS_CHANGE, Linker
from insightrank.labels.linker.pairs import Floats
from insightrank.labels.linker.prose import Prose
from insightrank.labels.links import STRONG_FEATURES

GRADES = ("unrelated", "touches", "names", "explains")  # each holds those before it, from the second on
LEAST_VERDICTS = 30  # on either side of a grade
PENALTY = 0.5  # scikit-learn's C
WEAK = 0.2  # the scale of the network's own inputs here, so that the penalty keeps their weights small


def pair_key(fact: Fact, sentence: str) -> str:
    """What names a pair in the file of verdicts, whatever its filing's file is called."""
    return f"{zlib.crc32(f'{abs(fact.value):.0f} {fact.period_months} {sentence}'.encode()):08x}"


def judged_pairs(
    linker: Linker, verdicts: Mapping[str, str], document: Document, insights: pa.Table
) -> list[tuple[Floats, int]]:
    """The evidence and the grade of each of a filing's pairs that has a verdict."""
    prose = Prose(document)
    if not (len(prose) and len(insights)):
        return []
    facts, _ = find_facts(document, insights)
    reading = Reading(document, facts, prose, linker)
    pairs = zip(reading.linking.row.tolist(), reading.linking.sentence.tolist(), strict=True)
    keys = [pair_key(facts[row], prose.texts[sentence]) for row, sentence in pairs]
    evidence = reading.linking.evidence(reading.quotations) if not verdicts.keys().isdisjoint(keys) else []
    return [
        (evidence[place], GRADES.index(verdicts[key])) for place, key in enumerate(keys) if key in verdicts
    ]


def fit_verdicts(judged: list[tuple[Floats, int]], features: int) -> list[tuple[Floats, Floats]]:
    """A logistic regression for each grade. With too few verdicts, the network's odds of a change stand."""
    weights, biases = (
        np.zeros((STRONG_FEATURES + features, len(GRADES) - 1), "f"),
        np.zeros(len(GRADES) - 1, "f"),
    )
    weights[OF_ITS_CHANGE] = 1
    scale = np.where(np.arange(len(weights)) < STRONG_FEATURES, 1, WEAK)
    for place in range(len(biases)):
        reached = np.array([grade > place for _, grade in judged], bool)
        if min(reached.sum(), (~reached).sum()) >= LEAST_VERDICTS:
            fitted = LogisticRegression(C=PENALTY, max_iter=1000).fit(
                [own * scale for own, _ in judged], reached
            )
            weights[:, place], biases[place] = fitted.coef_[0] * scale, fitted.intercept_[0]
    return [(weights, biases)]
