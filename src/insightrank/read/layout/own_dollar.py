"""Whose dollar a document's bare `$` is."""

from collections import Counter
from collections.abc import Sequence

from insightrank.parse.currencies import DOLLAR, is_written_with
from insightrank.read.layout.context import Table
from insightrank.read.layout.figures import Figures


def name_the_dollar(figures: Figures, tables: Sequence[Table], stated: str | None) -> None:
    """The one that the tags name, else the statements' captions, else the text (`stated`), else the US's.

    A price per share with no sign at all is in the document's currency, whatever its sign.
    """
    tagged = Counter(figures.unit[figures.is_tagged & figures.has_sign].tolist())
    captions = Counter(table.scale.currency for table in tables if table.meaning.is_primary)
    named = [code for counts in (tagged, captions) for code, _ in counts.most_common()] + [stated]
    codes = [code for code in named if code and code != DOLLAR and "/" not in code]
    dollar = codes[0] if codes and is_written_with(codes[0], DOLLAR) else "USD"
    figures.unit[figures.unit == DOLLAR] = dollar
    prices = figures.unit == f"{DOLLAR}/share"
    figures.unit[prices] = f"{dollar}/share"
    if codes and not figures.has_sign[prices].any():
        figures.unit[prices] = f"{codes[0]}/share"
