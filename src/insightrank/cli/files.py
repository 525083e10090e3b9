"""How every command treats its input files and its output."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TypeVar

import typer

from insightrank.cli.messages import explain, progress, say
from insightrank.cli.output import keep_apart, opened
from insightrank.errors import InputError

Result = TypeVar("Result")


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
    keep_apart(files, [output])
    results: list[Result] = []
    failures = 0
    with opened(output) as out:
        for file in progress(files, "Reading", len(files)):
            try:
                results += list(read(file))
            except (InputError, OSError) as error:
                say(f"error: {file}: {explain(error)}")
                failures += 1
        if failures == len(files):
            raise typer.Exit(1)
        content = render(results)
        out.write(content.encode() if isinstance(content, str) else content)
    if failures:
        raise typer.Exit(1)
