"""Turn the public releases of the games and the reports into the folders that the experiments read.

python -m experiments.corpora games rotowire.tar.bz2 GAMES
python -m experiments.corpora reports HiTab/data FOLDER
"""

import json
from collections import defaultdict
from html import escape
from pathlib import Path
from typing import Any

import typer

from insightrank.cli.messages import one_line_errors
from insightrank.errors import require
from insightrank.read.games import archive_members

SOURCES = ("statcan", "nsf")  # HiTab's other tables are Wikipedia's
PARTS = ("dev", "test")

Sample = dict[str, Any]
app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@app.command()
def games(archive: Path, folder: Path) -> None:
    """Unpack boxscore-data's sbnation.tar.bz2 or rotowire.tar.bz2 into train, valid and test.json."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in archive_members(archive.read_bytes()):
        (folder / name).write_bytes(content)


@app.command()
def reports(data: Path, folder: Path) -> None:
    """Write reports/ and report-marks.jsonl from HiTab's `data` folder, with its tables.zip unpacked."""
    tables = data / "tables" / "raw"
    require(tables.is_dir(), f"{data} has no tables/raw; unzip its tables.zip there")
    by_table: dict[tuple[str, str], list[Sample]] = defaultdict(list)
    for part in PARTS:
        for sample in map(json.loads, (data / f"{part}_samples.jsonl").read_text("utf-8").splitlines()):
            if sample["table_source"] in SOURCES:
                by_table[sample["table_source"], sample["table_id"]].append(sample)
    (folder / "reports").mkdir(parents=True, exist_ok=True)
    marks = []
    for (source, number), samples in by_table.items():
        name, cells = f"{source}-{number.replace('_', '-')}.html", _marked_cells(samples)
        table = json.loads((tables / f"{number}.json").read_text("utf-8"))
        (folder / "reports" / name).write_text(_page(table, list(cells)), "utf-8")
        for sentence, own in cells.items():
            places = [{"row": row, "column": column} for row, column in sorted(own)]
            marks.append(json.dumps({"document": name, "sentence": sentence, "cells": places}) + "\n")
    (folder / "report-marks.jsonl").write_text("".join(marks), "utf-8")


def _marked_cells(samples: list[Sample]) -> dict[str, set[tuple[int, int]]]:
    """For each sentence, the cells whose figures HiTab's annotators linked to it."""
    cells: dict[str, set[tuple[int, int]]] = {}
    for sample in samples:
        own = cells.setdefault(sample["sub_sentence"], set())
        for linked in sample["linked_cells"]["quantity_link"].values():
            own.update(
                (row, column) for row, column in (map(int, key.strip("()").split(",")) for key in linked)
            )
    return cells


def _page(table: dict[str, Any], sentences: list[str]) -> str:
    """Merged cells become spans, and a row's depth in the tree of labels its indent."""
    spans, covered = {}, set()
    for region in table["merged_regions"]:
        rows, columns = (
            range(region[f"first_{axis}"], region[f"last_{axis}"] + 1) for axis in ("row", "column")
        )
        spans[rows[0], columns[0]] = f' rowspan="{len(rows)}" colspan="{len(columns)}"'
        covered |= {(row, column) for row in rows for column in columns} - {(rows[0], columns[0])}
    depths = _depths(table["left_root"])

    def cell(place: tuple[int, int], text: Any) -> str:
        indent = f' style="padding-left:{depths[place]}em"' if place in depths else ""
        return "" if place in covered else f"<td{spans.get(place, '')}{indent}>{escape(str(text))}</td>"

    lines = [
        '<!DOCTYPE html><html><head><meta charset="utf-8"></head><body>',
        f"<table><caption>{escape(table.get('title', ''))}</caption>",
        *(
            f"<tr>{''.join(cell((row, column), text) for column, text in enumerate(texts))}</tr>"
            for row, texts in enumerate(table["texts"])
        ),
        "</table>",
        *(f"<p>{escape(sentence)}</p>" for sentence in sentences),
        "</body></html>\n",
    ]
    return "\n".join(lines)


def _depths(node: dict[str, Any], depth: int = 0) -> dict[tuple[int, int], int]:
    depths = {(node["row_index"], node["column_index"]): depth}
    for child in node["children"]:
        depths |= _depths(child, depth + 1)
    return depths


if __name__ == "__main__":
    with one_line_errors():
        app()
