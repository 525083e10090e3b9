"""Is the first insight of a statistical table about a cell that its authors used? Five-fold, by report.

The context ranker learns from grounded labels alone. The brief adds trees that learn from the cells that
HiTab's annotators marked in the other folds, and from Statista's summaries.
"""

import json
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd

from experiments.cell_order import fit, report_examples, statista_examples
from experiments.lab import Lab
from experiments.tables import comparison
from experiments.variants import SEEDS
from insightrank.evaluation.split import FOLDS
from insightrank.insights.candidates import find_insights
from insightrank.read.files import read_file
from insightrank.significance.scopes import table_significance

CELL = ["document", "row", "column"]


def cross_validate(lab: Lab) -> str:
    records = map(json.loads, (lab.corpora / "report-marks.jsonl").read_text().splitlines())
    marked = {
        (record["document"], cell["row"], cell["column"]) for record in records for cell in record["cells"]
    }
    documents = pd.Index(sorted({document for document, _, _ in marked}), name="group")

    def hits(cells: pd.DataFrame) -> pd.DataFrame:
        """Each report's share of marked cells among `cells`; a report with none counts as a miss."""
        used = cells.assign(**{"P@1": [cell in marked for cell in cells[CELL].itertuples(index=False)]})
        return used.groupby("document")[["P@1"]].mean().reindex(documents, fill_value=0)

    scored = pd.concat(_tested(lab, fold, seed) for fold, seed in product(range(FOLDS), SEEDS))
    rankings = {
        "The brief": _with_trees(lab.corpora, scored),
        "Context ranker": scored.sort_values("score", ascending=False).drop_duplicates(["document", "seed"]),
        "Impact × significance": _searched(lab.corpora / "reports", documents),
        "First cell": scored.drop_duplicates("document"),
        "Random": scored,
    }
    table = comparison({name: hits(cells) for name, cells in rankings.items()}, "P@1", [])
    return f"{len(documents)} reports with a marked cell\n\n{table}"


def _tested(lab: Lab, fold: int, seed: int) -> pd.DataFrame:
    """The focus cell and score of each primary insight in the fold's test part, in table order."""
    lab.run(f"reports-fold-{fold}-{seed}", "reports", {"split.fold": fold, "seed": seed}, always=True)
    data = lab.data("reports")
    tested = pd.read_parquet(data / "split.parquet").query("part == 'test'")["document"]
    insights = pd.read_parquet(data / "features.parquet", columns=[*CELL, "id", "primary"])
    insights = insights[(insights["primary"] > 0) & insights["document"].isin(tested)]
    return insights.merge(pd.read_parquet(data / "predictions.parquet"), on=["document", "id"]).assign(
        seed=seed, fold=fold
    )


def _with_trees(corpora: Path, scored: pd.DataFrame) -> pd.DataFrame:
    """The first cell of each report and seed in the order that the brief gives them."""
    examples, firsts = report_examples(corpora) + statista_examples(corpora), []
    for _, part in scored.groupby("fold"):
        tested = set(part["document"])
        trees = fit([own for own in examples if own.name not in tested])
        for name, features, _ in (own for own in examples if own.name in tested):
            cells = next(read_file(corpora / "reports" / name, with_text=False)).cells
            places = cells.select(CELL[1:]).to_pandas().assign(document=name)
            for _, own in part[part["document"] == name].groupby("seed"):
                probability = places.merge(own.drop_duplicates(CELL), "left", CELL)["probability"].fillna(0)
                firsts.append(places.iloc[[trees.cell_scores(features, probability.to_numpy()).argmax()]])
    return pd.concat(firsts)


def _searched(folder: Path, names: pd.Index) -> pd.DataFrame:
    cells = []
    for name in names:
        for document in read_file(folder / name):
            found = find_insights(document)
            cell_scores = found["interest"].to_numpy() * table_significance(found)
            scores = np.where(found["primary"], cell_scores, found["interest"])
            focus = document.cells.take(found["focus"].to_numpy()[np.argsort(-scores)[:1]]).to_pylist()
            cells += [(name, cell["row"], cell["column"]) for cell in focus]
    return pd.DataFrame(cells, columns=CELL)
