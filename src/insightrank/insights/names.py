"""Names that stand alone: "Americas" under "Net sales" is "Americas net sales", never just "Americas"."""

import re
from collections.abc import Sequence
from functools import lru_cache

MEASURE = re.compile(
    r"\b(?:revenues?|sales|income|earnings|loss(?:es)?|profits?|margins?|expenses?|costs?|assets|liabilities"
    r"|debt|cash|equity|ebitda?r?|deposits|loans|inventor(?:y|ies)|receivables?|payables?|goodwill|taxes"
    r"|depreciation|amortization|expenditures|backlog|dividends|compensation|provision|borrowings)\b",
    re.IGNORECASE,
)
BARE_TOTAL = re.compile(
    r"(?:(?:sub-?|grand |consolidated )?totals?|net|consolidated|total company)?", re.IGNORECASE
)


def row_name(path: Sequence[str], series: str, title: str) -> str:
    """A name for the cells under the headings `path`, in column `series` of the table called `title`."""
    name = _row_name(tuple(path), title)
    return f"{name} ({series})" if series and not BARE_TOTAL.fullmatch(series) else name


@lru_cache(maxsize=4096)
def _row_name(path: tuple[str, ...], title: str) -> str:
    label = path[-1] if path else ""
    context = next((heading for heading in reversed(path[:-1]) if heading), title).rstrip(": ")
    if BARE_TOTAL.fullmatch(label):
        return f"Total {context}".strip()
    if MEASURE.search(label) or not context:
        return label
    return f"{context}: {label}"
