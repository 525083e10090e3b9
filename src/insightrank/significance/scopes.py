"""The paper's three significance scores, which differ in what a point is compared with."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from insightrank.insights.subspaces import subspaces
from insightrank.significance.reference import Reference
from insightrank.stats.point import fit_power_law, point_significance
from insightrank.stats.shape import Logistic, line_fit, shape_significance

SCOPES = ("sig_table", "sig_dataset", "sig_cluster")
COLUMNS = ["table", "type", "header", "values", "members", "point"]  # what the scores read of an insight


def table_significance(insights: pa.Table) -> NDArray[np.float64]:
    """Sig_table of one document's insights.

    A change is compared with its table's other changes, and an outstanding value with its siblings. A trend's
    null distribution is fixed, so its score is the same in every scope.
    """
    types, points = insights["type"].to_numpy(), insights["point"].to_numpy()
    scores = np.zeros(len(insights))
    first_sibling = pc.list_element(insights["members"], 0).to_numpy()
    among_siblings = types == "outstanding"
    rows = np.flatnonzero(types != "trend")
    peers = [insights["table"].to_numpy()[rows], np.where(among_siblings, first_sibling, -1)[rows]]
    for members in subspaces(peers, rows):
        group = rows[members]
        others = insights["values"][group[0]].values.to_numpy() if among_siblings[group[0]] else points[group]
        scores[group] = point_significance(points[group], fit_power_law(others))

    lengths = pc.list_value_length(insights["values"]).to_numpy()
    for length in np.unique(lengths[types == "trend"]):
        trends = np.flatnonzero((types == "trend") & (lengths == length))
        series = pc.list_flatten(insights["values"].take(trends)).to_numpy().reshape(-1, length)
        scores[trends] = shape_significance(*line_fit(series), Logistic())
    return scores


def significance(insights: pa.Table, reference: Reference) -> dict[str, NDArray[np.float64]]:
    """Each of `SCOPES` for one document's insights."""
    in_table = table_significance(insights)
    in_dataset, in_cluster = in_table.copy(), in_table.copy()
    types, points = insights["type"].to_numpy(), insights["point"].to_numpy()
    clusters = reference.clusters.assign(insights["header"])
    for kind, laws in reference.laws.items():
        rows = types == kind
        in_dataset[rows] = point_significance(points[rows], laws.dataset)
        for cluster, law in enumerate(laws.clusters):
            own = rows & (clusters == cluster)
            in_cluster[own] = point_significance(points[own], law)
    return dict(zip(SCOPES, (in_table, in_dataset, in_cluster), strict=True))
