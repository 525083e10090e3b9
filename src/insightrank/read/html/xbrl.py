"""What a filer's inline XBRL tags state of the figures in its tables."""

import re
from datetime import date

from selectolax.lexbor import LexborNode

from insightrank.document import Tag
from insightrank.finance.lines import CAPITAL
from insightrank.read.layout.fiscal import months_between

HEADER_START, HEADER_END = b"<ix:header", b"</ix:header>"
FACT = "ix:nonfraction"

CONTEXT_END = re.compile(rb"</(?:\w+:)?context>")
CONTEXT_ID = re.compile(rb"""context\s[^>]*?\bid=["']([^"']+)""")
DAY = re.compile(rb">\s*(\d{4}-\d\d-\d\d)")
UNIT = re.compile(rb"""unit\s[^>]*?\bid=["']([^"']+)["'](.{0,900}?)</(?:\w+:)?unit>""", re.DOTALL)
MEASURE = re.compile(rb"measure[^>]*>\s*(?:([\w-]+):)?(\w+)")
BEFORE_OTHER = "Reportable Segment Aggregation Before Other Operating Segment"  # the taxonomy's own member
OWNER = re.compile(
    rb"Axis(?:(?<=BusinessSegmentsAxis)|(?<=LegalEntityAxis)|(?<=ConsolidatedEntitiesAxis)|(?<=:SegmentsAxis))"
    rb".>\s*[\w-]+:(\w+?)(?:Member)?\s*<"
)
SCALE = re.compile(r"-?\d\d?")

Context = tuple[date, int | None, bool, str | None]  # the fields of a `Tag` after its concept


class Facts:
    """The contexts and units that a document's header defines, by their names."""

    def __init__(self, header: bytes) -> None:
        self._printed = {
            found[1].decode(errors="replace"): text
            for text in CONTEXT_END.split(header)[:-1]
            if (found := CONTEXT_ID.search(text))
        }
        self._contexts: dict[str | None, Context | None] = {}
        self._units = {name.decode(errors="replace"): _unit(text) for name, text in UNIT.findall(header)}

    def tag(self, node: LexborNode) -> Tag | None:
        """None for a fact with no context or an impossible scale."""
        given = node.attributes
        name, power = given.get("contextref"), given.get("scale") or "0"
        if name not in self._contexts:
            self._contexts[name] = _context(self._printed.get(name or "", b""))
        context = self._contexts[name]
        if context is None or not (power in ("0", "3", "6") or SCALE.fullmatch(power)):
            return None
        unit = self._units.get(given.get("unitref") or "")
        return Tag(given.get("name") or "", *context, unit, 10.0 ** int(power), "sign" in given)


def split_header(data: bytes) -> tuple[bytes, Facts | None]:
    """The page without its XBRL header, which is hidden and can be a fifth of it, and what that defines."""
    start = data.find(HEADER_START)
    end = data.find(HEADER_END, start) if start >= 0 else -1
    if end < 0:
        return data, None
    return data[:start] + data[end + len(HEADER_END) :], Facts(data[start:end])


def _context(text: bytes) -> Context | None:
    period = text[text.find(b"period>") : text.rfind(b"period>")]
    try:
        *start, end = (date.fromisoformat(day.decode()) for day in DAY.findall(period))
    except ValueError:  # no day, or no such day
        return None
    months = months_between(start[0], end) if start else 0
    is_part = b"Member" in text
    owner = OWNER.search(text) if is_part else None
    name = CAPITAL.sub(" ", owner[1].decode()) if owner else None
    name = "Reportable segments" if name == BEFORE_OTHER else name
    return (end, max(months, 0) or None, is_part, name) if 1900 < end.year < 2100 else None


def _unit(text: bytes) -> str | None:
    """ "USD", "USD/share", "shares" or "pure"; None for barrels, stores and the filer's other own units."""
    measures = [(space, name.decode()) for space, name in MEASURE.findall(text)]
    names = [name for _, name in measures]
    if measures and measures[0][0] == b"iso4217":
        return names[0] if len(names) == 1 else f"{names[0]}/share" if names[1:] == ["shares"] else None
    return names[0] if names in (["shares"], ["pure"]) else None
