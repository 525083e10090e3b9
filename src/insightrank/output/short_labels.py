"""Labels that fit a small space, and can still be told apart."""

import textwrap
from collections.abc import Sequence
from itertools import takewhile

from insightrank.parse.periods import MONTH_NAMES

SHORT_MONTHS = {name: name[:3] for name in MONTH_NAMES}


def split_periods(labels: Sequence[str]) -> tuple[str, list[str]]:
    """The leading words that the periods share, and the rest of each: "the year ended" and "Jul 1, 2023"."""
    words = [label.split() for label in labels]
    heads = [list(takewhile(lambda word: word not in SHORT_MONTHS, each[:-1])) for each in words]
    count = _shared_length(heads)
    ends = [" ".join(SHORT_MONTHS.get(word, word) for word in each[count:]) for each in words]
    return " ".join(words[0][:count] if words else ()), ends


def short_periods(labels: Sequence[str], room: int) -> list[str]:
    """Periods in `room` characters each. They lose their shared words, then their days, then their months."""
    ends = split_periods(labels)[1]
    words = [end.split() for end in ends]
    months = [
        " ".join([*(word for word in each if word in SHORT_MONTHS.values()), *each[-1:]]) for each in words
    ]
    years = ["".join(each[-1:]) for each in words]
    for forms in (list(labels), ends, months, years):
        if all(len(form) <= room for form in forms) and len(set(forms)) == len(set(labels)):
            return forms
    return ["".join(lines) for lines in fitted(ends, room, 1)]


def fitted(labels: Sequence[str], room: int, lines: int) -> list[list[str]]:
    """Each label as `lines` lines of `room` characters. Two that differ are never cut to the same."""

    def wrapped(text: str) -> list[str]:
        parts = textwrap.wrap(text, room)
        if len(parts) <= lines:
            return parts
        return [*parts[: lines - 1], f"{' '.join(parts[lines - 1 :])[: room - 1].rstrip()}…"]

    texts = list(labels)
    for _ in labels:
        cut = [*map(wrapped, texts)]
        groups = ([place for place, other in enumerate(cut) if other == own] for own in cut)
        alike = next((group for group in groups if len({texts[place] for place in group}) > 1), None)
        if alike is None:
            break
        shared = texts[alike[0]][: _shared_length([texts[place] for place in alike])]
        start = shared.rfind(" ") + 1  # of the word in which they part, unless that is itself too long
        start = start if len(shared) - start < room - 3 else len(shared)
        for place in alike:
            texts[place] = f"…{texts[place][start:]}"
    return [*map(wrapped, texts)]


def _shared_length(sequences: Sequence[Sequence[str]]) -> int:
    return sum(1 for _ in takewhile(lambda own: len(set(own)) == 1, zip(*sequences, strict=False)))
