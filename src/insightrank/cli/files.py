"""How every command goes through its files: on all cores, in order, and past the bad ones."""

import sys
from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import typer

from insightrank.cli.messages import explain, progress, say
from insightrank.cli.output import keep_apart, opened
from insightrank.cli.process import prepare_process
from insightrank.errors import InputError
from insightrank.read.sources import Source, sources
from insightrank.workers import map_in_order


class Outcome(NamedTuple):
    pieces: list[Any] | None  # None for a bad file
    messages: list[str]


def chosen_format[Format: str](
    given: Format | None, output: Path | None, by_suffix: Mapping[str, Format], default: Format
) -> Format:
    return given or by_suffix.get(output.suffix.lower() if output else "", default)


def convert_files[Piece](
    names: Sequence[str],
    convert: Callable[[Source, Callable[[str], None]], Iterable[Piece]],
    write: Callable[[Iterable[Piece], BinaryIO], None],
    output: Path | None,
    workers: int = 1,
) -> None:
    """`write` the pieces that `convert(source, say)` makes of each file, while the next are being made.

    A bad file is named, the others are still done, and the exit status is 1. When every file is bad,
    nothing is written, so an earlier output survives.
    """
    keep_apart(names, [output])
    failures = 0

    def pieces() -> Generator[Piece]:
        nonlocal failures
        outcomes = map_in_order(partial(_attempt, convert), sources(names), workers, prepare=prepare_process)
        # A bar would be drawn over results that go to the same terminal.
        for outcome in progress(outcomes, "Reading", len(names) if output or not sys.stdout.isatty() else 0):
            for message in outcome.messages:
                say(message)
            failures += outcome.pieces is None
            yield from outcome.pieces or ()
        if failures == len(names):
            raise typer.Exit(1)

    with opened(output) as out, closing(pieces()) as made:
        write(made, out)
    if failures:
        raise typer.Exit(1)


def _attempt(convert: Callable[[Source, Callable[[str], None]], Iterable[Any]], source: Source) -> Outcome:
    messages: list[str] = []
    try:
        return Outcome(list(convert(source, messages.append)), messages)
    except (InputError, OSError) as error:
        return Outcome(None, [*messages, f"error: {source.name}: {explain(error)}"])
