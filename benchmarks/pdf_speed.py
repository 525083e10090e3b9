"""`insightrank tables` beside pdfplumber's `extract_tables`, and its time and memory on long PDFs.

    python -m benchmarks.pdf_speed compare PDFS FILINGS
    python -m benchmarks.pdf_speed growth PDFS

Each tool reads all the PDFs in one process, and its CPU time includes starting up and writing its cells out.
A tagged figure of a PDF's twin is "in a table" when it can be matched, in order, to a number anywhere in the
text of a cell. That credits pdfplumber with cells that hold a whole row.
"""

import os
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

import orjson
import pypdfium2
import typer

from benchmarks.answer_key import FIGURE, match, tagged_facts
from benchmarks.pdf_key import find_twins, is_tagged
from benchmarks.reading_speed import ONE_CORE

PDFPLUMBER = """
import json, sys, pdfplumber
cells = []
for name in sys.argv[1:]:
    with pdfplumber.open(name) as pdf:
        for page in pdf.pages:
            rows = [row for table in page.extract_tables() for row in table]
            cells += [{"document": name, "text": text} for row in rows for text in row if text]
            page.close()
print(json.dumps(cells))
"""
OWN = [sys.executable, "-m", "insightrank", "tables", "--format", "json"]

app = typer.Typer()


class Run(NamedTuple):
    seconds: float
    megabytes: float
    cells: list[dict[str, str]]


def run(command: list[str], paths: list[Path]) -> Run:
    with tempfile.TemporaryFile() as out:
        child = subprocess.Popen([*command, *paths], stdout=out, env=os.environ | ONE_CORE)
        _, status, usage = os.wait4(child.pid, 0)
        if status:
            raise subprocess.CalledProcessError(status, command)
        out.seek(0)
        return Run(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, orjson.loads(out.read()))


@app.command()
def compare(pdfs: Path, folder: Path) -> None:
    paths = sorted(pdfs.glob("*.pdf"))
    pages = sum(len(pypdfium2.PdfDocument(path)) for path in paths)
    key = {
        str(pdf): [fact for fact in tagged_facts(html.read_bytes()) if fact.alone]
        for pdf, html in find_twins(pdfs, folder)
        if is_tagged(html)
    }
    print(f"{len(paths)} PDFs, {pages:,} pages; {sum(map(len, key.values())):,} tagged figures in {len(key)}")
    for name, command in {"insightrank": OWN, "pdfplumber": [sys.executable, "-c", PDFPLUMBER]}.items():
        seconds, _, cells = run(command, paths)
        figures: dict[str, list[dict[str, str]]] = defaultdict(list)
        for cell in cells:
            figures[cell["document"]] += [{"text": text} for text in FIGURE.findall(cell["text"])]
        found = sum(cell is not None for pdf, facts in key.items() for _, cell in match(facts, figures[pdf]))
        print(
            f"{name:12} {seconds:6.1f} s {1000 * seconds / pages:6.1f} ms a page; {found:,} in a table",
            flush=True,
        )


def repeated(source: pypdfium2.PdfDocument, pages: int, path: Path) -> Path:
    """Write `source` again and again, from its first 250 pages at most, until there are so many `pages`."""
    document = pypdfium2.PdfDocument.new()
    while len(document) < pages:
        document.import_pages(source, list(range(min(250, len(source), pages - len(document)))))
    document.save(path)
    return path


@app.command()
def growth(pdfs: Path) -> None:
    """The longest PDF, cut or repeated."""
    source = max(map(pypdfium2.PdfDocument, sorted(pdfs.glob("*.pdf"))), key=len)
    with tempfile.TemporaryDirectory() as folder:
        for length in (250, 500, 1000):
            path = repeated(source, length, Path(folder, "long.pdf"))
            seconds, megabytes, _ = run(OWN, [path])
            print(f"{length:5,} pages {seconds:6.2f} s {megabytes:5.0f} MB")


if __name__ == "__main__":
    app()
