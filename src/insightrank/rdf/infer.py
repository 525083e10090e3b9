"""A table's ontology when none is given."""

import numpy as np

from insightrank.rdf.columns import Floats
from insightrank.rdf.features import Features, describe
from insightrank.rdf.model import DIRECT, PARENT, SUBJECT, UNDER_TITLE, Model, load_model
from insightrank.rdf.ontology import Ontology
from insightrank.rdf.roles import column_role
from insightrank.rdf.table import CONTEXT, TITLE, Table
from insightrank.read.records.column_names import SURE_AMOUNTS, mentions

DEPENDENCY = 20.0  # enough to outweigh the model, whose tables are too few and short to learn this from
LONG_LIST = 30  # rows; in shorter tables, people keep a subject that repeats
REPEATS = 3  # rows for each value of a subject, from which it is taken to be only part of the real subject


def infer_ontology(table: Table, model: Model | None = None) -> Ontology:
    """The likeliest subject, then the likeliest parents that make a tree. The subject is listed first."""
    features = describe(table)
    roles, pairs = (model or load_model()).scores(features)
    subject, amounts = _subject(table, roles[:, SUBJECT], features)
    options = np.hstack([pairs + roles[:, PARENT], roles[:, UNDER_TITLE:]])  # [child, parent]
    options[:, subject] += roles[:, DIRECT]
    options[:, :-2] += DEPENDENCY * (features.belongs & ~features.belongs[:, [subject]])
    options[subject, :-2] = options[:, amounts] = -np.inf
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


def _subject(table: Table, scores: Floats, features: Features) -> tuple[int, list[int]]:
    """(the likeliest column that is neither an amount nor a period that several rows share, the amounts)."""
    order, amounts = np.argsort(-scores, kind="stable").tolist(), []
    repeats = REPEATS * features.combinations.diagonal() <= len(table.rows)
    for column in order:
        is_shared = repeats[column] and _has_panel(features, column)
        may_be_amount = features.numeric[column] or mentions(table.names[column], SURE_AMOUNTS)
        is_in_doubt = (is_shared or may_be_amount) and not features.wordy[column]  # typing a column is slow
        role = column_role(table, column) if is_in_doubt else None
        if role == "amount":
            amounts.append(column)
        elif not (role == "time" and is_shared):
            return column, amounts
    return order[0], []


def _has_panel(features: Features, time: int) -> bool:
    """Whether some column of names has a row for each of its values in most periods."""
    values, together = features.combinations.diagonal(), features.combinations[time]
    return bool((features.wordy & (values > 1) & (together >= 0.8 * values * values[time])).any())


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
    """Move what varies between the rows of a repeated subject, or a country would have a dozen populations.

    It goes under a second column that tells those rows apart, such as the year. Where none does, as in a
    list of orders, each row's subject is implicit.
    """
    together = features.combinations[subject]
    values, rows = together[subject], together.max()
    if rows < REPEATS * values or values == 1:
        return
    also_repeats = features.combinations.diagonal() * 2 <= rows
    seconds = np.flatnonzero((together == rows) & also_repeats).tolist()
    if not seconds and rows < LONG_LIST:
        return
    for child, parent in parents.items():
        if parent == subject and together[child] > values:
            parents[child] = seconds[0] if seconds else len(parents) + 1  # the context's place
    if seconds:
        parents[seconds[0]] = subject
