"""A brief as the page lays it out: a table of headlines, and a card for each item under its heading."""

from pathlib import PurePath
from typing import NamedTuple

from insightrank.brief.items import SINCE, UNMENTIONED, Brief, Difference, Item
from insightrank.output.charts import Chart, chart
from insightrank.output.headline_table import Group, headline_groups
from insightrank.output.plots import Plots
from insightrank.output.quotes import Passage, Passages, Pieces, quotes
from insightrank.output.source_rows import Source, Sources

SOURCE_ROWS = 4000  # for the whole page, shared among its items so that `--all` still opens quickly
MAX_ROWS_AROUND = 30
UNKNOWN = "unknown"  # the state of a card of which there is no telling what the text says


class Entry(NamedTuple):
    """What a card is about."""

    description: str
    section: str
    item: Item | None
    difference: Difference | None = None

    @property
    def state(self) -> str:
        return (self.item and self.item.state) or UNKNOWN


class Evidence(NamedTuple):
    chart: Chart
    quotes: list[Pieces]
    passages: list[Passage]
    sources: list[Source]
    pages: list[int | None]  # of each quotation, in a PDF


class Cards:
    """`files` is how many share the page."""

    def __init__(self, brief: Brief, files: int) -> None:
        self.brief = brief
        count = len(brief.items) + len(brief.unmentioned) + len(brief.since)
        around = SOURCE_ROWS // (2 * count * files * brief.documents_in_file or 1)
        self._sources = Sources(brief, max(1, min(MAX_ROWS_AROUND, around)))
        self._plots, self._passages = Plots(brief), Passages(brief.document)

    @property
    def details(self) -> list[str]:
        details = map(self._without_folders, self.brief.details)
        return [own for own in details if own != self.brief.heading]

    @property
    def notes(self) -> list[str]:
        return [*map(self._without_folders, self.brief.notes)]

    def _without_folders(self, text: str) -> str:
        """A page is sent to others, so it names files and not where they lie."""
        paths = (self.brief.document.name, *self.brief.settings.history)
        for path in sorted((own for own in paths if own in text), key=len, reverse=True):
            text = text.replace(path, PurePath(path).name)
        return text

    def headlines(self) -> list[Group]:
        return headline_groups([item for item in self.brief.items if item.headline], self._plots)

    def parts(self) -> list[tuple[str, list[Entry]]]:
        """All but the headlines, under their headings."""
        parts = [
            (heading, [self.entry(item) for item in items if not (item.headline and item.rank)])
            for heading, items in self.brief.parts()
        ]
        since = [Entry(own.description, SINCE, own.item, own) for own in self.brief.since]
        parts.insert(sum(heading != UNMENTIONED for heading, _ in parts), (SINCE, since))
        return [part for part in parts if part[1]]

    def entry(self, item: Item) -> Entry:
        brief, number = self.brief, item.insight.table
        fallback = "Other" if brief.document.kind == "filing" else brief.table_name(number)
        return Entry(item.description, brief.table(number).section or fallback, item)

    def evidence(self, item: Item) -> Evidence:
        plot, insight, quoted = self._plots.of(item), item.insight, quotes(item)
        if item.worked_out or plot.form == "waterfall" or (item.figures and plot.form == "bars"):
            compared = item.cells
        elif insight.type == "change" or item.figures:
            compared = insight.members[-2:]
        else:
            stated = {plot.labels[level.places[0]] for level in plot.levels if len(level.places) == 1}
            labelled = zip(insight.members, insight.value_labels, strict=True)
            compared = [cell for cell, label in labelled if label in stated]
        texts = ["".join(text for text, _ in quote) for quote in quoted]
        passages = self._passages.around(texts) if quoted else []
        sources = self._sources.of(item, compared)
        return Evidence(chart(plot), quoted, passages, sources, [*map(self.brief.page_of, texts)])
