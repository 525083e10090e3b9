"""Where a command writes: standard output, or a file that is replaced whole.

An input is never written over, and nor is a workbook that people have annotated.
"""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, BinaryIO

import typer

from insightrank.atomic import replacing
from insightrank.errors import InputError

Output = Annotated[Path | None, typer.Option("--output", "-o", help="Write here instead of standard output.")]
ANOTHER = "choose another file, or delete that one first"


@contextmanager
def opened(output: Path | None) -> Iterator[BinaryIO]:
    """Open it before the work, so that an unwritable output fails at once. An error leaves the old file."""
    if output is None:
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
    elif output.exists() and not output.is_file():  # a device or a pipe cannot be replaced
        with output.open("wb") as file:
            yield file
    else:
        _keep_annotations(output)
        with replacing(output.resolve()) as partial, partial.open("wb") as file:
            yield file


def keep_apart(inputs: Iterable[str | Path | None], outputs: Iterable[Path | None]) -> None:
    """Refuse an output that is also an input, or another output."""
    taken = [Path(path) for path in inputs if path]
    for path in filter(None, outputs):
        if path.is_file():
            clashes = any(other.exists() and path.samefile(other) for other in taken)
        else:
            clashes = not path.exists() and any(path.resolve() == other.resolve() for other in taken)
        if clashes:
            raise InputError(f"{path} is also an input or another output; choose another file")
        taken.append(path)


def keep_foreign_file(output: Path) -> None:
    """Refuse any file but a workbook that is still as insightrank wrote it."""
    from insightrank.xlsx import is_sealed

    if output.is_file() and output.stat().st_size and not is_sealed(output):
        raise InputError(f"{output} may hold annotations or other work, which would be lost; {ANOTHER}")


def _keep_annotations(output: Path) -> None:
    """Refuse a workbook that may have been annotated. Every workbook starts as a ZIP file does."""
    if not output.is_file():
        return
    with output.open("rb") as file:
        if file.read(4) != b"PK\x03\x04":
            return
    from insightrank.rdf.workbook.read import may_be_annotated
    from insightrank.xlsx import is_sealed

    if not is_sealed(output) and may_be_annotated(output.read_bytes()):
        raise InputError(f"{output} may hold annotations, which would be lost; {ANOTHER}")
