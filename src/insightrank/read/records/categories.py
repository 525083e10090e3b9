"""A column of labels as codes, with the spellings of one label brought together."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from insightrank.read.records.figures import as_text
from insightrank.read.records.table import RowCodes

# Arrow's RE2 runs these over a column's distinct labels.
SPACING = r"(?:\x1b\[[0-9;]*m|[\s\pZ\p{Cc}\x{200B}\x{FEFF}])+"
NO_LABEL = r"^(?:|-|n/a|nan|null|#n/a|<na>)$"
SHORT_CODE = r"^[A-Z]{0,5}$"


def encode_labels(column: pa.ChunkedArray) -> tuple[list[str], RowCodes]:
    """(labels in alphabetical order, each row's code). "North", "north " and "NORTH." are one label."""
    encoded = column if pa.types.is_dictionary(column.type) else column.dictionary_encode()
    encoded = encoded.unify_dictionaries().combine_chunks()
    spelt = pc.utf8_normalize(as_text(encoded.dictionary), "NFC")
    spelt = pc.utf8_trim_whitespace(pc.replace_substring_regex(spelt, SPACING, " "))
    raw = encoded.indices.cast(pa.int32()).fill_null(len(spelt)).to_numpy()
    uses = np.bincount(raw, minlength=len(spelt) + 1)[:-1]

    folded = pc.utf8_rtrim(pc.utf8_lower(pc.utf8_normalize(spelt, "NFKC")), ".")
    keys = pc.if_else(pc.greater(pc.utf8_length(spelt), 1), folded, spelt)  # grades "a" and "A" may differ
    blank = pc.match_substring_regex(keys, NO_LABEL)
    if not pc.all(pc.match_substring_regex(spelt, SHORT_CODE)).as_py():  # among codes, NA is a place
        blank = pc.or_(blank, pc.equal(spelt, "NA"))
    kept = np.flatnonzero(~blank.to_numpy(zero_copy_only=False) & (uses > 0))
    ranks = pc.rank(keys.take(kept), tiebreaker="dense").to_numpy().astype(np.int32) - 1

    commonest_first = np.lexsort((-uses[kept], ranks))
    first = commonest_first[np.diff(ranks[commonest_first], prepend=-1) > 0]
    codes = np.full(len(spelt) + 1, -1, np.int32)
    codes[kept] = ranks
    return spelt.take(kept[first]).to_pylist(), codes[raw]


def figure_labels(values: np.ndarray) -> tuple[list[str], RowCodes]:
    """The same for figures that name groups, in numerical order."""
    distinct = np.unique(values[~np.isnan(values)])
    codes = np.where(np.isnan(values), -1, distinct.searchsorted(values)).astype(np.int32)
    return [f"{value:.15g}" for value in distinct], codes
