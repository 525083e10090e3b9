"""`python -m sample`: write the fictional sample to data/raw. The same seed gives the same files."""

from collections.abc import Iterator
from pathlib import Path
from random import Random

import typer

from sample import games, reports, sales, triples
from sample.filings import files as filings

SEED = 7
PARTS = {"sec": filings, "sbnation": games, "reports": reports, "tables": sales, "triples": triples}


def generate(seed: int = SEED) -> Iterator[tuple[str, bytes]]:
    """Each file's path and content. A part has its own random stream, so editing one leaves the others."""
    for folder, part in PARTS.items():
        for name, content in part.files(Random(f"{seed} {folder}")):
            yield f"{folder}/{name}", content


def main(out: Path = Path("data/raw"), seed: int = SEED) -> None:
    for name, content in generate(seed):
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        (out / name).write_bytes(content)


if __name__ == "__main__":
    typer.run(main)
