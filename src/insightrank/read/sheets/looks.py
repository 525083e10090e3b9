"""How a workbook's cell is shown, in any format: its currency, percent sign, indent and weight."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from insightrank.parse.currencies import format_currency
from insightrank.read.sheets.sheet import Place

LITERALS = re.compile(r'"[^"]*"|\\.|[_*].')  # parts of a number format that are only printed
BOLD_WEIGHT = 600


class Look(NamedTuple):
    currency: str = ""
    is_percent: bool = False  # the figure is shown multiplied by 100
    indent: float = 0.0
    bold: bool = False


PLAIN = Look()


@dataclass(slots=True)
class Shown:
    """What a sheet has beside its values."""

    looks: dict[Place, Look] = field(default_factory=dict)  # of every filled cell that is not plain
    merges: list[tuple[Place, Place]] = field(default_factory=list)  # those that calamine does not give


def format_look(number_format: str, indent: float, bold: bool) -> Look:
    """The look of a cell with one of Excel's number formats."""
    return Look(format_currency(number_format), "%" in LITERALS.sub("", number_format), indent, bold)
