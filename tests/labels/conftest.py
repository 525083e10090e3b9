from datetime import date

import pyarrow as pa
import pytest

from insightrank.document import CELLS, PARAGRAPHS, TABLES, Document
from insightrank.insights.candidates import find_insights
from insightrank.labels.assign import LabelSettings, label_insights
from insightrank.text.sentences import split_sentences


def _filing(tables, text, scale=1e3, title="", months=12):
    """Each table maps "heading > label" to its figures as printed, from 2017 backwards."""
    cells = []
    for number, rows in enumerate(tables):
        for row, (label, figures) in enumerate(rows.items(), 1):
            path = label.split(" > ")
            unit = "percent" if "rate" in label else "USD/share" if "share" in label else "USD"
            own_scale = scale if unit == "USD" else 1.0
            for column, figure in enumerate(figures, 1):
                year = 2018 - column
                cells.append(
                    {
                        "table": number,
                        "row": row,
                        "column": column,
                        "row_label": path[-1],
                        "row_path": path,
                        "column_label": str(year),
                        "column_path": [str(year)],
                        "series": "",
                        "text": str(figure),
                        "value": figure * (own_scale or 1),
                        "scale": own_scale,
                        "unit": unit,
                        "period_end": date(year, 12, 31),
                        "period_months": months,
                        "period_label": str(year),
                        "derived": False,
                        "total": path[-1].startswith("Total"),
                        "indent": 0,
                        "bold": False,
                    }
                )
    paragraphs = [text] if isinstance(text, str) else text
    return Document(
        "fictional",
        "filing",
        pa.Table.from_pylist(
            [{"table": n, "title": title, "section": "", "paragraph": 0} for n in range(len(tables))], TABLES
        ),
        pa.Table.from_pylist(cells, CELLS),
        pa.Table.from_pylist(
            [{"paragraph": n, "section": "", "text": p} for n, p in enumerate(paragraphs)], PARAGRAPHS
        ),
        period_end=date(2017, 12, 31),
    )


@pytest.fixture
def filing():
    return _filing


@pytest.fixture
def labelled():
    """A document's primary insights, each joined with its label."""

    def run(document, **settings):
        insights = find_insights(document)
        labels = label_insights(document, insights, split_sentences(document)[0], LabelSettings(**settings))
        pairs = zip(insights.to_pylist(), labels.to_pylist(), strict=True)
        return [insight | label for insight, label in pairs if insight["primary"]]

    return run


@pytest.fixture
def figure_1():
    """The paper's Figure 1."""
    rows = {
        "Total Revenue": [2443299, 2529619, 2218032],
        "Cost of Revenue": [861242, 932240, 729256],
        "Gross Profit": [1582057, 1597379, 1488776],
        "Selling General and Administrative": [1001307, 1251105, 1132164],
        "Operating Income or Loss": [38740, -367208, -450036],
        "Interest Expense": [105237, 99968, 98178],
    }
    text = (
        "Total revenue was $2.44 billion, a decrease of 3% compared to 2016. "
        "In 2017, interest expense increased by $5.3 million compared to 2016."
    )
    return _filing([rows], text)
