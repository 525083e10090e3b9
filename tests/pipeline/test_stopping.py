"""A stage that is stopped, or loses a worker, while it works."""

import os
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

ROOT = Path(__file__).parents[2]
PATIENCE = 60  # seconds
# The real stage, with its files a batch each, and work that lasts until it is stopped.
ENDLESS_INGEST = """
import os, sys, time
from pathlib import Path
from insightrank.corpus import ingest as reading
from stages import ingest

def work(kind, files, real=reading.ingest_files, started=Path(sys.argv[3]).parent):
    if (started / str(os.getpid())).exists():
        time.sleep(600)
    (started / str(os.getpid())).touch()
    return real(kind, files)

reading.BATCH_BYTES, ingest.ingest_files = 1, work
ingest.run(ingest.ingest)
"""


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def is_over(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.fixture
def stage(tmp_path):
    """(the stage, its two workers, its output folder), once it has begun to write."""
    out = tmp_path / "out"
    command = [sys.executable, "-c", ENDLESS_INGEST, "sec", "data/raw/sec", out, out]
    environment = os.environ | {"INSIGHTRANK_WORKERS": "2"}
    with subprocess.Popen(command, cwd=ROOT, env=environment, stderr=subprocess.PIPE, text=True) as process:
        try:
            wait_until(lambda: len([*tmp_path.glob("[0-9]*")]) == 2 and any(out.glob(".*.partial")))
            yield process, [psutil.Process(int(path.name)) for path in tmp_path.glob("[0-9]*")], out
        finally:
            process.kill()


def test_a_terminated_stage_leaves_no_worker_and_no_file(stage):
    process, workers, out = stage
    process.terminate()
    assert process.communicate(timeout=PATIENCE)[1] == ""
    assert process.returncode == 143
    assert all(map(is_over, workers))
    assert [*out.iterdir()] == []


def test_workers_do_not_outlive_a_killed_stage(stage):
    process, workers, _ = stage
    process.kill()
    wait_until(lambda: all(map(is_over, workers)))


def test_a_killed_worker_gets_one_line(stage):
    process, workers, out = stage
    workers[0].kill()
    (line,) = process.communicate(timeout=PATIENCE)[1].splitlines()
    assert "a worker was killed" in line
    assert process.returncode == 1
    assert [*out.iterdir()] == []
