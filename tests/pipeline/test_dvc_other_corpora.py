"""The real DVC on all but the filings. It has a file of its own so that another worker can take it."""

import json

import pytest

TARGETS = ("evaluate@sbnation", "evaluate@reports", "triples")
CORPORA = ("sbnation", "reports")


@pytest.fixture(scope="module")
def reproduced(project):
    return project.reproduce(*TARGETS)


def test_a_second_repro_runs_nothing(reproduced):
    assert reproduced.stages_run_by("dvc", "repro", *TARGETS) == set()
    assert all(map(reproduced.beats_chance, CORPORA))


def test_a_model_trained_on_reports_ranks_a_new_one(reproduced):
    arguments = ["data/raw/reports/report-01.html", "--model", "data/processed/reports/model.safetensors"]
    ranked = reproduced.run(
        "python", "-m", "insightrank", "rank", *arguments, "--format", "json", PYTHONPATH="src"
    )
    assert all(0 < insight["probability"] < 1 for insight in json.loads(ranked.stdout))


@pytest.mark.parametrize("column", ["probability", "probability_alone"])
@pytest.mark.parametrize("corpus", CORPORA)
def test_rank_gives_the_probabilities_that_the_pipeline_predicts(reproduced, corpus, column):
    ranked, predicted = reproduced.ranked_and_predicted(corpus, column)
    assert len(ranked) > 10
    assert ranked == pytest.approx(predicted, abs=1e-5)
