"""The words in which a sentence gives a cause."""

import re

import pyarrow as pa
import pyarrow.compute as pc

_MOSTLY = r"(?:primarily|mainly|largely|principally|predominantly|mostly|chiefly|partly|in part)"
_MORE = (
    r"(?:higher|lower|increased|decreased|reduced|improved|stronger|weaker|(?:un)?favorable|an? (?:in"
    r"|de)crease)"
)
# Both read lower-case text, in Python and in Arrow. The cause follows the first, and precedes the second.
BECAUSE = (
    rf"\b(?:(?:{_MOSTLY} )?(?:due (?:\w+ly |in (?:\w+ )?part )?to|owing to|because|driven (?:\w+ )?by|led by"
    r"|caused (?:\w+ )?by|(?:as |was |were |is |are )?(?:\w+ly )?(?:a|the) (?:\w+ )?result of"
    r"|result(?:ed|ing|s) (?:\w+ly )?from"
    r"|reflect(?:ing|s|ed \w+ly)|benefit+(?:ed|ing) from|(?:impacted|affected|aided|helped|hurt) by"
    r"|(?:was|were|is|are|be) (?:\w+ly )?attribut\w+ (?:\w+ly )?to|stemm\w+ from|^(?:also )?contributing to)"
    rf"|{_MOSTLY} (?:attribut\w+ to|relat\w+ to|from|by|on|as|associated with|in connection with|reflect\w*)"
    rf"|relate[ds] {_MOSTLY} to|(?:on|as|from|reflected) {_MORE})\b"
)
LED_TO = (
    r"\b(?:led (?:us )?to|drove|contribut(?:ed|ing) to|resulted in|caused (?:an?|the|our)|(?:was"
    r"|were) the (?:\w+ )?(?:reason|cause|driver)s?)\b"
)
_BECAUSE, _LED_TO = re.compile(BECAUSE), re.compile(LED_TO)
OWED = ("amount ", "amounts ", "payable ", "balance ", "in ", "and ")  # before "due to" someone
NO_CAUSE = re.compile(r" (?:related part|affiliat|officer|director|customers|banks|the fact that these)|\W*$")


def find_causes(lower: pa.Array) -> dict[int, tuple[int, int]]:
    """Where the cause starts and ends in each sentence that gives one, by the sentence's position."""
    places = pc.indices_nonzero(pc.match_substring_regex(lower, f"{BECAUSE}|{LED_TO}"))
    spans = map(cause_in, lower.take(places).to_pylist())
    return {place: span for place, span in zip(places.to_pylist(), spans, strict=True) if span}


def cause_in(lower: str, start: int = 0) -> tuple[int, int] | None:
    """The first cause from `start` on. "Due to ..., sales rose" ends at its comma."""
    for found in _BECAUSE.finditer(lower, start):
        is_owed = NO_CAUSE.match(lower, found.end()) or lower.endswith(OWED, 0, found.start())
        if found[0] != "due to" or not is_owed or lower.endswith(":"):
            comma = lower.find(", ", found.end()) if found.start() == 0 and "contrib" not in found[0] else -1
            return found.start(), comma if comma > 0 else len(lower.rstrip(". "))
    found_after = None if start else _LED_TO.search(lower)
    return (0, found_after.start() - 1) if found_after and found_after.start() else None
