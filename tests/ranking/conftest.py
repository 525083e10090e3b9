from functools import cache
from pathlib import Path

import numpy as np
import pyarrow as pa
import pytest
import torch

from insightrank.insights.candidates import find_insights
from insightrank.labels.assign import find_evidence
from insightrank.ranking.examples import Examples
from insightrank.ranking.features.extract import extract_features
from insightrank.ranking.models.registry import model_for
from insightrank.ranking.settings import ModelSettings, Schedule
from insightrank.ranking.training.trainer import Trainer, train
from insightrank.read.files import read_file
from insightrank.significance.reference import SignificanceSettings, fit_reference
from insightrank.significance.scopes import significance

FILINGS = sorted((Path(__file__).parents[2] / "data/raw/sec").glob("*/*"))[:12]
QUICK = {"context": Schedule(3, 256, 0.004), "tar": Schedule(4, 64, 0.01)}


@pytest.fixture(scope="session")
def corpus():
    """Examples from eight training and four validation filings of the sample, and their reference."""
    documents = [document for path in FILINGS for document in read_file(path)]
    found = [(document, find_insights(document)) for document in documents]
    reference = fit_reference(pa.concat_tables(own for _, own in found), SignificanceSettings(), seed=0)
    features = pa.concat_tables(
        extract_features(document, own).append_column(
            "significance", pa.array(significance(own, reference)["sig_cluster"], pa.float32())
        )
        for document, own in found
    )
    labels = np.concatenate([find_evidence(document, own)["label"].to_numpy() for document, own in found])
    owner = np.repeat(np.arange(len(found)), [len(own) for _, own in found])
    tables = owner * 100 + features["table"].to_numpy()
    primary = features["primary"].to_numpy() > 0
    return Examples(
        features,
        labels,
        owner,
        tables,
        primary,
        np.ones_like(owner),
        owner < 8,
        owner >= 8,
        owner < 0,
        "filing",
    ), reference


@pytest.fixture(scope="session")
def trainer(corpus):
    def build(name, seed=0, device="cpu", schedule=None, **switches):
        model = model_for(ModelSettings(name, dimension=16, members=2, **switches))
        return Trainer(corpus[0], model, schedule or QUICK[name], torch.device(device), seed)

    return build


@pytest.fixture(scope="session")
def trained(corpus, trainer):
    """(ranker, curve) of a miniature model with the given settings."""
    return cache(lambda **settings: train(trainer(**settings), corpus[1], report=lambda line: None))
