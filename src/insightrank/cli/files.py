"""How every command treats its input files and its output."""

import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Annotated, TypeVar

import typer

from insightrank.atomic import replacing
from insightrank.cli.messages import explain, progress, say
from insightrank.errors import InputError

Result = TypeVar("Result")

Output = Annotated[Path | None, typer.Option("--output", "-o", help="Write here instead of standard output.")]


def convert_files(
    files: Sequence[str],
    read: Callable[[str], Iterable[Result]],
    render: Callable[[list[Result]], str | bytes],
    output: Path | None,
) -> None:
    """Read each file, then write `render` of all the results.

    A bad file is named, the others are still done, and the exit status is 1. When every file is bad,
    nothing is written, so an earlier output survives.
    """
    if output and output.exists() and any(Path(file).exists() and output.samefile(file) for file in files):
        raise InputError(f"{output} is also an input; choose another file for --output")
    results: list[Result] = []
    failures = 0
    for file in progress(files, "Reading", len(files)):
        try:
            results += list(read(file))
        except (InputError, OSError) as error:
            say(f"error: {file}: {explain(error)}")
            failures += 1
    if failures < len(files):
        write(render(results), output)
    if failures:
        raise typer.Exit(1)


def write(content: str | bytes, output: Path | None) -> None:
    data = content.encode() if isinstance(content, str) else content
    if output is None:
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()
    elif output.exists() and not output.is_file():  # a device or a pipe cannot be replaced
        output.write_bytes(data)
    else:
        with replacing(output.resolve()) as partial:
            partial.write_bytes(data)
