import re

import pytest

from insightrank.read.files import read_bytes

COVER = """<p>UNITED STATES SECURITIES AND EXCHANGE COMMISSION</p><p>FORM {form}</p>
<p>For the {span} ended {ended}</p><p>Example Widgets, Inc.</p><p>(Exact name of registrant)</p>"""


@pytest.fixture
def table():
    """HTML for rows written as "a | b". `x>2` spans two columns, and leading spaces indent."""

    def cell(text, first):
        words, span = re.fullmatch(r"(.*?)(?:>(\d))?", text.strip()).groups()
        indent = 6 * (len(text) - len(text.lstrip())) if first else 0
        return f'<td colspan="{span or 1}" style="padding-left:{indent}pt">{words}</td>'

    def build(*rows):
        lines = ("".join(cell(text, not n) for n, text in enumerate(row.split("|"))) for row in rows)
        return "<table>" + "".join(f"<tr>{line}</tr>" for line in lines) + "</table>"

    return build


@pytest.fixture
def page():
    def build(*parts, form="10-K", ended="December 31, 2023"):
        span = "quarterly period" if form == "10-Q" else "fiscal year"
        cover = COVER.format(form=form, span=span, ended=ended) if form else ""
        body = "".join(part if part.startswith("<") else f"<p>{part}</p>" for part in parts)
        return f"<html><body>{cover}{body}</body></html>".encode()

    return build


@pytest.fixture
def read(page):
    return lambda *parts, **cover: next(read_bytes(page(*parts, **cover), "filing.htm"))


@pytest.fixture
def cells(read):
    """The named fields of every cell, with dates as text."""

    def fields(names, *parts, **cover):
        rows = read(*parts, **cover).cells.select(names.split()).to_pylist()
        values = [[str(v) if k == "period_end" and v else v for k, v in row.items()] for row in rows]
        return [tuple(row) if len(row) > 1 else row[0] for row in values]

    return fields
