import re
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from insightrank.insights.candidates import find_insights
from insightrank.labels.assign import find_mentions
from insightrank.ranking.features.extract import extract_features
from insightrank.ranking.features.repeats import DISCUSSION
from insightrank.ranking.predict import ranker_for, score_insights
from insightrank.read.files import read_bytes
from insightrank.stats.groups import Groups

FILING = Path(__file__).parents[2] / "data/raw/sec/alderquist-instruments/10-K_2023-12-31.htm"


def table(*rows):
    body = "".join(f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>" for row in rows)
    return f"<table><tr><td></td><td>2023</td><td>2022</td></tr>{body}</table>"


PAGE = f"""<html><body><p>FORM 10-K</p><p>For the fiscal year ended December 31, 2023</p>
<p><b>Item 7. Management's Discussion and Analysis</b></p><p><b>Sales by product in 2023</b></p>
{table(("Pumps", "1,300", "1,000"), ("Valves", "900", "1,000"), ("Total sales", "2,200", "2,000"))}
<p><b>Valves</b></p><p>Valves fell by 10%.</p>
<p><b>Item 8. Financial Statements</b></p><p><b>Statements of Income</b></p>
{table(("Revenue", "2,200", "2,000"), ("Costs", "1,551", "1,500"))}</body></html>"""


def read(page):
    (document,) = read_bytes(page.encode(), "page.htm")
    return document, find_insights(document)


def changes(page):
    return extract_features(*read(page)).to_pandas().query("type == 'change'").set_index("row_label")


def test_a_worked_filing():
    features = changes(PAGE)
    assert features["ratio"].tolist() == pytest.approx([0.3, -0.1, 0.1, 0.1, 0.034])
    assert features["move_share_of_parts"][:2].tolist() == [0.75, 0.25]
    assert features["rows_below"].tolist() == [2, 1, 0, 1, 0]
    assert features["digits"].tolist() == [2, 1, 2, 2, 4]
    assert features["copies"].tolist() == [0, 0, 1, 1, 0]
    assert features["copy_in_discussion"].tolist() == [1, 1, 1, 1, 0]
    assert features["discussion_heading_overlap"][:2].tolist() == [0, 1]
    assert features.loc["revenue", "copy_labels"] == "total sales revenue"
    assert features.loc["pumps", "title"] == "sales by product in"
    assert features.loc["pumps", "series"][-3:].tolist() == pytest.approx([0, 1000 / 1300, 1])


def test_a_header_is_counted_in_the_headings_that_use_its_words():
    features = changes(PAGE)
    assert features["header_words"].tolist() == [1, 1, 2, 1, 1]
    assert features["header_words_in_headings"].tolist() == [0, 1, 0.5, 0, 0]


def test_a_figure_in_a_heading_changes_no_feature():
    page = PAGE.replace("Pumps", "Model 300")
    assert changes(page.replace("<b>Valves</b>", "<b>Valves 300</b>")).equals(
        changes(page.replace("<b>Valves</b>", "<b>Valves 411</b>"))
    )


def test_a_figure_is_found_wherever_it_is_printed_again():
    features = changes(
        PAGE.replace("</body>", f"{table(('Rebates', '300', '7'), ('Fees', '8', '9'))}</body>")
    )
    assert features["value_labels"].tolist() == [1, 1, 2, 2, 1, 1, 1]
    assert features["previous_tables"][:5].tolist() == [1, 1, 2, 2, 1]
    assert features["move_tables"][:5].tolist() == [1, 0, 0, 0, 0]


def test_a_document_without_insights_has_the_same_columns():
    empty = extract_features(*read("<html><body><p>FORM 10-K</p><p>Nothing.</p></body></html>"))
    assert len(empty) == 0
    assert empty.schema == extract_features(*read(PAGE)).schema


def test_changing_every_figure_in_the_running_text_changes_no_score():
    figure = re.compile(r"(?<=\$)[\d.,]+|[\d.]+(?=%)")
    shift = str.maketrans("123456789", "456789123")
    parts = re.split(r"(?is)(<table.*?</table>)", FILING.read_text())
    parts[::2] = [figure.sub(lambda match: match[0].translate(shift), text) for text in parts[::2]]
    before, after = read(FILING.read_text()), read("".join(parts))
    quoted = [sum(mention.label for mention in find_mentions(*own)) for own in (before, after)]
    assert quoted[1] < quoted[0] / 4
    scores = score_insights(*before, ranker_for(before[0]))
    assert len(scores["probability"].unique()) > 20
    assert score_insights(*after, ranker_for(after[0])).equals(scores)


@pytest.mark.parametrize(
    ("section", "matches"),
    [("Item 7. Management’s Discussion", True), ("RESULTS OF OPERATIONS", True), ("Note 4. Debt", False)],
)
def test_the_discussion_is_known_by_its_heading(section, matches):
    assert bool(DISCUSSION.search(section)) is matches


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 2), st.integers(0, 4)), min_size=1, max_size=12))
def test_groups_agree_with_plain_python(items):
    keys, values = np.array(items).T
    groups = Groups(keys)
    peers = [values[keys == key].tolist() for key in keys]
    assert groups.sum(values).tolist() == [sum(own) for own in peers]
    assert groups.min(values).tolist() == [min(own) for own in peers]
    assert groups.distinct(values).tolist() == [len(set(own)) for own in peers]
    larger = [sum(other > value for other in own) for own, value in zip(peers, values, strict=True)]
    assert groups.rank(values).tolist() == larger
