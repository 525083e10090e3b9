"""Grounded labels on reports, against the cells that HiTab's annotators marked (Cheng et al. 2022)."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmarks.label_audit.corpus import Filing, part_of

NUMBER = re.compile(r"\d[\d,]*(?:\.\d+)?")


def marked_rows(folder: Path, marks: Path, part: str) -> Iterator[dict[str, Any]]:
    """Each cell's label, with `marked` (a sentence uses the cell) and `printed` (and has its very figure)."""
    sentences: dict[str, dict[tuple[int, int], list[str]]] = defaultdict(lambda: defaultdict(list))
    for mark in map(json.loads, marks.read_text(encoding="utf-8").splitlines()):
        for cell in mark["cells"]:
            sentences[mark["document"]][cell["row"], cell["column"]].append(mark["sentence"])
    for name in sorted(sentences):
        if part_of(name) == part:
            report = Filing.read(folder / name)
            cells = report.document.cells.select(["row", "column", "text"]).to_pylist()
            for row in report.rows("grounded"):
                cell = cells[row["focus"]]
                using = sentences[name].get((cell["row"], cell["column"]), [])
                printed = any(_numbers(cell["text"]) & _numbers(sentence) for sentence in using)
                yield row | {"document": name, "using": using, "marked": bool(using), "printed": printed}


def _numbers(text: str) -> set[float]:
    return {float(number.replace(",", "")) for number in NUMBER.findall(text)}
