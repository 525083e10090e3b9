"""Fitting the ontology model to tables whose edges, or only whose subject, are known."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import torch
from scipy import sparse
from scipy.optimize import minimize

from insightrank.rdf.columns import Floats
from insightrank.rdf.features import Features
from insightrank.rdf.model import DIRECT, PARENT, ROLES, SUBJECT, UNDER_TITLE, Model, word_value

NEVER = -1e9  # the score of what cannot be; infinity would make gradients undefined


class Example(NamedTuple):
    features: Features
    parents: dict[int, int]  # the known edges, by column; -2 is the title and -1 the context
    subject: int | None = None


@dataclass(frozen=True)
class FitSettings:
    """The L2 penalty on each kind of weight, and the number of L-BFGS steps."""

    features: float = 5.0
    words: float = 0.25
    header_pairs: float = 0.6
    steps: int = 80


def fit(examples: Sequence[Example], settings: FitSettings | None = None) -> Model:
    """Maximise Σ log Σ_r P(r) Π_c P(parent of c | r) over the known edges; r is mostly unknown."""
    settings = settings or FitSettings()
    tables = [example.features for example in examples]
    children = [(table, child) for table, parents, _ in examples for child in parents]
    words = _number(word for table in tables for column in table.words for word in column)
    header_pairs = _number(
        (table.headers[child], table.headers[parent])
        for table, parents, _ in examples
        for child, parent in parents.items()
        if parent >= 0
    )
    columns = _design(
        [table.columns for table in tables],
        [{words[word]: word_value(column) for word in column} for table in tables for column in table.words],
        len(words),
    )
    candidates = [(table.headers[child], parent) for table, child in children for parent in table.headers]
    pairs = _design(
        [table.pairs[child] for table, child in children],
        [{header_pairs[pair]: 1.0} if pair in header_pairs else {} for pair in candidates],
        len(header_pairs),
    )
    dense_columns, dense_pairs = tables[0].columns.shape[1], tables[0].pairs.shape[2]
    penalty = np.repeat(
        [settings.features, settings.words, settings.features, settings.header_pairs],
        [dense_columns * len(ROLES), len(words) * len(ROLES), dense_pairs, len(header_pairs)],
    )
    split, likelihood = columns.shape[1] * len(ROLES), _Likelihood(examples)

    def objective(weights: Floats) -> tuple[float, Floats]:
        roles = torch.tensor(columns @ weights[:split].reshape(-1, len(ROLES)), requires_grad=True)
        edges = torch.tensor(pairs @ weights[split:], requires_grad=True)
        loss = -likelihood(roles, edges)
        by_role, by_edge = torch.autograd.grad(loss, [roles, edges])
        gradient = np.concatenate([(columns.T @ by_role.numpy()).ravel(), pairs.T @ by_edge.numpy()])
        return loss.item() + penalty @ weights**2 / 2, gradient + penalty * weights

    start = np.zeros(len(penalty))
    start[DIRECT] = 2  # begin from the poster's rule, that columns hang from the subject
    best = minimize(objective, start, jac=True, method="L-BFGS-B", options={"maxiter": settings.steps}).x
    by_column, by_pair = best[:split].reshape(-1, len(ROLES)), best[split:]
    nested: dict[str, dict[str, float]] = defaultdict(dict)
    for (child, parent), weight in zip(header_pairs, by_pair[dense_pairs:], strict=True):
        nested[child][parent] = round(float(weight), 4)
    return Model(
        by_column[:dense_columns], by_column[dense_columns:], by_pair[:dense_pairs], words, dict(nested)
    )


def _number[Key](keys: Iterable[Key]) -> dict[Key, int]:
    return {key: number for number, key in enumerate(dict.fromkeys(keys))}


def _design(dense: list[Floats], rows: list[dict[int, float]], width: int) -> sparse.csr_array:
    """Dense features beside sparse ones, which are given as a mapping for each row."""
    values, places = [v for row in rows for v in row.values()], [place for row in rows for place in row]
    rest = sparse.csr_array((values, places, np.cumsum([0, *map(len, rows)])), shape=(len(rows), width))
    return sparse.hstack([sparse.csr_array(np.vstack(dense)), rest], format="csr")


class _Likelihood:
    """The log-likelihood of all examples, with tables padded to the widest."""

    def __init__(self, examples: Sequence[Example]) -> None:
        widths = torch.tensor([len(example.features.words) for example in examples])
        places = torch.arange(int(widths.max()))
        edges = [(n, *edge) for n, example in enumerate(examples) for edge in example.parents.items()]
        subjects = torch.tensor([-1 if example.subject is None else example.subject for example in examples])
        self.table, self.child, self.parent = torch.tensor(edges).T  # [edge]
        self.real = places < widths[:, None]  # [table, column]
        self.column = ((widths.cumsum(0) - widths)[:, None] + places) * self.real  # its row in `roles`
        self.may_be_subject = (subjects[:, None] < 0) | (subjects[:, None] == places)
        self.is_child, self.is_parent = (end[:, None] == places for end in (self.child, self.parent))

    def __call__(self, roles: torch.Tensor, edges: torch.Tensor) -> torch.Tensor:
        by_table = roles[self.column]  # [table, column, role]
        prior = by_table[..., SUBJECT].masked_fill(~self.real, NEVER).log_softmax(1)
        child, real = by_table[self.table, self.child], self.real[self.table]
        to_column = by_table[self.table, :, PARENT] + edges.new_zeros(real.shape).masked_scatter(real, edges)
        to_column = to_column.masked_fill(~real | self.is_child, NEVER)
        to_top, direct = child[:, UNDER_TITLE:], child[:, DIRECT, None]
        options = torch.cat([to_column, to_top], 1)  # [edge, parent]
        gold = options[torch.arange(len(options)), self.parent, None]
        # From here, [edge, subject]. Being the subject multiplies one option's weight by exp(direct).
        total = options.exp().sum(1, keepdim=True) + to_column.exp() * direct.expm1()
        as_child = gold + direct * self.is_parent - total.log()
        as_subject = (gold - to_top.logsumexp(1, keepdim=True)).masked_fill(self.parent[:, None] >= 0, NEVER)
        joint = prior.index_add(0, self.table, torch.where(self.is_child, as_subject, as_child))
        return joint.masked_fill(~self.may_be_subject, NEVER).logsumexp(1).sum()
