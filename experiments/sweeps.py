"""The sweeps over significance: the number of clusters, which the paper sets to 7, and the threshold."""

from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
from safetensors.numpy import load_file

from experiments.lab import Lab
from experiments.tables import markdown, per_table
from insightrank.corpus.parquet import read_frame, read_whole
from insightrank.significance.reference import Reference
from insightrank.significance.scopes import SCOPES

CLUSTERS = (1, 3, 15, 30, 7)  # the default last, so that its data is there to describe
THRESHOLDS = (0.0, 0.25, 0.5)
ONE_MEMBER = {"model.members": 1}  # of the three that a ranker has: enough to show a trend
EXTREME = 0.001
EXAMPLES = 3


def sweeps(lab: Lab) -> str:
    by_k = {}
    for k in CLUSTERS:
        name = f"sec-clusters-{k}"
        result = lab.run(name, "sec", ONE_MEMBER | {"significance.clusters": k}, always=True)
        changes = _changes(lab.data("sec"))
        means = (per_table([result], ranking)["P@1"].mean() for ranking in ("sig_cluster", "model"))
        by_k[k] = [f"{figure:.3f}" for figure in (_explained(changes), *means)]
    rows = {str(k): by_k[k] for k in sorted(by_k)}
    extreme = {scope: f"{(np.abs(changes[scope] - 0.5) > 0.5 - EXTREME).mean():.1%}" for scope in SCOPES}
    by_threshold = {}
    for threshold in THRESHOLDS:
        result = lab.run(
            f"sec-threshold-{threshold}", "sec", ONE_MEMBER | {"significance.threshold": threshold}
        )
        by_threshold[str(threshold)] = [f"{per_table([result])['P@1'].mean():.3f}"]
    return "\n".join(
        [
            f"Changes within {EXTREME} of 0 or 1: {extreme}\n",
            markdown(["Variance explained", "Sig_cluster's P@1", "Context ranker's P@1"], rows),
            _described(changes),
            markdown(["Context ranker's P@1"], by_threshold),
        ]
    )


def _changes(data: Path) -> pd.DataFrame:
    """Every change, with its scores, its part and its cluster."""
    insights = read_frame(data / "insights.parquet", ["document", "type", "header", "point"])
    insights = insights.join(read_frame(data / "significance.parquet", list(SCOPES))).query(
        "type == 'change'"
    )
    parts = read_whole(data / "split.parquet").set_index("document")["part"]
    clusters = Reference.from_tensors(load_file(data / "reference.safetensors")).clusters
    headers = insights["header"].astype(str)
    return insights.assign(
        header=headers.str.capitalize(),
        part=insights["document"].map(parts),
        cluster=clusters.assign(pa.chunked_array([headers.tolist()])),
    )


def _explained(changes: pd.DataFrame) -> float:
    """On test companies, the share of the variance in a change's Sig_dataset that its cluster explains."""
    train, test = (changes[changes["part"] == part] for part in ("train", "test"))
    expected = test["cluster"].map(train.groupby("cluster")["sig_dataset"].mean())
    return 1 - ((test["sig_dataset"] - expected) ** 2).mean() / test["sig_dataset"].to_numpy().var()


def _described(changes: pd.DataFrame) -> str:
    rows = {}
    groups = sorted(
        (own for _, own in changes.groupby("cluster")), key=lambda own: own["point"].abs().median()
    )
    for number, own in enumerate(groups, 1):
        sizes, common = (
            own["point"].abs(),
            own["header"][own["header"].str.len().between(1, 40)].value_counts(),
        )
        shares = (len(own) / len(changes), sizes.median(), (sizes >= 1).mean())
        rows[str(number)] = [*(f"{share:.0%}" for share in shares), "; ".join(common.index[:EXAMPLES])]
    return markdown(["Of all changes", "Median move", "Moves of 100% or more", "Commonest headers"], rows)
