"""The paper's three significance scores, which differ in what a point is compared with."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from insightrank.significance.reference import Reference
from insightrank.stats.subspaces import subspaces
from insightrank.stats.tails import angle_from_median

SCOPES = ("sig_table", "sig_dataset", "sig_cluster")


def table_significance(insights: pa.Table) -> NDArray[np.float64]:
    """Sig_table of one document's insights.

    A change is unusual far from its table's typical change, on either side, and a standing far above its
    siblings. Any other type has a test of its own, whose score is the same in every scope.
    """
    points = insights["point"].to_numpy()
    scores = insights["test_score"].to_numpy().copy()
    first_sibling = pc.list_element(insights["members"], 0).to_numpy()
    among_siblings = ~insights["over_time"].to_numpy()
    rows = np.flatnonzero(np.isnan(scores))
    peers = [insights["table"].to_numpy()[rows], np.where(among_siblings, first_sibling, -1)[rows]]
    for members in subspaces(peers, rows):
        group = rows[members]
        if among_siblings[group[0]]:
            siblings = insights["values"][group[0]].values.to_numpy()
            scores[group] = (1 + angle_from_median(points[group], siblings)) / 2
        else:
            scores[group] = np.abs(angle_from_median(points[group], points[group]))
    return scores


def significance(insights: pa.Table, reference: Reference) -> dict[str, NDArray[np.float64]]:
    """Each of `SCOPES` for one document's insights."""
    in_table = table_significance(insights)
    in_dataset, in_cluster = in_table.copy(), in_table.copy()
    types, sizes = insights["type"].to_numpy(), np.abs(insights["point"].to_numpy())
    clusters = reference.clusters.assign(insights["header"])
    for kind, (dataset, by_cluster) in reference.distributions.items():
        rows = types == kind
        in_dataset[rows] = dataset.below(sizes[rows]) if dataset else 0
        for cluster, distribution in enumerate(by_cluster):
            own = rows & (clusters == cluster)
            in_cluster[own] = distribution.below(sizes[own]) if distribution else 0
    return dict(zip(SCOPES, (in_table, in_dataset, in_cluster), strict=True))
