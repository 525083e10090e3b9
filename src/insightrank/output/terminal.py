"""Briefs as text: a table with sparklines, in colour only on a terminal."""

import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count, groupby
from typing import Any

import typer
from rich.cells import cell_len

from insightrank.brief.items import PASSAGES, SINCE, STATE_NAMES, Brief, Difference, Item
from insightrank.insights.types.registry import type_named

BARS = "▁▂▃▄▅▆▇█"
SPARK_WIDTH = 8
MOST_NAMED = 3
STATE_COLOURS = {"quoted": "green", "named": "cyan", "none": "yellow"}


def sparkline(values: Sequence[float]) -> str:
    """Bars from zero, or from the lowest value if that is negative. A long series is sampled evenly."""
    if len(values) > SPARK_WIDTH:
        values = [values[round(n * (len(values) - 1) / (SPARK_WIDTH - 1))] for n in range(SPARK_WIDTH)]
    low, high = min(0, *values), max(0, *values)
    span = high / 2 - low / 2 or 1  # halved, as the difference of two huge values would overflow
    return "".join(BARS[round((value / 2 - low / 2) / span * (len(BARS) - 1))] for value in values)


def _on(page: int | None) -> str:
    return f" (page {page})" if page else ""


@dataclass(frozen=True, slots=True)
class TextView:
    printable: Callable[[str], str]  # removes what a terminal would obey from the input's text
    width: int = 80
    colour: bool = False

    def render(self, brief: Brief) -> bytes:
        return "".join(f"{line}\n" for line in self._brief(brief)).encode()

    def _brief(self, brief: Brief) -> Iterator[str]:
        yield from (self._styled(line, bold=True) for line in self._wrap(brief.heading, self.width))
        yield from (
            self._styled(line, dim=True) for line in self._wrap(" · ".join(brief.details), self.width)
        )
        if brief.earlier:
            more = len(brief.earlier) - MOST_NAMED
            read = f"Read with {'; '.join(brief.earlier[:MOST_NAMED])}" + f"; and {more} more" * (more > 0)
            yield from (self._styled(line, dim=True) for line in self._wrap(read, self.width))
        if not (brief.items or brief.passages):
            yield "No insights found."
        digits = len(str(max((item.rank for item in brief.items), default=0)))
        for heading, items in brief.parts():
            yield from self._part(heading, (self._item(brief, item, digits) for item in items))
        if brief.since:
            yield from self._part(SINCE, (self._difference(own) for own in brief.since))
        if brief.passages:
            quoted = (f"“{text}” ({section})" if section else f"“{text}”" for section, text in brief.passages)
            yield from self._part(PASSAGES, (self._wrap(text, self.width) for text in quoted))

    def _part(self, heading: str, entries: Iterable[Iterable[str]]) -> Iterator[str]:
        yield ""
        yield from (self._styled(line, bold=True) for line in self._wrap(heading, self.width))
        yield self._styled("─" * self.width, dim=True)
        for number, lines in enumerate(entries):
            yield from [""] * bool(number)
            yield from lines

    def _difference(self, difference: Difference) -> Iterator[str]:
        yield from self._wrap(difference.description, self.width)
        now = (
            difference.item.explanation if difference.item and difference.kind == "newly discussed" else None
        )
        if difference.said_then or now:
            name = "Then" if difference.said_then else "Why"
            lines = self._quote(name, difference.said_then or now, None, "cyan", self.width - 2)
            yield from (f"  {line}" for line in lines)

    def _item(self, brief: Brief, item: Item, digits: int) -> Iterator[str]:
        values = item.figures.values if item.figures else item.insight.values
        if not (item.figures or type_named(item.insight.type).over_time):
            values = sorted(values, reverse=True)
        score = f"{item.score:.2f}" if item.rank and not (item.headline or item.heading) else ""
        lead = f"{item.rank or '':>{digits}}  {score:4}  {sparkline(values):{SPARK_WIDTH}}  "
        margin, room = " " * len(lead), self.width - len(lead)
        for number, line in enumerate(self._wrap(item.description + _on(brief.page(item)), room)):
            yield (margin if number else lead) + line
        if item.state and item.rank:
            is_one = item.sentence and item.explanation and item.explanation.startswith(item.sentence)
            cause = item.mention.cause if item.mention else None
            name, colour = STATE_NAMES[item.state], STATE_COLOURS[item.state]
            quotes = [(name, item.explanation if is_one else item.sentence, cause if is_one else None)]
            quotes += [("Why", item.explanation, cause)] if item.explanation and not is_one else []
            for name, text, cause in quotes:
                lines = self._quote(name + _on(brief.page_of(text)), text, cause, colour, room)
                yield from (margin + line for line in lines)

    def _quote(
        self, name: str, text: str | None, cause: tuple[int, int] | None, colour: str, room: int
    ) -> Iterator[str]:
        """The whole of `text` after its name, with the words of the cause brighter than the rest."""
        named = name.count(" ") + 1
        first, last = (named + text[:end].count(" ") for end in cause) if text and cause else (0, -1)
        places = count()
        for line in self._wrap(f"{name}: “{text}”" if text else f"{name}.", room):
            words = zip(line.split(" "), places, strict=False)
            runs = groupby(words, lambda word: "name" if word[1] < named else first <= word[1] <= last)
            styles: dict[object, dict[str, Any]] = {
                "name": {"fg": colour},
                True: {"italic": True},
                False: {"dim": True},
            }
            yield " ".join(
                self._styled(" ".join(word for word, _ in run), **styles[kind]) for kind, run in runs
            )

    def _styled(self, text: str, **style: Any) -> str:
        return typer.style(text, **style) if self.colour and text else text

    def _wrap(self, text: str, width: int) -> list[str]:
        """Lines of at most `width` terminal cells. East Asian characters take two each."""
        text = self.printable(text)
        lines = textwrap.wrap(text, width, break_on_hyphens=False)
        if any(cell_len(line) > width for line in lines):
            return textwrap.wrap(text, width // 2)
        return lines
