"""Labels that call their row or column a total."""

import re

_TOTAL = r"(?:sub-? ?|grand |consolidated )?totals?"
BARE = re.compile(rf"(?:{_TOTAL}|consolidated|total company|overall|sum|summe|gesamt):?", re.IGNORECASE)
NAMED = re.compile(
    rf"{_TOTAL}\b|all(?: (?!other)|$)|world$|.*[ ,:–—-]{_TOTAL}:?$(?<!of total)(?<!to total)", re.IGNORECASE
)


def is_bare_total(label: str) -> bool:
    """ "Total" and "Consolidated" say that it is a whole, and not of what."""
    return BARE.fullmatch(label) is not None


def is_total(label: str) -> bool:
    """Also "Total revenue", "North total" and "All regions". "All other" is a part."""
    return is_bare_total(label) or NAMED.match(label) is not None
