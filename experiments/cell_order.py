"""Fit the order of a summary's cells to HiTab's marks and Statista's summaries; cross-validate on Statista.

python -m experiments.cell_order CORPORA [--save]
"""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32

import numpy as np
import pandas as pd

from insightrank.brief.cell_order.features import cell_features
from insightrank.brief.cell_order.model import SHIPPED, Trees
from insightrank.brief.compose import scored_insights
from insightrank.brief.items import BriefSettings
from insightrank.brief.summaries import summary_items
from insightrank.document import Document
from insightrank.evaluation.split import FOLDS
from insightrank.insights.cell_columns import Cells
from insightrank.insights.search.top import search
from insightrank.parse.quoted_figures import find_figures
from insightrank.read.files import read_file
from insightrank.read.records.listing import with_record_cells
from stages.shared.command import run

RESERVED = 3  # tenths of Statista's tables, whose summaries were not read while the rules were written
ROUNDS = 300
BOOSTING = {
    "objective": "binary",
    "learning_rate": 0.04,
    "num_leaves": 40,
    "min_data_in_leaf": 40,
    "feature_fraction": 0.3,
    "max_bin": 31,
    "extra_trees": True,
    "use_missing": False,
    "num_threads": 1,
    "verbose": -1,
}


class Example(NamedTuple):
    name: str
    features: np.ndarray  # [cell, feature]
    quoted: np.ndarray


def report_examples(corpora: Path) -> list[Example]:
    """One for each report with a marked cell."""
    marked = defaultdict[str, set[tuple[int, int]]](set)
    for record in map(json.loads, (corpora / "report-marks.jsonl").read_text().splitlines()):
        for cell in record["cells"]:
            marked[record["document"]].add((cell["row"], cell["column"]))
    examples = []
    for name in sorted(marked):
        cells = Cells(next(read_file(corpora / "reports" / name, with_text=False)))
        if not len(cells):
            continue
        places = zip(cells.column("row"), cells.column("column"), strict=True)
        examples.append(
            Example(name, cell_features(cells), np.array([own in marked[name] for own in places]))
        )
    return examples


def is_quoted(values: Sequence[float], summary: str) -> np.ndarray:
    """Whether the summary gives each value, rounded or cut off, in any multiple of a thousand."""
    figures = find_figures(summary.lower())
    quoted = np.array([[own.value, own.step if own.digits > 1 else own.step / 2] for own in figures]).reshape(
        -1, 2
    )
    sizes = np.abs(np.array(values, float))[:, None, None] * 1000.0 ** np.arange(-3, 4)[:, None]
    return (np.abs(sizes - quoted[:, 0]) < np.minimum(quoted[:, 1], 0.05 * quoted[:, 0])).any(axis=(1, 2))


def statista_tables(corpora: Path) -> Iterator[tuple[str, Document, str]]:
    """(name, document, summary) of the tables whose summary quotes a figure of theirs."""
    listed = pd.read_csv(corpora / "tables/statista-summaries.csv")
    for name, summary in zip(listed["file"], listed["summary"], strict=True):
        document = next(read_file(corpora / "tables/statista" / name))
        if is_quoted(with_record_cells(document).cells["value"].to_pylist(), summary).any():
            yield name, document, summary


def statista_examples(corpora: Path) -> list[Example]:
    """Of the tables that are read cell by cell. A series opens with its latest figure."""
    return [
        Example(name, cell_features(Cells(document)), is_quoted(document.cells["value"].to_pylist(), summary))
        for name, document, summary in statista_tables(corpora)
        if len(document.cells) and not document.records
    ]


def fit(examples: Sequence[Example]) -> Trees:
    """Cells are weighted so that neither a large table nor a much quoted one outvotes the rest."""
    import lightgbm

    examples = [own for own in examples if own.quoted.any()]
    weights = [
        np.where(own.quoted, own.quoted.sum() ** -0.5, 2 * len(own.quoted) ** -0.5) for own in examples
    ]
    data = lightgbm.Dataset(
        np.vstack([own.features for own in examples]).astype(np.float32),
        np.concatenate([own.quoted for own in examples]),
        weight=np.concatenate(weights),
    )
    return _flattened(lightgbm.train(BOOSTING, data, ROUNDS).dump_model()["tree_info"])


def _flattened(trees: list[dict[str, Any]]) -> Trees:
    nodes = [tree["tree_structure"] for tree in trees]
    left = []
    for place, node in enumerate(nodes):  # which grows, as children join its end
        left.append(place if "leaf_value" in node else len(nodes))
        nodes += [node[side] for side in ("left_child", "right_child") if side in node]
    return Trees(
        np.arange(len(trees), dtype=np.int32),
        np.array([node.get("split_feature", 0) for node in nodes], np.uint8),
        np.array([node.get("threshold", node.get("leaf_value")) for node in nodes], np.float32),
        np.array(left, np.int32),
    )


def _first_value(document: Document, trees: Trees) -> float:
    """The figure that the document's first insight is about; NaN if it has none."""
    if document.records:
        document, insights, _ = search(document, 1)
        focus = insights["focus"].to_pylist()
    else:
        cells = Cells(document)
        items = summary_items(cells, scored_insights(cells), BriefSettings(1), trees=trees)
        focus = [item.insight.focus for item in items]
    return document.cells["value"][focus[0]].as_py() if focus else np.nan


def cell_order(corpora: Path, save: bool = False) -> None:
    """With --save, also refit the shipped trees on everything."""
    reports, summaries = report_examples(corpora), statista_examples(corpora)

    def fold(name: str) -> int:
        return crc32(name.encode()) % FOLDS

    models = [fit(reports + [own for own in summaries if fold(own.name) != out]) for out in range(FOLDS)]
    hits: dict[str, list[bool]] = defaultdict(list)
    for name, document, summary in statista_tables(corpora):
        cells = with_record_cells(document).cells.to_pandas()
        first = {"insight": _first_value(document, models[fold(name)]), "cell": cells["value"].iloc[0]}
        is_reserved = int(sha256(name.encode()).hexdigest(), 16) % 10 < RESERVED
        for part in ("all", "reserved")[: 1 + is_reserved]:
            for what, value in first.items():
                hits[f"first {what}, {part}"].append(is_quoted([value], summary)[0])
    for name, own in hits.items():
        error = 1.96 * np.std(own) / np.sqrt(len(own))
        print(f"{name:<24} {np.mean(own):.3f} ± {error:.3f} of {len(own)} Statista tables with a quoted cell")
    if save:
        SHIPPED.write_bytes(fit(reports + summaries).to_bytes())


if __name__ == "__main__":
    run(cell_order)
