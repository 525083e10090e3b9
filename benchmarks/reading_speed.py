"""CPU time of `insightrank tables` beside other readers of filings, each in a process of its own.

    python -m benchmarks.reading_speed FOLDER [--files 60] [--peers PYTHON]

`--peers` is an interpreter with edgartools and doc2dict installed. Times include starting up and, for
insightrank's commands, writing every cell out. Each is the best of the rounds, which alternate between the
tools; one that is far slower than pandas is run only once.
"""

import os
import re
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

import typer

from benchmarks.answer_key import filings

_EACH_FILE = "import sys, pathlib; {setup}\nfor name in sys.argv[1:]: path = pathlib.Path(name); {call}"
_OWN = {
    "insightrank.tables()": ("import insightrank", "insightrank.tables(path)"),
    "pandas.read_html": ("import pandas", "pandas.read_html(path, flavor='lxml')"),
}
_PEERS = {
    "doc2dict": ("from doc2dict import html2dict", "html2dict(path.read_bytes())"),
    "edgartools": ("from edgar.documents import parse_html", "parse_html(path.read_text(errors='replace'))"),
}
ONE_CORE = {"OMP_NUM_THREADS": "1", "INSIGHTRANK_WORKERS": "1"}
BODY = re.compile(rb"<body[^>]*>(.*)</body>", re.DOTALL | re.IGNORECASE)


def cpu_seconds(command: list[str], paths: list[Path]) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    # An installed package has its bytecode compiled, so a checkout is allowed to keep its own.
    environment = os.environ | ONE_CORE | {"PYTHONDONTWRITEBYTECODE": ""}
    subprocess.run([*command, *paths], check=True, stdout=subprocess.DEVNULL, env=environment)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def commands(peers: Path | None) -> dict[str, list[str]]:
    tools = {
        f"insightrank tables --format {format}": [
            sys.executable,
            "-m",
            "insightrank",
            "tables",
            "--format",
            format,
        ]
        for format in ("json", "csv", "text")
    }
    for python, scripts in ((sys.executable, _OWN), (peers, _PEERS if peers else {})):
        for name, (setup, call) in scripts.items():
            tools[name] = [str(python), "-c", _EACH_FILE.format(setup=setup, call=call)]
    return tools


def compare(tools: dict[str, list[str]], paths: list[Path], rounds: int) -> None:
    best = {name: cpu_seconds(command, paths) for name, command in tools.items()}
    for _ in range(rounds - 1):
        for name, command in tools.items():
            if best[name] < 1.5 * best["pandas.read_html"]:
                best[name] = min(best[name], cpu_seconds(command, paths))
    megabytes = sum(path.stat().st_size for path in paths) / len(paths) / 1e6
    print(f"{len(paths)} filing(s) of {megabytes:.1f} MB on average: ms a filing, and share of pandas' time")
    for name, seconds in best.items():
        print(f"  {name:34} {1000 * seconds / len(paths):7.0f} {seconds / best['pandas.read_html']:6.2f}")


def lengthened(path: Path, megabytes: float) -> bytes:
    """A filing with its body repeated up to this size."""
    body = BODY.search(path.read_bytes())
    assert body is not None
    return b"<html><body>%b</body></html>" % (body[1] * round(megabytes * 1e6 / len(body[1])))


def growth(command: list[str], path: Path) -> None:
    print("One filing, lengthened: CPU seconds")
    with tempfile.TemporaryDirectory() as folder:
        for megabytes in (12.5, 25, 50):
            long = Path(folder, "long.htm")
            long.write_bytes(lengthened(path, megabytes))
            print(f"  {long.stat().st_size / 1e6:4.0f} MB {cpu_seconds(command, [long]):6.2f}")


def main(folder: Path, files: int = 100, rounds: int = 3, peers: Path | None = None) -> None:
    paths = [path for path in filings(folder, "held-out") if path.name.startswith("10-K")][:files]
    typical = min(paths, key=lambda path: abs(path.stat().st_size - 2e6))
    tools = commands(peers)
    compare(tools, paths, rounds)
    compare(tools, [typical], rounds)
    growth(tools["insightrank tables --format json"], typical)


if __name__ == "__main__":
    typer.run(main)
