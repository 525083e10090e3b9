"""Time and peak memory of each stage, on a corpus cut or repeated to a given number of filings."""

import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil
import typer

STAGES = (
    "ingest",
    "sentences",
    "insights",
    "label",
    "features",
    "history",
    "split",
    "significance",
    "train",
    "evaluate",
)
SAMPLE_SECONDS = 0.25


def linked_corpus(source: Path, filings: int, folder: Path) -> None:
    """`filings` links in `folder`, evenly spaced among those of `source`, which repeat if need be."""
    paths = sorted(source.resolve().glob("*/*"))
    for number in range(filings):
        path = paths[number * len(paths) // filings]
        link = folder / path.parent.name / f"{number}-{path.name}"
        link.parent.mkdir(parents=True, exist_ok=True)
        link.symlink_to(path)


def cost(command: list[str]) -> tuple[float, float, float]:
    """Wall seconds, CPU seconds, and the peak MB of the process and its workers together."""
    own = psutil.Process()
    started, before, peak = time.perf_counter(), own.cpu_times(), 0
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):  # a worker may end between the listing and the reading
                peak = max(peak, sum(child.memory_info().rss for child in own.children(recursive=True)))
            time.sleep(SAMPLE_SECONDS)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    after = own.cpu_times()
    cpu = after.children_user + after.children_system - before.children_user - before.children_system
    return time.perf_counter() - started, cpu, peak / 1e6


def stage_costs(folder: Path, filings: list[int], last: str = STAGES[-1]) -> None:
    """Run the stages up to `--last` on FOLDER's filings, brought to each number in FILINGS."""
    for count in filings:
        print(f"{count} filings: wall s, CPU s, peak MB", flush=True)
        with tempfile.TemporaryDirectory() as scratch:
            raw = Path(scratch) / "raw"
            linked_corpus(folder, count, raw)
            for stage in STAGES[: STAGES.index(last) + 1]:
                folders = {"ingest": ["sec", str(raw), scratch, scratch], "features": [scratch]}
                arguments = folders.get(stage, [scratch, scratch])
                wall, cpu, peak = cost([sys.executable, "-m", f"stages.{stage}", *arguments])
                print(f"  {stage:13} {wall:7.1f} {cpu:7.1f} {peak:7.0f}", flush=True)


if __name__ == "__main__":
    typer.run(stage_costs)
