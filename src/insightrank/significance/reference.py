"""What Sig_dataset and Sig_cluster compare a point with, fitted on the training part."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
import orjson
import pyarrow as pa
from numpy.typing import NDArray

from insightrank.errors import require
from insightrank.significance.clusters import HeaderClusters, fit_clusters
from insightrank.stats.point import PowerLaw, fit_power_law

POINT_TYPES = ("change", "outstanding")
# The largest of a million points is beyond any table's reach, and would score every insight 0. So the law is
# fitted to a table's worth of evenly spaced quantiles.
QUANTILES = np.linspace(0, 1, 22)[1:-1]


@dataclass(frozen=True)
class SignificanceSettings:
    clusters: int = 7
    threshold: float = 0.0  # insights whose Sig_cluster is below it are not trained on

    def __post_init__(self) -> None:
        require(self.clusters >= 1, "significance.clusters must be at least 1")
        require(0 <= self.threshold < 1, "significance.threshold must be at least 0 and below 1")


class Laws(NamedTuple):
    dataset: PowerLaw | None
    clusters: list[PowerLaw | None]


@dataclass(frozen=True)
class Reference:
    clusters: HeaderClusters
    laws: dict[str, Laws]  # by insight type

    def to_tensors(self) -> dict[str, np.ndarray]:
        """Arrays for a safetensors file. A row of NaN stands for no law; the data set's law comes first."""
        laws = {
            f"laws.{kind}": np.array([law or (np.nan, np.nan) for law in (own.dataset, *own.clusters)])
            for kind, own in self.laws.items()
        }
        words = np.frombuffer(orjson.dumps(self.clusters.words), dtype=np.uint8).copy()
        return {"words": words, "vectors": self.clusters.vectors, "centres": self.clusters.centres, **laws}

    @classmethod
    def from_tensors(cls, tensors: dict[str, np.ndarray]) -> Self:
        laws = {}
        for kind in POINT_TYPES:
            dataset, *clusters = (
                None if np.isnan(row[0]) else PowerLaw(*row) for row in tensors[f"laws.{kind}"]
            )
            laws[kind] = Laws(dataset, clusters)
        words = orjson.loads(tensors["words"].tobytes())
        return cls(HeaderClusters(words, tensors["vectors"], tensors["centres"]), laws)


def fit_reference(insights: pa.Table, settings: SignificanceSettings, seed: int) -> Reference:
    """Fit to the `type`, `header` and `point` of the training insights."""
    clusters = fit_clusters(insights["header"].unique().to_pylist(), settings.clusters, seed)
    assigned = clusters.assign(insights["header"])
    types, points = insights["type"].to_numpy(), insights["point"].to_numpy()
    laws = {}
    for kind in POINT_TYPES:
        rows = types == kind
        own = [_law(points[rows & (assigned == cluster)]) for cluster in range(settings.clusters)]
        laws[kind] = Laws(_law(points[rows]), own)
    return Reference(clusters, laws)


def _law(points: NDArray[np.float64]) -> PowerLaw | None:
    sizes = np.abs(points[np.isfinite(points)])
    return fit_power_law(np.quantile(sizes, QUANTILES) if len(sizes) > len(QUANTILES) else sizes)
