"""Which documents a document may remember: only those for strictly earlier periods."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

import numpy as np

from insightrank.history.matching import TELLING_STEPS, Matches, match_rows
from insightrank.history.rows import Edition, Rows

MOST_EARLIER = 20  # for each company or player
SAME_PERIOD = 20  # days by which two readings of one period's end may differ
COPIED = 0.5  # of a document's latest figures, which only one for the same period can have


class Earlier(NamedTuple):
    rows: Rows
    matches: Matches


def is_before(edition: Edition, later: Edition) -> bool:
    return edition.day != 0 and later.day - edition.day > (0 if later.is_game else SAME_PERIOD)


class Archive:
    """Documents by subject, latest first."""

    def __init__(self, documents: Iterable[Rows]) -> None:
        self._about: dict[str, list[Rows]] = defaultdict(list)
        for rows in sorted(documents, key=_precedence):
            for subject in rows.edition.subjects:
                own = self._about[subject]
                if len(rows) and not (own and _repeats(rows.edition, own[-1].edition)):
                    own.append(rows)

    def before(self, now: Rows) -> list[Earlier]:
        """The documents that `now` may remember, latest first, with the matches of its rows in each."""
        found: dict[int, Rows] = {}
        for subject in now.edition.subjects if len(now) else ():
            earlier = (own for own in self._about.get(subject, ()) if is_before(own.edition, now.edition))
            found |= {id(own): own for own in islice(earlier, MOST_EARLIER)}
        kept = (own for own in sorted(found.values(), key=_precedence) if not _is_copy(own, now))
        return [Earlier(own, match_rows(now, own)) for own in kept]


def _precedence(rows: Rows) -> tuple[object, ...]:
    """Of several for one period, the original with the most to say comes first."""
    own = rows.edition
    return -own.day, own.form, own.is_amendment, -rows.quoted.sum(), own.name


def _repeats(edition: Edition, other: Edition) -> bool:
    return edition.form == other.form and not is_before(edition, other)


def _is_copy(rows: Rows, now: Rows) -> bool:
    """Whether it already prints the new figures of `now`, whatever date its cover gives."""
    sizes = np.abs(now.values[:, 0])
    is_new = (
        (sizes >= TELLING_STEPS * now.step)
        & (now.move > 0)
        & (now.days[:, 0] >= now.days[:, 0].max() - SAME_PERIOD)
    )
    if now.edition.is_game or not is_new.any():
        return False
    return bool(np.isin(sizes[is_new], rows.printed).mean() > COPIED)
