"""Time every command, format, Python function and stage, on small, usual and ten times larger input."""

import json
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pypdfium2
import typer

import insightrank
from benchmarks.answer_key import filings
from benchmarks.pdf_speed import repeated
from benchmarks.reading_speed import commands, cpu_seconds, lengthened
from benchmarks.sales import sales
from benchmarks.stage_costs import stage_costs

Sizes = tuple[Path, Path, Path]

FORMATS = {
    "filing": {"rank": "text json csv html dart", "tables": "text json csv xlsx"},
    "pdf": {"rank": "text html", "tables": "json"},
    "markdown": {"rank": "text"},
    "games": {"rank": "text html"},
    "records": {"rank": "text html"},
    "table": {"tables": "csv", "triples": "json xml ttl", "sheet": ""},
}

OF_FILINGS = ("--all", "--unmentioned", "--about cash", "--history {corpora}/sec")


def inputs(corpora: Path, scratch: Path) -> dict[str, Sizes]:
    """Filings of 0.3 to 20 MB or 10 to 1,000 pages, 1 to 100 games, up to a million records, and tables."""

    def written(name: str, content: str | bytes) -> Path:
        (scratch / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return scratch / name

    def records(rows: int) -> Path:
        return written(f"{rows}.csv", sales(7, "trend", rows)[0].to_csv(index=False))

    def markdown(tables: int) -> Path:
        frames = (sales(seed, None, 12)[0] for seed in range(tables))
        return written(f"{tables}.md", "\n\n".join(frame.to_markdown(index=False) for frame in frames))

    pdf = min(
        map(pypdfium2.PdfDocument, sorted(corpora.glob("pdf/*10k.pdf"))), key=lambda own: abs(len(own) - 100)
    )
    short, whole, long = (repeated(pdf, pages, scratch / f"{pages}.pdf") for pages in (10, 100, 1000))
    annual = [path for path in filings(corpora / "sec", "held-out") if path.name.startswith("10-K")]
    small, usual = (min(annual, key=lambda path: abs(path.stat().st_size - size)) for size in (3e5, 2e6))
    games = json.loads((corpora / "games/rebuilt/test.json").read_text())
    one, ten, hundred = (written(f"{count}.json", json.dumps(games[:count])) for count in (1, 10, 100))
    return {
        "filing": (small, usual, written("long.htm", lengthened(usual, 20))),
        "pdf": (short, whole, long),
        "markdown": (markdown(1), markdown(10), markdown(100)),
        "games": (one, ten, hundred),
        "records": (records(10_000), records(100_000), records(1_000_000)),
        "table": (records(20), records(200), records(2000)),
    }


def warm_seconds(function: Callable[[Path], object], path: Path) -> float:
    started = time.process_time()
    function(path)
    return time.process_time() - started


def show(name: str, measure: Callable[[Path], float], paths: tuple[Path, ...]) -> None:
    print(f"  {name:32}", *(f"{measure(path):7.2f}" for path in paths), flush=True)


def main(corpora: Path, peers: Path | None = None, stages: bool = True) -> None:
    """`--peers` is a Python with edgartools, whose import and parse of the same filings is shown too."""
    program = [sys.executable, "-m", "insightrank"]
    cpu_seconds([*program, "--help"], [])  # compiles the bytecode
    print(f"--help: {cpu_seconds([*program, '--help'], []):.2f} CPU seconds")

    def cold(command: list[str], path: Path) -> float:
        return cpu_seconds(command, [path])

    with tempfile.TemporaryDirectory() as scratch:
        for kind, sizes in inputs(corpora, Path(scratch)).items():
            print(f"{kind}: CPU seconds on small, usual and ten times the usual input")
            for command, formats in FORMATS[kind].items():
                cold([*program, command, "-o", f"{scratch}/{command}"], sizes[0])
                for options in [["--format", name] for name in formats.split()] or [[]]:
                    arguments = [*program, command, *options, "-o", f"{scratch}/{command}"]
                    show(" ".join([command, *options]), partial(cold, arguments), sizes)
                if function := getattr(insightrank, command, None):
                    function(sizes[0])
                    show(f"insightrank.{command}(), warm", partial(warm_seconds, function), sizes)
            for option in OF_FILINGS if kind == "filing" else ():
                arguments = [*program, "rank", *option.format(corpora=corpora).split(" ", 1)]
                show(f"rank {option.split()[0]}", partial(cold, arguments), sizes)
            if kind == "filing" and peers:
                show("edgartools, import and parse", partial(cold, commands(peers)["edgartools"]), sizes[:2])
    if stages:
        stage_costs(corpora / "sec", [567])


if __name__ == "__main__":
    typer.run(main)
