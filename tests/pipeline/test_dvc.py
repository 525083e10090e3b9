"""The real DVC on the filings, driven as a researcher drives it."""

import json
import re
import shlex
import signal
import subprocess
import time

import pandas as pd
import pytest
from safetensors.numpy import load_file

SEC = "evaluate@sec"
TARGETS = (SEC, "link", "brief")


@pytest.fixture(scope="module")
def reproduced(project):
    return project.reproduce(*TARGETS)


@pytest.fixture
def clone(reproduced):
    """For a test that changes it."""
    yield reproduced
    reproduced.run("git", "reset", "--hard", "--quiet")
    reproduced.run("dvc", "checkout", "--force", "--allow-missing")  # the other corpora have not run


def test_a_second_repro_runs_nothing(reproduced):
    assert reproduced.stages_run_by("dvc", "repro", *TARGETS) == set()
    assert reproduced.beats_chance("sec")


def test_the_metrics_are_the_quality_of_the_rankers_the_linker_and_the_brief(reproduced):
    (shown,) = json.loads(reproduced.run("dvc", "metrics", "show", "--json").stdout).values()
    assert {path.rpartition("/")[2] for path in shown["data"]} == {"quality.json", "link.json", "brief.json"}


def test_switching_the_memory_off_reruns_only_training_and_evaluation(clone):
    before = pd.read_parquet(clone / "data/processed/sec/predictions.parquet")
    ran = clone.stages_run_by("dvc", "exp", "run", SEC, "-S", "model.memory=false")
    assert {name.split("@")[0] for name in ran} == {"train", "evaluate"}
    after = pd.read_parquet(clone / "data/processed/sec/predictions.parquet")
    assert before["id"].equals(after["id"])
    assert (before["score"] != after["score"]).all()
    difference = json.loads(clone.run("dvc", "metrics", "diff", "--json").stdout)
    assert difference["metrics/sec/quality.json"]["NDCG@5"]["diff"] != 0


def test_a_queued_sweep_over_clusters_uses_its_own_settings(clone, tmp_path):
    queued = clone.run("dvc", "exp", "run", "significance@sec", "--queue", "-S", "significance.clusters=2,3")
    clone.run("dvc", "exp", "run", "--run-all")
    (narrow,) = re.findall(r"^dvc exp show .*", (clone / "docs/pipeline.md").read_text(), re.MULTILINE)
    table = clone.run(*shlex.split(narrow)).stdout
    assert "significance.clusters" in table
    assert "P@1" in table
    assert max(map(len, table.splitlines())) <= 100
    clusters, reference = [], "data/processed/sec/reference.safetensors"
    for name in re.findall(r"Queued experiment '(.+?)'", queued.stdout):
        clone.run("dvc", "get", ".", reference, "--rev", name, "-o", tmp_path / name)
        clusters.append(len(load_file(tmp_path / name)["centres"]))
    assert clusters == [2, 3]


@pytest.mark.parametrize(
    ("module", "stage"),
    [("stages/label.py", "label"), ("labels/grounded.py", "label"), ("evaluation/report.py", "evaluate")],
)
def test_editing_a_module_reruns_nothing_upstream(clone, module, stage):
    path = clone / (module if module.startswith("stages") else f"src/insightrank/{module}")
    path.write_text(f"{path.read_text()}# {module}\n")
    assert clone.stages_run_by("dvc", "repro", SEC) == {f"{stage}@sec"}


def test_the_papers_settings_run(clone):
    clone.run("dvc", "exp", "run", SEC, "-S", "model.name=tar", "-S", "label.method=similarity")
    labels = pd.read_parquet(clone / "data/processed/sec/labels.parquet")["label"]
    assert labels.nunique() > 50
    details = json.loads((clone / "metrics/sec/details.json").read_text())["primary"]
    assert details["model"]["NDCG@5"]["mean"] > details["random"]["NDCG@5"]["mean"]


def test_a_killed_stage_leaves_no_output_and_the_next_repro_gives_the_same_result(clone):
    outputs = [clone / f"data/processed/sec/{name}" for name in ("model.safetensors", "predictions.parquet")]
    before = [path.read_bytes() for path in outputs]
    command = ["dvc", "repro", "--force", "--single-item", "train@sec"]
    with subprocess.Popen(
        command, cwd=clone.folder, env=clone.environment, stderr=subprocess.PIPE, start_new_session=True
    ) as process:
        next(line for line in process.stderr if line.startswith(b"epoch 1/"))
        subprocess.run(["kill", f"-{signal.SIGKILL.value}", "--", f"-{process.pid}"], check=True)
    time.sleep(0.2)
    assert not any(path.exists() for path in outputs)
    assert "train@sec" in clone.stages_run_by("dvc", "repro", SEC, "--no-run-cache")
    assert [path.read_bytes() for path in outputs] == before


def test_plots_show_the_training_curve(clone):
    plots = json.loads(clone.run("dvc", "plots", "show", "--json").stdout)["data"]
    assert {"Training loss", "Validation quality"} <= plots.keys()


def test_a_researchers_own_predictions_are_scored(reproduced, tmp_path):
    labels = pd.read_parquet(reproduced / "data/processed/sec/labels.parquet")
    labels[["document", "id"]].assign(score=labels["label"]).to_parquet(tmp_path / "oracle.parquet")
    reproduced.stage("evaluate", "data/processed/sec", tmp_path, "--predictions", tmp_path / "oracle.parquet")
    quality = json.loads((tmp_path / "quality.json").read_text())
    assert quality["P@1"] == quality["NDCG@5"] == quality["mAP@3"] == 1


@pytest.mark.parametrize("column", ["probability", "probability_alone"])
def test_rank_gives_the_probabilities_that_the_pipeline_predicts(reproduced, column):
    ranked, predicted = reproduced.ranked_and_predicted("sec", column)
    assert len(ranked) > 10
    assert ranked == pytest.approx(predicted, abs=1e-5)
