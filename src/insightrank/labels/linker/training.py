"""Fitting the linker: first its word vectors, then the network that reads them beside the other features."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import torch
from torch.nn import functional

from insightrank.labels.linker.examples import Lists, Words
from insightrank.labels.linker.model import ABOUT, forward
from insightrank.labels.linker.pairs import Floats, Vectors

LEAST_FILINGS = 6  # that use a term, or a tenth of them all
NEVER = -1e4


@dataclass(frozen=True, slots=True)
class LinkerSettings:
    dimension: int = 32  # of a word vector
    hidden: int = 128
    vector_epochs: int = 4
    epochs: int = 8


def common_terms(filings: Sequence[Words]) -> dict[str, int]:
    used = Counter(
        own.terms[term]
        for own in filings
        for term in np.unique(np.concatenate([terms for terms, _ in own.sentences]))
    )
    least = min(LEAST_FILINGS, len(filings) / 10)
    return {term: place for place, term in enumerate(sorted(term for term in used if used[term] >= least), 1)}


def fit_vectors(
    filings: Sequence[Words], places: dict[str, int], settings: LinkerSettings, seed: int
) -> Vectors:
    """Vectors by which a row picks out its own sentences among those of its filing."""
    generator = torch.Generator().manual_seed(seed)
    start = 0.1 * torch.randn(len(places) + 1, settings.dimension, generator=generator)
    shared, of_rows = start.requires_grad_(), torch.zeros_like(start).requires_grad_()
    known = [torch.tensor([places.get(term, 0) for term in own.terms]) for own in filings]
    for batch in _steps([shared, of_rows], len(filings), 2, settings.vector_epochs, 0.03, generator):
        for place in batch.tolist():
            own, ids = filings[place], known[place]
            rows = sentences = torch.zeros(())
            for (terms, weights), share in zip(own.rows, (1, 0.5), strict=True):
                terms_, weight = ids[terms], torch.from_numpy(weights)
                bag = sum(
                    functional.embedding_bag(terms_, table, mode="sum", per_sample_weights=weight)
                    for table in (shared, of_rows)
                )
                rows = rows + share * bag / (weight.sum(1, keepdim=True) + 0.5).sqrt()
            for (terms, starts), share in zip(own.sentences, (1, 0.7, 0.7, 0.5, 0.5), strict=True):
                sizes = torch.from_numpy(np.diff(starts, append=len(terms)))[:, None]
                bag = functional.embedding_bag(ids[terms], shared, torch.from_numpy(starts), mode="sum")
                sentences = sentences + share * bag / (sizes + 1).sqrt()
            _choice_loss(rows @ sentences.T, torch.from_numpy(own.about)).mean().backward()
    return Vectors(places, (shared + of_rows).detach().numpy(), shared.detach().numpy())


def fit_network(lists: Lists, settings: LinkerSettings, seed: int) -> list[tuple[Floats, Floats]]:
    """Each pair's odds are fitted, and so is the choice among a row's candidates that give a cause."""
    generator = torch.Generator().manual_seed(seed)
    sizes = [lists.features.shape[-1], settings.hidden, settings.hidden // 2, lists.about.shape[-1]]
    layers = [
        (
            (torch.randn(rows, columns, generator=generator) / rows**0.5).requires_grad_(),
            torch.zeros(columns, requires_grad=True),
        )
        for rows, columns in pairwise(sizes)
    ]
    features, about, weight, explains, _ = map(torch.from_numpy, lists)
    weights = [own for layer in layers for own in layer]
    for batch in _steps(weights, len(about), 64, settings.epochs, 0.004, generator):
        odds, right = forward(layers, features[batch].float()), about[batch]
        loss = 0.3 * functional.binary_cross_entropy_with_logits(
            odds, right.float(), weight[batch, :, None], reduction="sum"
        )
        for own, wanted in zip(odds.unbind(-1), right.unbind(-1), strict=True):
            among_causes = _choice_loss(own.masked_fill(~explains[batch], NEVER), wanted & explains[batch])
            loss = loss + (0.5 * among_causes + 0.25 * _choice_loss(own, wanted)).sum()
        (loss / len(batch)).backward()
    return [(weight.detach().numpy(), bias.detach().numpy()) for weight, bias in layers]


def _choice_loss(scores: torch.Tensor, right: torch.Tensor) -> torch.Tensor:
    """For each list, -log of the chance that a softmax picks a right one; 0 where none is."""
    return (scores.logsumexp(1) - scores.masked_fill(~right, NEVER).logsumexp(1)) * right.any(1)


def _steps(
    weights: list[torch.Tensor], count: int, size: int, epochs: int, rate: float, generator: torch.Generator
) -> Iterator[torch.Tensor]:
    """Shuffled batches. The gradient that the caller leaves is applied after each, at a falling rate."""
    optimiser = torch.optim.AdamW(weights, rate, weight_decay=0.05, fused=True)
    batches = torch.cat([torch.randperm(count, generator=generator) for _ in range(epochs)]).split(size)
    for step, batch in enumerate(batches):
        optimiser.zero_grad()
        yield batch
        optimiser.param_groups[0]["lr"] = rate * min((step + 1) / 30, 1 - step / len(batches))
        optimiser.step()


def quality(layers: list[tuple[Floats, Floats]], lists: Lists) -> dict[str, float]:
    """How often a row's explaining sentence is first, or in the first three, of those with a cause."""
    odds = np.concatenate(
        [forward(layers, own.astype(np.float32)) for own in np.array_split(lists.features, 64)]
    )
    odds, about = odds[..., ABOUT], lists.about[..., ABOUT]
    order = np.argsort(-np.where(lists.explains, odds, NEVER), axis=1, kind="stable")
    ranked = np.take_along_axis(about & lists.explains, order, axis=1)[lists.is_explained]
    chance, bins = 1 / (1 + np.exp(-odds.clip(-30, 30))), 10
    place = (chance * bins).astype(int).ravel()
    gaps = np.bincount(place, (lists.weight * (chance - about)).ravel())
    return {
        "rows": len(ranked),
        "first": float(ranked[:, 0].sum() / max(len(ranked), 1)),
        "in the first three": float(ranked[:, :3].any(axis=1).sum() / max(len(ranked), 1)),
        "among the candidates": float(ranked.any(axis=1).sum() / max(len(ranked), 1)),
        "calibration error": float(np.abs(gaps).sum() / lists.weight.sum()),
    }
