"""`insightrank rank` cold beside edgartools, on many filings, and on many tables and columns.

    python -m benchmarks.scaling FOLDER [--peers PYTHON]

Memory is the peak of the command and its workers together, with shared pages counted in each.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import numpy as np
import pandas as pd
import psutil
import typer

from benchmarks.answer_key import filings
from benchmarks.reading_speed import commands, cpu_seconds

RANK = [sys.executable, "-m", "insightrank", "rank"]
COVER = "<p>SECURITIES AND EXCHANGE COMMISSION</p><p>FORM 10-K</p>"
ROUNDS = 3
FEW, MANY = 13, 130


def cold(paths: list[Path], peers: Path) -> None:
    """The best of some rounds, which alternate between the tools."""
    print("A cold run on the 10-Ks nearest to 2 MB: CPU seconds of rank, of edgartools, and their ratio")
    for path in sorted(paths, key=lambda path: abs(path.stat().st_size - 2e6))[:10]:
        rounds = [
            [cpu_seconds(own, [path]) for own in (RANK, commands(peers)["edgartools"])] for _ in range(ROUNDS)
        ]
        ours, theirs = np.min(rounds, axis=0)
        print(f"  {path.parent.name:45} {ours:.2f} {theirs:.2f} {ours / theirs:.2f}", flush=True)


def watched(paths: list[Path], workers: int) -> tuple[float, float]:
    """(seconds on the clock, peak megabytes)."""
    environment = os.environ | {"INSIGHTRANK_WORKERS": str(workers)}
    started, peak = time.perf_counter(), 0
    quiet = subprocess.DEVNULL
    with psutil.Popen(
        [*RANK, "--format", "json", *paths], env=environment, stdout=quiet, stderr=quiet
    ) as run:
        while run.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, sum(own.memory_info().rss for own in (run, *run.children())))
            time.sleep(0.05)
    return time.perf_counter() - started, peak / 1e6


def made_up_words(random: np.random.Generator) -> Iterator[str]:
    while True:
        yield "".join(random.choice(list("bdfgklmnprstvz")) + random.choice(list("aeiou")) for _ in range(3))


def many_tables(count: int) -> str:
    """A filing of ten-row tables whose titles and labels all differ."""
    random = np.random.default_rng(0)
    word = made_up_words(random).__next__

    def table() -> str:
        rows = "".join(
            f"<tr><td>{word()} {word()} sales<td>${new:,}<td>${old:,}"
            for new, old in random.integers(100, 99_999, (10, 2))
        )
        return f"<p>{word().title()} Sales</p><table><tr><td><td>2023<td>2022{rows}</table>"

    return f"<html><body>{COVER}{''.join(table() for _ in range(count))}</body></html>"


def many_columns(count: int, rows: int = 2_000) -> str:
    """Records with a date, and as many dimensions as measures."""
    random = np.random.default_rng(0)
    word = made_up_words(random).__next__
    columns: dict[str, np.ndarray] = {
        word(): random.choice([word() for _ in range(5)], rows) for _ in range(count // 2)
    }
    columns |= {f"{word()} sales": random.lognormal(3, 1, rows).round(2) for _ in range(count // 2)}
    return (
        pd.DataFrame(columns)
        .assign(date=np.datetime64("2021-01-01") + random.integers(1000, size=rows))
        .to_csv(index=False)
    )


def main(folder: Path, peers: Path | None = None) -> None:
    annual = [path for path in filings(folder, "held-out") if path.name.startswith("10-K")]
    if peers:
        cold(annual, peers)
    print("Filings, workers: seconds on the clock, and peak MB")
    for count, workers in ((FEW, 1), (MANY, 1), (FEW, 2), (MANY, 2)):
        seconds, megabytes = watched(annual[:count], workers)
        print(f"  {count:4} {workers} {seconds:6.1f} {megabytes:5.0f}", flush=True)
    with tempfile.TemporaryDirectory() as scratch:
        for make, name, counts in (
            (many_tables, "a.htm", (500, 1000, 2000)),
            (many_columns, "a.csv", (50, 200, 500)),
        ):
            for count in counts:
                Path(scratch, name).write_text(make(count))
                print(
                    f"{make.__name__} {count}: {cpu_seconds(RANK, [Path(scratch, name)]):.1f} CPU seconds",
                    flush=True,
                )


if __name__ == "__main__":
    typer.run(main)
