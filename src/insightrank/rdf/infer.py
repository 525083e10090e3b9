"""A table's ontology when none is given."""

import numpy as np

from insightrank.rdf.features import Features, Floats, describe
from insightrank.rdf.model import DIRECT, PARENT, SUBJECT, UNDER_TITLE, Model, load_model
from insightrank.rdf.ontology import Ontology
from insightrank.rdf.table import CONTEXT, TITLE, Table

DEPENDENCY = 20.0  # enough to outweigh the model, whose tables are too few and short to learn this from
REPEATS = 3  # rows for each value of a subject, from which it is taken to be only part of the real subject


def infer_ontology(table: Table, model: Model | None = None) -> Ontology:
    """The likeliest subject, then the likeliest parents that make a tree. The subject is listed first."""
    features = describe(table)
    roles, pairs = (model or load_model()).scores(features)
    subject = int(roles[:, SUBJECT].argmax())
    options = np.hstack([pairs + roles[:, PARENT], roles[:, UNDER_TITLE:]])  # [child, parent]
    options[:, subject] += roles[:, DIRECT]
    options[:, :-2] += DEPENDENCY * (features.belongs & ~features.belongs[:, [subject]])
    options[subject, :-2] = -np.inf
    np.fill_diagonal(options, -np.inf)
    if not table.title:
        options[:, -2] = -np.inf
    parents = _tree(options)
    _complete_subject(parents, subject, features)
    targets = [*table.names[: len(parents)], TITLE, CONTEXT]
    ontology: dict[str, str | None] = dict.fromkeys(
        [table.names[subject], *table.names], table.names[subject]
    )
    ontology.update((table.names[child], targets[parent]) for child, parent in parents.items())
    if not table.title and len(ontology) > 1 and list(ontology.values()).count(CONTEXT) == 1:
        ontology[table.names[subject]] = None  # a context with no title, and nothing to connect, says nothing
    return ontology


def _tree(options: Floats) -> dict[int, int]:
    """Take the surest edges first, passing over those that would close a cycle."""
    width = options.shape[1]
    chances = np.exp(options - options.max(axis=1, keepdims=True))
    order = np.argsort(-chances / chances.sum(axis=1, keepdims=True), axis=None, kind="stable")
    parents: dict[int, int] = {}
    for edge in order.tolist():
        child, top = divmod(edge, width)
        if child not in parents and chances[child, top]:
            parent = top
            while top in parents:
                top = parents[top]
            if top != child:
                parents[child] = parent
                if len(parents) == len(options):
                    break
    return parents


def _complete_subject(parents: dict[int, int], subject: int, features: Features) -> None:
    """Make a subject of two columns, such as a country and a year, into a chain.

    Where the subject repeats and a second column tells its rows apart, what varies between those rows
    belongs to the second column. Otherwise a country would have a dozen populations and no years for them.
    """
    together = features.combinations[subject]
    values, rows = together[subject], together.max()
    if rows < REPEATS * values or values == 1:
        return
    apart = features.combinations.diagonal()
    seconds = np.flatnonzero((together == rows) & (apart * 2 <= rows))
    if len(seconds):
        second = int(seconds[0])
        for child, parent in parents.items():
            if parent == subject and together[child] > values:
                parents[child] = second
        parents[second] = subject
