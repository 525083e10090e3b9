"""CPU time and peak memory of ranking tables of records, beside MetaInsight and AVA.

    python -m benchmarks.records_speed --metainsight VENV/bin/python --ava FOLDER/node_modules

The peers are `pip install external-explainers==1.0.1` and `npm install @antv/ava@3.4.1`; either may be left
out. They are told the dimensions and measures, and given months, all of which insightrank has to infer.
"""

import os
import sys
import tempfile
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv
import typer

from benchmarks.sales import sales

PEERS = Path(__file__).parent / "peers"
CHUNK_ROWS = 250_000
FUNCTION = """
import sys, time, pandas
from insightrank import rank
frame = pandas.read_csv(sys.argv[1])
rank(frame[:1000])
start = time.process_time()
rank(frame)
print(time.process_time() - start)
"""


class Run(NamedTuple):
    seconds: float  # of CPU, for the whole process
    gigabytes: float
    output: str | None  # None if it failed


def run(command: list[str], timeout: int, node_path: Path | None = None) -> Run:
    environment = {
        **os.environ,
        "OMP_NUM_THREADS": "1",
        "OPENBLAS_NUM_THREADS": "1",
        "NODE_PATH": str(node_path),
    }
    with Popen(
        ["timeout", str(timeout), *command], stdout=PIPE, stderr=DEVNULL, env=environment, text=True
    ) as child:
        assert child.stdout
        output = child.stdout.read()
        _, status, usage = os.wait4(child.pid, 0)
    return Run(usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e9, None if status else output)


def write_sales(path: Path, rows: int, shape: str = "plain") -> str:
    """A table with a planted trend; "many labels" adds 100,000 customers, and "wide" 44 more columns."""
    random = np.random.default_rng(0)
    with path.open("wb") as file:
        for start in range(0, rows, CHUNK_ROWS):
            size = min(CHUNK_ROWS, rows - start)
            frame = sales(5_000, "trend", size, draw=start)[0]
            extra: dict[str, Any] = {}
            if shape == "many labels":
                extra["customer"] = "C" + pd.Series(random.integers(100_000, size=size)).astype(str)
            for n in range(22 if shape == "wide" else 0):
                extra[f"group {n}"] = "g" + pd.Series(random.integers(2 + n, size=size)).astype(str)
                extra[f"amount {n}"] = random.lognormal(3, 1, size).round(2)
            table = pa.table(frame.assign(**extra))
            table = table.set_column(0, "date", table["date"].cast(pa.date32()))
            pyarrow.csv.write_csv(
                table, file, pyarrow.csv.WriteOptions(include_header=not start, quoting_style="none")
            )
    return str(path)


def main(
    metainsight: Path | None = None,
    ava: Path | None = None,
    rows: int = 1_000_000,
    timeout: int = 600,
    large: bool = typer.Option(True, help="Also run ten times the rows, many labels and many columns."),
) -> None:
    command = [sys.executable, "-m", "insightrank", "rank"]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "sales.csv"
        csv = write_sales(path, rows)
        whole = sorted((run([*command, csv], timeout) for _ in range(3)), key=lambda one: one.seconds)
        ours = whole[1], run([sys.executable, "-c", FUNCTION, csv], timeout)
        if not (ours[0].output and ours[1].output):
            raise SystemExit("insightrank failed")
        call = float(ours[1].output)
        print(f"{rows:,} records: CPU seconds for the whole process, and for the search of a loaded table")
        print(f"  insightrank  {ours[0].seconds:7.2f} {call:7.2f}  {ours[0].gigabytes:.2f} GB")
        peers = {
            "MetaInsight": metainsight and [str(metainsight), str(PEERS / "metainsight.py"), csv],
            "AVA": ava and ["node", str(PEERS / "ava.cjs"), csv],
        }
        for name, peer in peers.items():
            if not peer:
                continue
            result = run(peer, timeout, ava)
            if result.output is None:
                print(f"  {name:<12} crashed or timed out after {result.seconds:.1f}")
                continue
            search = float(result.output.split()[-1])
            ratios = f"{result.seconds / ours[0].seconds:.0f} and {search / call:.0f} times as long"
            print(f"  {name:<12} {result.seconds:7.2f} {search:7.2f}  {result.gigabytes:.2f} GB  {ratios}")
        for count, shape in [(10 * rows, "plain"), (rows, "many labels"), (rows // 4, "wide")] * large:
            result = run([*command, write_sales(path, count, shape)], timeout)
            outcome = "" if result.output else "  FAILED"
            print(f"{count:,} records, {shape}: {result.seconds:.2f} s, {result.gigabytes:.2f} GB{outcome}")


if __name__ == "__main__":
    typer.run(main)
