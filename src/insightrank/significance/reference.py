"""What Sig_dataset and Sig_cluster compare a point with, fitted on the training part."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
import orjson
import pyarrow as pa
import pyarrow.compute as pc

from insightrank.errors import require
from insightrank.significance.clusters import HeaderClusters, fit_clusters
from insightrank.stats.tails import KNOTS, Distribution

POINT_TYPES = ("change", "outstanding")


@dataclass(frozen=True)
class SignificanceSettings:
    clusters: int = 7
    threshold: float = 0.0  # insights whose Sig_cluster is below it are not trained on

    def __post_init__(self) -> None:
        require(self.clusters >= 1, "significance.clusters must be at least 1")
        require(0 <= self.threshold < 1, "significance.threshold must be at least 0 and below 1")


class Distributions(NamedTuple):
    """Of the sizes of one type's points. None where training had too few."""

    dataset: Distribution | None
    clusters: list[Distribution | None]


@dataclass(frozen=True)
class Reference:
    clusters: HeaderClusters
    distributions: dict[str, Distributions]  # by insight type

    def to_tensors(self) -> dict[str, np.ndarray]:
        """Arrays for a safetensors file. A type's is [1 + clusters, size and z, knots], padded with NaN."""
        words = np.frombuffer(orjson.dumps(self.clusters.words), dtype=np.uint8).copy()
        tensors: dict[str, np.ndarray] = {"vectors": self.clusters.vectors, "centres": self.clusters.centres}
        for kind, own in self.distributions.items():
            knots = tensors[f"knots.{kind}"] = np.full((1 + len(own.clusters), 2, KNOTS), np.nan)
            for rows, distribution in zip(knots, (own.dataset, *own.clusters), strict=True):
                if distribution:
                    rows[:, : len(distribution.z)] = distribution.sizes, distribution.z
        return tensors | {"words": words}

    @classmethod
    def from_tensors(cls, tensors: dict[str, np.ndarray]) -> Self:
        distributions = {}
        for kind in POINT_TYPES:
            knots = (rows[:, ~np.isnan(rows[0])].tolist() for rows in tensors[f"knots.{kind}"])
            dataset, *clusters = (Distribution(tuple(sizes), tuple(z)) if z else None for sizes, z in knots)
            distributions[kind] = Distributions(dataset, clusters)
        words = orjson.loads(tensors["words"].tobytes())
        return cls(HeaderClusters(words, tensors["vectors"], tensors["centres"]), distributions)


def fit_reference(insights: pa.Table, settings: SignificanceSettings, seed: int) -> Reference:
    """Fit to the `type`, `header` and `point` of the training insights."""
    sizes = np.abs(insights["point"].to_numpy())
    rows = {kind: pc.equal(insights["type"], kind).to_numpy() for kind in POINT_TYPES}
    overall = {kind: Distribution.fit(sizes[own]) for kind, own in rows.items()}
    # A change's ratio and a standing's value are unlike, so the commoner type says which headers are alike.
    commoner = max(POINT_TYPES, key=lambda kind: rows[kind].sum())
    shares = np.full(len(sizes), np.nan)
    if distribution := overall[commoner]:
        shares[rows[commoner]] = distribution.below(sizes[rows[commoner]])
    clusters = fit_clusters(insights["header"], shares, settings.clusters, seed)
    assigned = clusters.assign(insights["header"])
    distributions = {
        kind: Distributions(
            overall[kind],
            [Distribution.fit(sizes[own & (assigned == cluster)]) for cluster in range(settings.clusters)],
        )
        for kind, own in rows.items()
    }
    return Reference(clusters, distributions)
