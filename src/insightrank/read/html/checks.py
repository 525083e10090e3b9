"""What is refused before HTML is parsed."""

import re

import numpy as np
from numpy.typing import NDArray

from insightrank.errors import InputError
from insightrank.read.limits import CUT_SHORT

MAX_TAGS = 12_000_000
MAX_DEPTH = 5_000  # of elements of one name, each inside the last
UNFINISHED_TAG = re.compile(rb"</?[A-Za-z][^>]*\Z")


def _key(name: bytes) -> int:
    return (name[0] | 32) << 8 | name[1] | 32


# By their first two characters: elements that have no content, or that the next of their kind closes.
_UNNESTED = [_key(name) for name in b"p>,p ,br,hr,td,tr,th,li,im,in,me,co,dd,dt,op,a ,!-".split(b",")]


def check_markup(data: bytes) -> set[str]:
    """Refuse HTML that is cut short, has too many tags, or nests so deep that parsing takes quadratic time.

    Tags are told apart by their first two characters. A table cell starts a new count, as in a parser.
    Returns the pairs of characters that were seen, in lower case.
    """
    codes = np.frombuffer(data, np.uint8)
    opens = codes[:-3] == ord("<")
    if np.count_nonzero(opens) > MAX_TAGS:
        raise InputError(f"has more than the limit of {MAX_TAGS:,} HTML tags; split it")
    starts = np.flatnonzero(opens) + 1
    closing = codes[starts] == ord("/")
    starts += closing
    keys = (codes[starts] | 32).astype(np.uint16) << 8 | codes[starts + 1] | 32
    if _is_cut_short(data, keys, closing):
        raise InputError(CUT_SHORT)
    cells = np.cumsum(keys == _key(b"td"))
    counts = np.bincount(keys)
    for key in np.flatnonzero(counts > MAX_DEPTH):
        if key not in _UNNESTED:
            own = keys == key
            depth = np.cumsum(1 - 2 * closing[own])
            # Sinking the count at each cell makes the running minimum restart there.
            depth -= 0 if key == _key(b"ta") else cells[own] * len(depth)
            if (depth - np.minimum.accumulate(depth)).max() > MAX_DEPTH:
                raise InputError(f"its HTML is nested deeper than the limit of {MAX_DEPTH:,} elements")
    return {chr(key >> 8) + chr(key & 255) for key in np.flatnonzero(counts).tolist()}


def _is_cut_short(data: bytes, keys: NDArray[np.integer], closing: NDArray[np.bool_]) -> bool:
    """HTML may leave out its last end tags (XHTML may not), but never stops inside a tag or a table."""
    ends = keys[closing]
    if _key(b"ht") in ends or _key(b"bo") in ends:
        return False
    tables = closing[keys == _key(b"ta")]
    inside_tag = UNFINISHED_TAG.match(data, data.rfind(b"<")) is not None
    return inside_tag or (len(tables) > 0 and not tables[-1]) or b"<?xml" in data[:100]
