"""Pieces of output, each made from one file, written as one whole while they arrive."""

from collections.abc import Iterable
from typing import BinaryIO


def write_text(pieces: Iterable[bytes], out: BinaryIO) -> None:
    """With a blank line between them."""
    for number, piece in enumerate(pieces):
        out.write(b"\n" + piece if number else piece)
        out.flush()


def write_json(pieces: Iterable[bytes], out: BinaryIO) -> None:
    """One array. A piece is some of its items, without the brackets."""
    before = b"[\n"
    for piece in filter(None, pieces):
        out.writelines((before, piece))
        before = b",\n"
    out.write(b"\n]\n" if before == b",\n" else b"[]\n")


def write_csv(pieces: Iterable[bytes], out: BinaryIO) -> None:
    """One table. Each piece starts with the same header."""
    for number, piece in enumerate(pieces):
        out.write(memoryview(piece)[piece.index(b"\n") + 1 :] if number else piece)
