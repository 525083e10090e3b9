"""Whether a filing has any trace of another filing's row or table, under any name and in any place."""

from functools import cached_property

import numpy as np
from rapidfuzz import fuzz, process

from insightrank.brief.stories import Story
from insightrank.history.matching import TELLING_STEPS
from insightrank.history.rows import plain_label
from insightrank.insights.cell_columns import Cells
from insightrank.parse.words import FILLER, stems

ALIKE = 80  # of 100: a label that has so much of another may be the same row, reworded
STRAYS = 0.25  # the share of a table's labels that any filing may have elsewhere


class Presence:
    def __init__(self, cells: Cells, unmatched: list[Story]) -> None:
        self.cells, self.unmatched = cells, unmatched

    def lacks_row(self, story: Story) -> bool:
        """A row that was renamed would have its figures, or be left over with one of its words."""
        titles, words = self.cells.titles, stems(story.label, FILLER)
        statement = story.cells.titles[story.table].statement
        tables = [table for table, title in enumerate(titles) if title.statement == statement]
        is_renamed = any(own.table in tables and words & stems(own.label, FILLER) for own in self.unmatched)
        return bool(tables) and not (
            is_renamed or self._has_label(story.label) or self._has_figure(story, tables)
        )

    def lacks_table(self, stories: list[Story]) -> bool:
        labels = {story.label for story in stories if plain_label(story.label) not in ("", "total")}
        is_named = sum(map(self._has_label, labels)) > STRAYS * len(labels)
        return not is_named and not any(self._has_figure(story) for story in stories)

    @cached_property
    def _labels(self) -> list[str]:
        """The first text of each row, also of the tables whose figures were not read."""
        firsts = {row[0].text for grid in self.cells.document.grids for row in grid.rows if row}
        return [own for own in map(plain_label, firsts | set(self.cells.label)) if own]

    def _has_label(self, label: str) -> bool:
        wanted = plain_label(label)
        has_all = set(wanted.split()).issubset
        return any(has_all(own.split()) for own in self._labels) or bool(
            process.extractOne(wanted, self._labels, scorer=fuzz.token_sort_ratio, score_cutoff=ALIKE)
        )

    def _has_figure(self, story: Story, tables: list[int] | None = None) -> bool:
        """In `tables` any figure counts; anywhere else, only one too long to recur by chance."""
        sizes, figures = np.abs(self.cells.array("value")), np.abs(story.lead.insight.values)
        least = story.lead.step * (1 if tables else TELLING_STEPS)
        sizes = sizes[np.isin(self.cells.table, tables)] if tables else sizes
        return bool((np.abs(sizes[:, None] - figures[figures >= least]) < story.lead.step / 2).any())
