"""Mutate real filings and reports, and show each kind of failure other than a clear refusal.

python -m benchmarks.fuzz_reading FOLDER [--rounds 2000] [--seed 0]
"""

import io
import random
import re
import time
import traceback
from pathlib import Path
from zipfile import ZipFile

import typer

from insightrank.errors import InputError
from insightrank.output import export, printed_tables
from insightrank.read.cell_records import cell_records
from insightrank.read.files import bytes_grids, read_bytes

PIECES = [
    b"<table>", b"</table>", b"<tr>", b"<td>", b"<td colspan=7>", b"<td rowspan=9>", b"<td colspan=999>",
    b"<pre>", b"<sup>", b"<p>", b"<br>", b"<!--", b"<caption>", b"<div style='display:none'>", b"<PAGE>",
    b"$", b"(", b")", b"%", b"-", b":", b"*", b".....", b"\n", b"\t", b"      ", b"\0", b"\xff", b"&nbsp;",
    b"&#xfdd0;", b"&#x200b;", b"2023", b"1900", b"2099", b"0/0/00", b"1/1/0000", b"February 30, ", b"May 0 ",
    b"99 months ended ", b"Q4 ", b"9" * 30, b"(in millions)", b"Total", b"Balance at ", b"Item 7.",
    b"Note 1 ",
]  # fmt: skip
TEXT = re.compile(rb">[^<]|\S  ")
EXCERPT = 60_000
CUT, WHOLE = (".htm", ".html", ".txt"), (".pdf", ".docx", ".md", ".mhtml")


def mutate(data: bytes, chance: random.Random) -> bytes:
    for _ in range(chance.choice([1, 3, 10, 30])):
        start = chance.randrange(len(data) + 1)
        if chance.random() < 0.7 and (text := TEXT.search(data, start)):  # most of a filing is markup
            start = text.start() + 1
        end = start + chance.choice([0, 0, 1, 4, 40])
        copied = chance.randrange(len(data) + 1)
        piece = chance.choice(
            [chance.choice(PIECES)] * 4 + [b"", chance.randbytes(2), data[copied : copied + 90]]
        )
        data = data[:start] + piece + data[end:]
    return data


def mutant(path: Path, chance: random.Random) -> bytes:
    """Markup and plain text are cut to an excerpt first. Word's XML is changed inside its archive."""
    whole = path.read_bytes()
    if path.suffix in CUT:
        start = chance.randrange(max(len(whole) - EXCERPT, 1))
        return mutate(whole[start : start + EXCERPT], chance) + b"</html>"
    if path.suffix != ".docx" or chance.random() < 0.3:
        return mutate(whole, chance)
    with ZipFile(path) as source, ZipFile(data := io.BytesIO(), "w") as archive:
        for name in source.namelist():
            part = source.read(name)
            archive.writestr(name, mutate(part, chance) if name.endswith("/document.xml") else part)
    return data.getvalue()


def exercise(data: bytes, name: str = "mutant.htm") -> bool:
    """Read `data` and write it in every format. False if it is refused."""
    try:
        documents = list(read_bytes(data, name))
        for grid in bytes_grids(data, name):
            grid.text()
        records = cell_records(documents)
        records.validate(full=True)
        export.json_lines(records), export.to_csv(records), list(printed_tables.text_lines(documents))
        printed_tables.to_workbook(documents)
    except InputError:
        return False
    return True


def main(folder: Path, rounds: int = 2000, seed: int = 0) -> None:
    chance = random.Random(seed)
    paths = sorted(path for path in folder.rglob("*") if path.suffix in CUT + WHOLE)
    failures: set[tuple[str, int | None]] = set()
    refused, slowest = 0, 0.0
    for number in range(rounds):
        path = chance.choice(paths)
        data = mutant(path, chance)
        began = time.process_time()
        try:
            refused += not exercise(data, path.name)
        except Exception as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            if (frame.filename, frame.lineno) not in failures:
                failures.add((frame.filename, frame.lineno))
                print(f"round {number}:", *traceback.format_exception(error, limit=-2))
        slowest = max(slowest, time.process_time() - began)
    print(f"{rounds} mutants: {refused} refused, {len(failures)} kinds of failure, slowest {slowest:.2f} s")
    raise typer.Exit(bool(failures))


if __name__ == "__main__":
    typer.run(main)
