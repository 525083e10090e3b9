"""The paper's normal form of a sentence: plain lower-case words, with years relative and dates gone."""

import re
from collections import Counter

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from insightrank.document import Document
from insightrank.parse.caches import cached_by_word
from insightrank.parse.periods import MONTH, YEAR
from insightrank.parse.words import words

# Runs in Arrow, on lower-case text. A date's year stays, so that it can be made relative.
DATE = rf"\b(?:{MONTH}\.? \d\d?(?:st|nd|rd|th)?\b,?|\d\d? {MONTH}\b|\d\d?/\d\d?/)"
YEAR_TOKEN = re.compile(r"[(\[]?(?:fy)?((?:19|20)\d\d)(?:['’]s)?\W*")
NOISE = re.compile(r"https?://|www\.|\*newparagraph\*|^\(\w\)$")

_RELATIVE_YEARS = {-2: "two years ago", -1: "last year", 0: "this year", 1: "next year"}


def report_year(document: Document) -> int | None:
    """The year that the document calls its own: a retailer's "fiscal 2022" may end in January 2023."""
    ends = document.cells["period_end"]
    end = document.period_end or pc.max(ends).as_py()
    if end is None:
        return None
    labels = document.cells["period_label"].filter(pc.equal(ends, pa.scalar(end, pa.date32())))
    named = Counter(year for label in pc.unique(labels).to_pylist() for year in YEAR.findall(label or ""))
    return end.year - 1 if named[str(end.year - 1)] and end.month <= 3 else end.year


def normalise(texts: pa.Array, year: int | None) -> pa.Array:
    """Each text as words joined by single spaces. Years stay as they are when `year` is None."""
    tokens = pc.utf8_split_whitespace(pc.replace_substring_regex(pc.utf8_lower(texts), DATE, " "))
    # A filing has some twenty tokens for each distinct one, so only the distinct ones pass through Python.
    distinct = tokens.flatten().dictionary_encode()
    forms = pa.array([_normal_form(token, year) for token in distinct.dictionary.to_pylist()], pa.string())
    normal = forms.take(distinct.indices)
    kept_before = np.append(0, np.cumsum(normal.is_valid().to_numpy(zero_copy_only=False)))
    offsets = pa.array(kept_before[tokens.offsets.to_numpy()], pa.int32())
    return pc.binary_join(pa.ListArray.from_arrays(offsets, normal.drop_null()), " ")


@cached_by_word
def _normal_form(token: str, year: int | None) -> str | None:
    if year is not None and len(token) > 3 and token[2].isdigit() and (found := YEAR_TOKEN.fullmatch(token)):
        offset = int(found[1]) - year
        return _RELATIVE_YEARS.get(offset, "earlier year" if offset < 0 else "later year")
    return None if NOISE.search(token) else " ".join(words(token.replace("%", " percent "))) or None
