"""Writes that leave either the whole new file or the old one."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from insightrank.errors import InputError

ANYONE_WRITES = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield an empty, hidden file beside `path`; it becomes `path` only if the block finishes.

    A file that is replaced keeps its mode and owner, and a read-only one is refused before the block runs.
    """
    old = path.stat() if path.exists() else None
    if old and not (old.st_mode & ANYONE_WRITES and os.access(path, os.W_OK)):
        raise InputError(f"{path} is read-only; choose another file, or allow writing to it")
    partial = path.with_name(f".{path.name[:200]}.{os.getpid()}.partial")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        partial.touch(0o600 if old else 0o666)
    except OSError as error:
        raise InputError(f"{path} cannot be written ({error.strerror}); choose another folder") from None
    try:
        yield partial
        if old:
            # Windows has no owners, and only root gives files away.
            with suppress(AttributeError, PermissionError):
                os.chown(partial, -1, old.st_gid)
                os.chown(partial, old.st_uid, -1)
            partial.chmod(stat.S_IMODE(old.st_mode))
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
