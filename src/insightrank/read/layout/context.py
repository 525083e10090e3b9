"""What stands around a table."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from insightrank.finance.statements import Title
from insightrank.parse.scales import NO_SCALE, Scale


class Context(NamedTuple):
    """What the text around a table says about it."""

    section: str = ""
    paragraph: int = 0  # how many paragraphs come before it
    lead_in: tuple[str, ...] = ()  # the lines just above it, nearest first
    scale: Scale = NO_SCALE  # stated for all the tables of its part of the document
    follows: bool = False  # it comes straight after the table before, under the same introduction
    row_paths: Mapping[int, list[str]] = MappingProxyType({})  # by row, where several columns hold labels
    notes: tuple[str, ...] = ()  # the lines just below it that state a scale


class Table(NamedTuple):
    title: str
    meaning: Title
    context: Context
    scale: Scale = NO_SCALE  # of its plain amounts and shares
