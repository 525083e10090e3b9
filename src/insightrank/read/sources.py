"""The files that a user names: paths, folders, pipes, and `-` for standard input."""

import sys
from collections.abc import Iterable, Iterator
from os import PathLike, fspath
from pathlib import Path
from typing import NamedTuple

from insightrank.errors import InputError

STANDARD_INPUT = "-"
NOT_DATA = (".", "~$")  # hidden files, and Excel's locks


class Source(NamedTuple):
    name: str  # the path as given; below a folder, the folder as given and the rest
    held: bytes | Exception | None = None  # a stream's content, which only this process can read


def files_below(folder: Path) -> list[Path]:
    """In a fixed order."""
    found = (path for path in sorted(folder.rglob("*")) if path.is_file())
    return [
        path
        for path in found
        if not any(part.startswith(NOT_DATA) for part in path.relative_to(folder).parts)
    ]


def file_names(given: Iterable[str | PathLike[str]]) -> list[str]:
    """`given`, with each folder replaced by the files below it."""
    names = []
    for name in (fspath(path) for path in given):
        if name == STANDARD_INPUT or not Path(name).is_dir():
            names.append(name)
        elif below := files_below(Path(name)):
            names += map(str, below)
        else:
            raise InputError(f"the folder {name} holds no files")
    if names.count(STANDARD_INPUT) > 1:
        raise InputError("standard input can be read only once; give - once")
    return names


def history_files(given: Iterable[str | PathLike[str]]) -> tuple[str, ...]:
    """The same for `--history`, whose files are read again for each document, so that none may be a pipe."""
    names = file_names(given)
    for name in names:
        if not Path(name).is_file():
            raise InputError(f"the history {name} is not a file or a folder")
    return tuple(dict.fromkeys(names))


def sources(names: Iterable[str]) -> Iterator[Source]:
    """A stream is read when its turn comes. A file is left for the worker that takes it."""
    for name in names:
        is_stream = name == STANDARD_INPUT or (Path(name).exists() and not Path(name).is_file())
        try:
            yield Source(name, content(Source(name)) if is_stream else None)
        except (InputError, OSError) as error:
            yield Source(name, error)


def content(source: Source) -> bytes:
    from insightrank.read.files import load, load_stream

    if isinstance(source.held, Exception):
        raise source.held
    if source.held is not None:
        return source.held
    return load_stream(sys.stdin.buffer, source.name) if source.name == STANDARD_INPUT else load(source.name)
