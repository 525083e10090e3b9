"""How many filings are read, and how many of those that hold financial statements yield insights.

python -m benchmarks.reading_coverage FOLDER
"""

import re
from collections import Counter
from pathlib import Path

import typer

from insightrank.errors import InputError
from insightrank.insights.candidates import find_insights
from insightrank.read.files import load, read_bytes
from insightrank.read.printed.load import HTML_TAG

_GAP = rb"(?:\s|&nbsp;|&#160;|&#xa0;|<[^>]*>)+"
# Judged from the raw bytes and not by the reader: a balance sheet's total and a cash flow heading.
STATEMENT_LINES = [
    re.compile(_GAP.join(words.split())) for words in (b"total assets", b"(?:financ|operat)ing activities")
]


def holds_statements(data: bytes) -> bool:
    lower = data.lower()
    return all(
        any(b"</td>" in lower[found.end() : found.end() + 120] for found in line.finditer(lower))
        for line in STATEMENT_LINES
    )


def main(folder: Path) -> None:
    counts: Counter[str] = Counter()
    for path in sorted(path for path in folder.glob("*/*") if path.is_file()):
        counts["files"] += 1
        try:
            data = load(path)
            document = next(read_bytes(data, path.name, with_text=False))
        except InputError as error:
            print(f"refused: {path}: {error}")
            continue
        found = find_insights(document).num_rows > 0
        counts.update({"read": 1, "cells": document.cells.num_rows, "with insights": found})
        if path.name.startswith(("10-K", "10-Q")) and HTML_TAG.search(data) and holds_statements(data):
            counts.update({"HTML 10-Ks and 10-Qs with statements": 1, "of those, with insights": found})
            if not found:
                print(f"no insight: {path}")
    for name, count in counts.items():
        print(f"{count:10,} {name}")


if __name__ == "__main__":
    typer.run(main)
