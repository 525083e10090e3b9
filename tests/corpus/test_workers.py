"""One core, several, and a Dask cluster give the same output."""

import os
import signal
import subprocess
import sys
from functools import partial
from pathlib import Path

import pyarrow.parquet as pq
import pytest
from distributed import LocalCluster

from insightrank.corpus import ingest
from insightrank.corpus.parquet import write_batches
from insightrank.workers import map_in_order

ROOT = Path(__file__).parents[2]
RAW = ROOT / "data/raw/sec"


def ingested(folder, workers, scheduler=None, after_each=lambda done: None):
    """The bytes of each file written, with a batch for every two filings."""
    paths = [path for batch in ingest.plan_batches(RAW) for path in batch]
    tasks = (ingest.load_files(paths[start : start + 2], RAW) for start in range(0, len(paths), 2))

    def batches():
        work = partial(ingest.ingest_files, "filing")
        for done, result in enumerate(map_in_order(work, tasks, workers, scheduler)):
            after_each(done)
            yield from result.batches

    write_batches(batches(), folder)
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture(scope="module")
def expected(tmp_path_factory):
    folder = tmp_path_factory.mktemp("serial")
    files = ingested(folder, workers=1)
    assert pq.read_metadata(folder / "cells.parquet").num_row_groups == 15
    return files


@pytest.fixture(scope="module")
def cluster():
    options = {"host": "127.0.0.1", "dashboard_address": None, "worker_dashboard_address": None}
    with LocalCluster(n_workers=2, threads_per_worker=1, **options) as local:
        yield local


def test_processes_give_the_same_files(expected, tmp_path):
    assert ingested(tmp_path, workers=2) == expected


def test_a_cluster_gives_the_same_files_though_a_worker_is_killed(expected, cluster, tmp_path):
    victim = cluster.workers[0].pid

    def kill(done):
        if done == 3:
            os.kill(victim, signal.SIGKILL)

    assert ingested(tmp_path, 1, cluster.scheduler_address, kill) == expected
    assert cluster.workers[0].pid != victim


def test_a_stage_runs_on_the_cluster_that_the_environment_names(expected, cluster, tmp_path):
    for name, content in expected.items():
        (tmp_path / name).write_bytes(content)

    def insights(**environment):
        command = [sys.executable, "-m", "stages.insights", tmp_path, tmp_path]
        subprocess.run(command, cwd=ROOT, env=os.environ | environment, check=True)
        return (tmp_path / "insights.parquet").read_bytes()

    tasks_before = cluster.scheduler.n_tasks
    assert insights(INSIGHTRANK_DASK=cluster.scheduler_address) == insights()
    assert cluster.scheduler.n_tasks - tasks_before == 15
