"""How well headings name rows, worked out only for the pairs that share a word."""

from collections import defaultdict
from itertools import chain

import numpy as np

from insightrank.parse.words import FILLER, stems

# A stem in more headings than this links a row to only the first of them, which keeps the cost linear.
MAX_HEADINGS_A_STEM = 200


class Overlaps:
    """The arrays `name`, `heading`, `dice` and `contained` have an entry for each pair that shares a stem."""

    def __init__(self, names: list[str], headings: list[str]) -> None:
        name_stems, heading_stems = ([stems(text or "", FILLER) for text in own] for own in (names, headings))
        having: dict[str, list[int]] = defaultdict(list)
        for place, own in enumerate(heading_stems):
            for stem in own:
                if len(having[stem]) < MAX_HEADINGS_A_STEM:
                    having[stem].append(place)
        linked = [[*chain.from_iterable(having.get(stem, ()) for stem in own)] for own in name_stems]
        self._names, self._width = len(names), len(headings) + 1
        keys = np.repeat(np.arange(len(names)) * self._width, [*map(len, linked)])
        self._keys, shared = np.unique(
            keys + np.fromiter(chain.from_iterable(linked), int), return_counts=True
        )
        self.name, self.heading = np.divmod(self._keys, self._width)
        name_sizes, heading_sizes = (np.fromiter(map(len, own), int) for own in (name_stems, heading_stems))
        self.dice = 2 * shared / (name_sizes[self.name] + heading_sizes[self.heading])
        self.contained = shared / heading_sizes[self.heading]  # the share of the heading's stems in the name

    def between(self, names: np.ndarray, headings: np.ndarray) -> np.ndarray:
        """The Dice coefficient of each name with the heading beside it; 0 for heading -1."""
        keys = names.astype(np.int64) * self._width + headings % self._width
        places = self._keys.searchsorted(keys)
        return np.where(np.append(self._keys, -1)[places] == keys, np.append(self.dice, 0)[places], 0)

    def best(self, values: np.ndarray) -> np.ndarray:
        """For each name, the largest of its pairs' `values`."""
        best = np.zeros(self._names)
        np.maximum.at(best, self.name, values)
        return best
