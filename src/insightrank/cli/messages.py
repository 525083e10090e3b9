"""What goes to standard error: notes, errors and progress."""

import re
import signal
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from insightrank.errors import InputError

CONTROL_CHARACTERS = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]+")


def printable(text: str) -> str:
    """`text` on one line, without the characters that a terminal would obey."""
    return CONTROL_CHARACTERS.sub(" ", text)


def say(message: str) -> None:
    print(printable(message), file=sys.stderr)


def explain(error: InputError | OSError) -> str:
    return error.strerror if isinstance(error, OSError) and error.strerror else str(error)


@contextmanager
def one_line_errors() -> Iterator[None]:
    """End the program with one line and status 1 when the user's input is at fault.

    A request to terminate unwinds it too, so that workers are stopped and unfinished files removed.
    """
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        yield
    except (InputError, OSError) as error:
        path = getattr(error, "filename", None)
        say(f"error: {path}: {explain(error)}" if path else f"error: {explain(error)}")
        raise SystemExit(1) from None


def progress[Item](items: Iterable[Item], description: str, total: int) -> Iterable[Item]:
    """`items`, with a progress bar when there are several and a person is watching."""
    if total < 2 or not sys.stderr.isatty():
        return items
    from rich.console import Console
    from rich.progress import track

    return track(items, description, total=total, console=Console(stderr=True), transient=True)
