"""The linker's last step, fitted to verdicts on pairs of a row and a sentence that does not quote it."""

import warnings
import zlib
from collections.abc import Mapping

import numpy as np
import pyarrow as pa
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from insightrank.document import Document
from insightrank.labels.facts import Fact, find_facts
from insightrank.labels.filings import LinkedFiling
from insightrank.labels.linker.model import OF_ITS_CHANGE, Linker
from insightrank.labels.linker.pairs import Floats
from insightrank.labels.linker.prose import Prose
from insightrank.labels.links import STRONG_FEATURES

GRADES = ("unrelated", "touches", "names", "explains")  # each holds those before it, from the second on
LEAST_VERDICTS = 500
HIDDEN, PENALTY, EPOCHS = 96, 0.5, 50  # it is stopped early, on purpose
WEAK = 0.4  # the scale of the network's own inputs here, so that the penalty keeps their weights small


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
    linked = LinkedFiling(document, facts, prose, linker)
    pairs = zip(linked.linking.row.tolist(), linked.linking.sentence.tolist(), strict=True)
    keys = [pair_key(facts[row], prose.texts[sentence]) for row, sentence in pairs]
    if verdicts.keys().isdisjoint(keys):
        return []
    evidence = linked.linking.evidence(linked.quotations)
    return [
        (evidence[place], GRADES.index(verdicts[key])) for place, key in enumerate(keys) if key in verdicts
    ]


def fit_verdicts(judged: list[tuple[Floats, int]], features: int) -> list[tuple[Floats, Floats]]:
    """A network with an output for each grade. With too few verdicts, the first one's odds stand."""
    inputs, grades = STRONG_FEATURES + features, np.arange(1, len(GRADES))
    if len(judged) < LEAST_VERDICTS:
        weights = np.zeros((inputs, len(grades)), "f")
        weights[OF_ITS_CHANGE] = 1
        return [(weights, np.zeros(len(grades), "f"))]
    scale = np.where(np.arange(inputs) < STRONG_FEATURES, 1, WEAK).astype("f")
    fitted = MLPClassifier((HIDDEN,), alpha=PENALTY, max_iter=EPOCHS, random_state=0)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        fitted.fit([own * scale for own, _ in judged], [grade >= grades for _, grade in judged])
    return list(zip([fitted.coefs_[0] * scale[:, None], fitted.coefs_[1]], fitted.intercepts_, strict=True))
