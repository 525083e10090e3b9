"""A document's history: the earlier ones that it may remember, and what each printed and said of its rows."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from insightrank.brief.items import Insight
from insightrank.brief.past.files import Past, read_earlier
from insightrank.document import Document
from insightrank.history.earlier import Archive
from insightrank.history.features import history_features
from insightrank.history.matching import Matches, shared_periods
from insightrank.history.rows import remember
from insightrank.insights import period_words
from insightrank.insights.candidates import insights_of
from insightrank.insights.cell_columns import Cells

SURE = 5.0  # points of a match on which a sentence may rest
SURE_IF_REVISED = 4.5  # the figures differ, so the name and the table have to decide alone


class Remembered(NamedTuple):
    past: Past
    matches: Matches


class Revision(NamedTuple):
    was: float
    source: Remembered


class History:
    def __init__(self, cells: Cells, files: Sequence[str]) -> None:
        self.now = remember(cells.document, insights_of(cells, described=False))
        found, self.notes = read_earlier(cells.document, self.now, files)
        past_of = {id(own.rows): own for own in found}
        self._earlier = Archive(own.rows for own in found).before(self.now)
        self.documents = [Remembered(past_of[id(own.rows)], own.matches) for own in self._earlier]
        self.names = [describe(own.past.document) for own in self.documents]
        if not self.now.edition.day:
            self.notes.append("no history: it states no period, so no file can be known to be earlier")
        elif not self.documents:
            self.notes.append("no history: none of the files is an earlier one of the same company or series")
        else:
            used = dict.fromkeys(own.past.document.name.partition("#")[0] for own in self.documents)
            self.notes.append(f"history: {', '.join(used)}")

    @property
    def features(self) -> pa.Table:
        return history_features(self.now, self._earlier)

    @cached_property
    def previous(self) -> Remembered | None:
        """The latest of the same form, since a 10-K and a 10-Q tell different things; or else the latest."""
        alike = [own for own in self.documents if own.past.rows.edition.form == self.now.edition.form]
        return next(iter(alike or self.documents), None)

    def entry(self, cell: int) -> int:
        return int(self.now.cell.searchsorted(cell))

    def annotate(self, insight: Insight) -> Insight:
        """`insight` with its `previous_state` and `revised_from`."""
        entry, state = self.entry(insight.focus), None
        for past, matches in self.documents if self.now.edition.is_game else filter(None, [self.previous]):
            if matches.then[entry] >= 0:
                mention = past.mentions[past.rows.insight[matches.then[entry]]]
                state = mention.state if mention else None
                break
        revision = self.revisions.get(entry)
        return insight._replace(previous_state=state, revised_from=revision.was if revision else None)

    @cached_property
    def revisions(self) -> dict[int, Revision]:
        """By entry: what the latest document to print its earlier period gave for that, if it differs."""
        now, found, settled = self.now, {}, np.zeros(len(self.now), bool)
        for source in () if now.edition.is_game else self.documents:
            then, (matched, points) = source.past.rows, source.matches
            new = np.flatnonzero((points >= SURE_IF_REVISED) & ~settled)
            shared, equal = (own[:, 1] for own in shared_periods(now, then, new, matched[new]))
            printed = shared.any(1)
            new, point, is_kept = new[printed], shared[printed].argmax(1), equal[printed].any(1)
            settled[new] = True
            was, figure = then.values[matched[new], point], now.values[new, 1]
            is_rescaled = np.isclose(
                np.abs(figure)[:, None], np.abs(was)[:, None] * [1e3, 1e6, 1e-3, 1e-6], 0.05
            )
            is_rounded = np.abs(np.abs(was) - np.abs(figure)) <= 1.01 * np.maximum(
                now.step[new], then.step[matched[new]]
            )
            is_named_alike = now.label[new] == then.label[matched[new]]
            for place in np.flatnonzero(
                ~is_kept & ~is_rounded & ~is_rescaled.any(1) & is_named_alike
            ).tolist():
                found[int(new[place])] = Revision(float(was[place]), source)
        return found


def describe(document: Document) -> str:
    """ "the 10-K for the period ended December 31, 2022", or else the file's name."""
    if document.form and document.period_end:
        form = "earnings release" if document.form.startswith("EX-99") else document.form
        return f"the {form} for the period ended {period_words.day(document.period_end)}"
    return document.name.replace("\\", "/").rpartition("/")[2]
