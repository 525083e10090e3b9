"""DART's record: a set of triples, and the sentences that state it."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

Triple = tuple[str, str, str]  # entity, property, value


class Annotation(NamedTuple):
    text: str
    source: str = "insightrank"


@dataclass(slots=True)
class Entry:
    tripleset: list[Triple]
    annotations: list[Annotation] = field(default_factory=list)
    fields: dict[str, Any] = field(default_factory=dict)  # where it came from: document, table, row ...
    # For each triple, the earlier one whose value is its entity. Equal text alone does not prove that.
    owners: list[int | None] | None = None

    def as_dict(self) -> dict[str, Any]:
        """The entry as DART's JSON has it, followed by `fields`."""
        annotations = [{"source": source, "text": text} for text, source in self.annotations]
        return {"tripleset": self.tripleset, "annotations": annotations, **self.fields}
