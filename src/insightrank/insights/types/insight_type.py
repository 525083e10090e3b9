"""What an insight type must say of itself."""

from collections.abc import Callable, Iterable
from typing import Any, Literal, NamedTuple

from insightrank.document import Kind
from insightrank.insights.search.finding import Finding
from insightrank.insights.timelines import Timelines

SUMMARIES: tuple[Kind, ...] = ("report", "spreadsheet")


class Candidate(NamedTuple):
    """An insight about a cell of a printed table."""

    focus: int
    primary: bool
    members: list[int]
    value_labels: list[str]
    point: float
    describe: Callable[[], str]  # most are never shown, so the sentence waits until it is wanted
    test_score: float | None = None
    significance: float = 1.0  # in the search, before its impact counts


class InsightType(NamedTuple):
    """A type reads a printed table's cells itself, or else is given the table as panels, like records."""

    name: str
    kinds: tuple[Kind, ...]  # of the documents whose printed tables it applies to
    over_time: bool  # its values run along periods, and not among siblings
    chart: Literal["columns", "line", "bars"]
    in_cells: Callable[[Timelines], Iterable[Candidate]] | None = None
    in_panel: Callable[[Any], Iterable[Finding]] | None = None  # takes an OverTime, or else Siblings
    in_records: bool = True  # `in_panel` is given the panels of records too
    by_day: bool = False  # and those of single days, since rolling days up would hide it


class Found(NamedTuple):
    """A candidate with its type. A pattern has an id and a subject of its own; others take their cell's."""

    type: InsightType
    candidate: Candidate
    interest: float | None = None
    id: str | None = None
    subject: str | None = None
