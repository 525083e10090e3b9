"""A brief: one document's insights, chosen and ordered for a reader."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from pathlib import PurePath
from typing import Literal, NamedTuple, Self

import pyarrow as pa
import pyarrow.compute as pc

from insightrank.document import Document
from insightrank.errors import InputError
from insightrank.insights import period_words
from insightrank.insights.sibling_rank import BOX_SCORE
from insightrank.labels.schema import Mention

TOP, FILING_TOP = 10, 25  # by default. Over half of a filing's are its headlines and what drove them.
OPENING = 120  # characters by which a quotation is found again
PASSAGES = "What else the text says"
SINCE = "Since the last filing"
UNMENTIONED = "Large changes with no mention found"
DifferenceKind = Literal["passed over", "newly discussed", "gone", "new", "revised", "split"]
STATE_NAMES = {"quoted": "Figure quoted", "named": "Discussed without the figure", "none": "No mention found"}


@dataclass(frozen=True, slots=True)
class BriefSettings:
    top: int | None = TOP  # None lists every candidate, with no repeats merged
    per_table: bool = False
    about: str | None = None  # a line item, or the column whose outcome is to be explained
    unmentioned: bool = False  # list only the large changes that the text passes over
    history: tuple[str, ...] = ()  # files among which to look for earlier documents
    is_default: bool = False  # the user gave no `top`, so a filing's whole brief has FILING_TOP

    def __post_init__(self) -> None:
        if self.top is not None and self.top < 1:
            raise InputError(f"top must be 1 or more, not {self.top}")

    @property
    def depth(self) -> int | None:
        """How far down a document's ranking to go: to the end, when each table needs a top of its own."""
        return sys.maxsize if self.per_table and self.top else self.top


class Insight(NamedTuple):
    """A row of INSIGHTS, with its scores and what the text says of it."""

    table: int
    id: str
    type: str
    primary: bool
    subject: str
    filters: list[tuple[str, str]]
    period_end: date | None
    period_months: int | None
    values: list[float]
    value_labels: list[str]
    members: list[int]
    focus: int
    point: float
    interest: float | None
    description: str  # "" where the brief words it itself
    probability: float | None  # of being quoted; None without a model
    significance: float
    mention: Mention | None  # None for a document with no text
    previous_state: str | None = None  # what the previous document's text said of the row
    revised_from: float | None = None  # what that document printed for the earlier period, if it differs


def insight_records(
    insights: pa.Table, mentions: Sequence[Mention | None], scores: Sequence[pa.Array] = ()
) -> list[Insight]:
    """A record for each row of INSIGHTS. `scores` are their probabilities and their significance."""
    own = insights.select(Insight._fields[: Insight._fields.index("probability")]).to_pydict().values()
    columns = [score.to_pylist() for score in scores] or [[None] * len(insights), [0.0] * len(insights)]
    return [*map(Insight, *own, *columns, mentions, strict=True)]


class Table(NamedTuple):
    title: str
    section: str


class Figures(NamedTuple):
    """What to draw of an item, where that is more than its cells: earlier years, a ratio, a bridge."""

    # "changes" are bars of rises and falls. A waterfall has the start, each step, and the end.
    form: Literal["columns", "line", "bars", "changes", "waterfall"]
    labels: list[str]
    values: list[float]
    unit: str | None


@dataclass(slots=True)
class Item:
    """An insight as it is told."""

    insight: Insight
    score: float
    description: str
    mention: Mention | None  # of the insight, or of the repeat of it of which the text says most
    rank: int = 0
    headline: str | None = None  # "revenue", "net income" ...
    heading: str | None = None  # of the part that it is told in, between the headlines and the rest
    restated: bool = False
    repeats: list[int] = field(default_factory=list)  # the other tables that print the same figures
    told_with: list[Insight] = field(default_factory=list)  # the year to date or trend in its description
    figures: Figures | None = None
    worked_out: bool = False  # the figure is calculated from its cells, which may be of several tables

    @classmethod
    def of(cls, insight: Insight, score: float) -> Self:
        return cls(insight, score, insight.description, insight.mention)

    @property
    def cells(self) -> list[int]:
        """The cells that the description draws on."""
        cells: list[int] = []
        for insight in (self.insight, *self.told_with):
            members = insight.members
            cells += {"change": members[-2:], "outstanding": [insight.focus]}.get(insight.type, members)
        return list(dict.fromkeys(cells))

    @property
    def state(self) -> str | None:
        """What the text says; None when there is no text, or no telling."""
        return self.mention.state if self.mention else None

    @property
    def explanation(self) -> str | None:
        return self.mention.explanation if self.mention else None

    @property
    def sentence(self) -> str | None:
        return self.mention.sentence if self.mention and self.state in ("quoted", "named") else None


class Difference(NamedTuple):
    """What has changed in the telling since the company's last filing."""

    kind: DifferenceKind
    description: str
    item: Item | None = None  # the row in this filing, if it has one
    said_then: str | None = None  # the earlier filing's own words


class Passage(NamedTuple):
    section: str
    text: str


@dataclass(slots=True)
class Brief:
    document: Document
    items: list[Item]
    unmentioned: list[Item] = field(default_factory=list)  # the largest changes that the text passes over
    notes: list[str] = field(default_factory=list)  # what was inferred or skipped, or why there is nothing
    settings: BriefSettings = field(default_factory=BriefSettings)
    documents_in_file: int = 1  # at least so many; a file of games has thousands
    earlier: list[str] = field(default_factory=list)  # the earlier documents that were read, latest first
    since: list[Difference] = field(default_factory=list)
    passages: list[Passage] = field(default_factory=list)  # what else the text says of `settings.about`

    @property
    def heading(self) -> str:
        return self.document.company or PurePath(self.document.name).name

    @property
    def details(self) -> list[str]:
        """The score or the form, the period and the file, as far as they are known."""
        document, details = self.document, []
        if document.kind == "game":
            cells = document.cells.select(["table", "series", "row_label", "text"]).to_pylist()
            scores = [cell for cell in cells if cell["table"] != BOX_SCORE and cell["series"] == "points"]
            details += [f"{cell['row_label']} {cell['text']}" for cell in scores]
        if document.form:
            details.append(document.form)
        if document.period_end:
            prefix = "period ended " if document.kind == "filing" else ""
            details.append(prefix + period_words.day(document.period_end))
        return details if document.name == self.heading else [*details, document.name]

    def table(self, number: int) -> Table:
        return Table(*(self.document.tables[name][number].as_py() or "" for name in Table._fields))

    def page(self, item: Item) -> int | None:
        """In a PDF, the page of the item's figure."""
        return self.document.cells["page"][item.insight.focus].as_py()

    def page_of(self, quotation: str | None) -> int | None:
        """In a PDF, the page on which the paragraph of `quotation` starts."""
        paragraphs = self.document.paragraphs
        if not quotation or paragraphs["page"].null_count == len(paragraphs):
            return None
        pages = paragraphs["page"].filter(pc.match_substring(paragraphs["text"], quotation[:OPENING]))
        return pages[0].as_py() if len(pages) else None

    def table_name(self, number: int) -> str:
        return self.table(number).title or ("Records" if self.is_records(number) else f"Table {number}")

    def is_records(self, number: int) -> bool:
        return any(records.table == number for records in self.document.records)

    def parts(self) -> list[tuple[str, list[Item]]]:
        """The items under the headings that the views print."""
        if self.settings.unmentioned:
            return [(UNMENTIONED, self.items)] if self.items else []
        parts: dict[object, tuple[str, list[Item]]] = {}
        for item in self.items:
            key = (
                item.insight.table
                if self.settings.per_table
                else "Headlines"
                if item.headline
                else item.heading
            )
            if key not in parts:
                rest = "Also worth knowing" if parts else "Insights"
                parts[key] = (self.table_name(key) if isinstance(key, int) else key or rest, [])
            parts[key][1].append(item)
        silent = [(UNMENTIONED, self.unmentioned)] if self.unmentioned else []
        return [*parts.values(), *silent]
