"""Boosted trees on the context ranker's own features: the learner that it has to beat."""

from pathlib import Path

import lightgbm
import numpy as np
import pandas as pd
from scipy import sparse

from insightrank.corpus.parquet import read_frame
from insightrank.ranking.arrays import NUMPY
from insightrank.ranking.examples import Examples
from insightrank.ranking.models.registry import model_for
from insightrank.ranking.settings import ModelSettings
from insightrank.ranking.training.corpus import load_examples
from insightrank.ranking.training.trainer import fit_encoder

MIN_INSIGHTS_WITH_TOKEN = 100
GRADES = 10  # LambdaMART takes whole grades, so a similarity is rounded to tenths
PARAMETERS = {
    "objective": "lambdarank",
    "label_gain": list(range(GRADES + 1)),
    "metric": "ndcg",
    "eval_at": [10],
    "learning_rate": 0.06,
    "num_leaves": 63,
    "min_data_in_leaf": 50,
    "feature_fraction": 0.4,
    "max_bin": 63,
    "verbose": -1,
}


def lambdamart_predictions(data: Path, seed: int) -> pd.DataFrame:
    """`document`, `id` and `score` of the held-out insights, after training on lists whose labels differ."""
    examples = load_examples(data)
    matrix = _matrix(examples)
    by_table = pd.Series(examples.labels).where(examples.primary).groupby(examples.tables)
    judged = (by_table.transform("max") > by_table.transform("min")).to_numpy() & examples.primary

    def lists(rows: np.ndarray) -> lightgbm.Dataset:
        sizes = np.unique(examples.tables[rows], return_counts=True)[1]
        return lightgbm.Dataset(matrix[rows], np.round(examples.labels[rows] * GRADES), group=sizes)

    model = lightgbm.train(
        PARAMETERS | {"seed": seed},
        lists(examples.train & judged),
        num_boost_round=600,
        valid_sets=[lists(examples.validation & judged)],
        callbacks=[lightgbm.early_stopping(50, verbose=False)],
    )
    held_out = examples.validation | examples.test
    keys = read_frame(data / "features.parquet", ["document", "id"])[held_out].astype(str)
    return keys.assign(score=model.predict(matrix[held_out]))


def _matrix(examples: Examples) -> sparse.csr_matrix:
    """The numbers, the subspace's values, and a bag of tokens for each text."""
    encoder, encoded = fit_encoder(examples, model_for(ModelSettings()), examples.documents, NUMPY)
    blocks = [sparse.csr_matrix(np.hstack([encoded.levels, encoded.series]))]
    for text, tokens in encoded.texts.values():
        rows, places = tokens.nonzero()
        ones, shape = np.ones(len(rows), np.float32), (len(tokens), encoder.tokens)
        bags = sparse.csr_matrix((ones, (rows, tokens[rows, places])), shape)[text]
        enough = min(MIN_INSIGHTS_WITH_TOKEN, examples.train.sum() // 1000)
        blocks.append(bags[:, bags[examples.train].getnnz(0) >= enough])
    return sparse.hstack(blocks, format="csr")
