"""The paper's Figure 3: how often a pair is right, in three equal groups by score."""

from pathlib import Path

import numpy as np

GROUPS = ("low", "middle", "high")


def by_score(judged: list[tuple[float, bool]]) -> list[float]:
    """The share of right pairs in each of GROUPS, from (score, verdict) pairs."""
    verdicts = [right for _, right in sorted(judged, key=lambda pair: pair[0])]
    return [float(group.mean()) for group in np.array_split(np.array(verdicts), len(GROUPS))]


def draw(accuracy: dict[str, list[float]], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(6.4, 3.4), layout="constrained")
    axes = figure.subplots()
    width = 0.8 / len(accuracy)
    for place, (method, shares) in enumerate(accuracy.items()):
        bars = axes.bar(np.arange(len(GROUPS)) + (place + 0.5) * width - 0.4, shares, width, label=method)
        axes.bar_label(bars, fmt="%.2f", fontsize=8)
    axes.set(xticks=range(len(GROUPS)), xticklabels=GROUPS, ylim=(0, 1.08))
    axes.set(xlabel="Third of each method's pairs, by score", ylabel="Pairs judged right (model-labelled)")
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside upper center", ncols=len(accuracy), frameon=False)
    figure.savefig(path, dpi=130)
