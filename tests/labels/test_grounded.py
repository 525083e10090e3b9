import os
import subprocess
import sys

import pyarrow as pa
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from insightrank.insights.candidates import find_insights
from insightrank.labels.assign import find_evidence, label_insights
from insightrank.read.files import read_bytes
from insightrank.text.sentences import split_sentences


def marked(row):
    return [(row["sentence"][span["start"] : span["end"]], span["kind"]) for span in row["spans"]]


def test_figure_1(figure_1, labelled):
    quoted = {row["subject"]: marked(row) for row in labelled(figure_1) if row["label"]}
    assert quoted == {
        "Total Revenue": [("Total revenue", "header"), ("$2.44 billion", "value"), ("3%", "percent")],
        "Interest Expense": [("interest expense", "header"), ("$5.3 million", "change")],
    }


SALES = {"Net sales": [48312, 44120], "Research and development": [7164, 8050], "Rent": [212, 198]}


@pytest.fixture
def states(filing, labelled):
    """The state of each row that is mentioned."""

    def run(text, rows=SALES, **options):
        found = labelled(filing(rows if isinstance(rows, list) else [rows], text, **options))
        return [(row["subject"], row["state"]) for row in found if row["state"] in ("quoted", "named")]

    return run


@pytest.mark.parametrize(
    "text",
    [
        "Net sales were $48.3 million.",
        "Net sales were $48,312,000 in 2017.",
        "Net sales were $48,312.",
        "Revenues came to about $48 million.",
        "Net sales rose $4.2 million.",
        "Sales grew 9.5%.",
        "Net sales increased by 10 percent from 2016.",
        "We saw a $4.2 million increase in net sales.",
        "Net sales were $44.1 million and $48.3 million in 2016 and 2017, respectively.",
        "Net sales were $48.3 million (2016: $44.1 million).",
    ],
)
def test_value_change_or_percentage_at_the_writers_precision(states, text):
    assert states(text) == [("Net sales", "quoted")]


@pytest.mark.parametrize(
    "text",
    [
        "Net sales were $48.5 million.",
        "Net sales were $48.3 billion.",
        "Net sales were $44.1 million.",
        "Our credit line is $48.3 million.",
        "Net sales were $48.3 million in 2014.",
        "Net sales were $48.3 million for the three months ended March 31, 2017.",
        "Net sales decreased 10%.",
        "One customer made up 10% of net sales.",
        "Net sales were $51.0 million and $48.3 million in 2017 and 2016, respectively.",
        "There was a $9.9 million increase in net sales, a $4.2 million increase in travel and other costs.",
        "Net sales are described in Note 10.",
    ],
)
def test_another_figure_item_period_direction_or_role_is_no_quotation(states, text):
    assert ("Net sales", "quoted") not in states(text)


def test_acronyms_and_near_spellings(states):
    assert states("R&D fell to $7.2 million.") == [("Research and development", "quoted")]
    assert states("Health care came to $7.16 million.", {"Healthcare": [7164, 8050]}) == [
        ("Healthcare", "quoted")
    ]


def test_a_total_is_named_by_its_heading_or_title(states):
    text = "Inventories were $9.14 million."
    assert states(text, {"Inventories > Total": [9141, 8000]}) == [("Total", "quoted")]
    assert states(text, {"Total": [9141, 8000]}, title="Note 4. Inventories") == [("Total", "quoted")]
    assert states(text, {"Total": [9141, 8000]}, title="Note 5. Debt") == []


def test_a_balance_is_named_by_the_sentence_that_leads_into_its_table(filing, labelled):
    text = [
        "A reconciliation of unrecognized tax benefits follows:",
        "Unrecognized tax benefits were $9.14 million.",
    ]
    document = filing([{"Ending balance": [9141, 8000]}], text)
    document.tables = document.tables.set_column(3, "paragraph", pa.array([1], pa.int32()))
    assert [row["state"] for row in labelled(document)] == ["quoted"]


def test_an_unknown_scale_is_guessed(states):
    assert states("Net sales were $48.3 million.", scale=None) == [("Net sales", "quoted")]


def test_rates_change_in_points(states):
    rows = {"Tax rate": [23.4, 21.1]}
    for text in (
        "The tax rate was 23.4%.",
        "The tax rate rose 2.3 points.",
        "The tax rate rose 230 basis points.",
    ):
        assert states(text, rows) == [("Tax rate", "quoted")]
    assert states("The tax rate cost $23.4.", rows) == []


def test_diluted_is_not_basic(states):
    rows = {"Basic earnings per share": [2.28, 2.0], "Diluted earnings per share": [2.17, 1.9]}
    assert states("Diluted earnings per share rose 14%.", rows)[0] == ("Diluted earnings per share", "quoted")


def test_a_figure_goes_to_the_row_that_fits_it_best(states):
    rows = {"Interest income": [1210, 900], "Interest expense": [1240, 700]}
    assert states("Interest income was $1.2 million.", rows) == [("Interest income", "quoted")]


def test_copies_of_a_figure_share_its_label(states):
    tables = [{"Net sales": [48312, 44120]}, {"Consolidated": [48312, 44120], "Europe": [48290, 44120]}]
    assert states("Net sales rose 9.5%.", tables) == [("Net sales", "quoted"), ("Consolidated", "quoted")]


def test_a_sentence_that_explains_beats_one_that_recites(filing, labelled):
    explains = "Net sales rose $4.2 million, or 9.5%, due to higher prices."
    text = ["Net sales were $48,312,000, up from $44,120,000.", explains, "Net sales were $48.3 million."]
    assert labelled(filing([SALES], text))[0]["sentence"] == explains


@pytest.mark.parametrize(
    "text",
    [
        "Rent increased because we opened a second office.",
        "Rent for the year ended December 31, 2017 rose sharply.",
        "Costs reflect higher rent.",
        "There were increases in fuel prices, wages and rent.",
        "Margins were hurt by an increase in rent, as leases were renewed.",
    ],
)
def test_an_item_and_its_change_without_the_figure_is_named_and_not_positive(filing, labelled, text):
    rent = labelled(filing([SALES], text))[2]
    assert (rent["state"], rent["label"], marked(rent)[0][0].lower()) == ("named", 0, "rent")


@pytest.mark.parametrize(
    "text",
    [
        "Higher rent could hurt us.",
        "Rent decreased.",
        "Rent rose by $9.9 million.",
        "Rent increased in 2012.",
        "We pay rent on 3 offices.",
    ],
)
def test_risks_and_other_changes_are_not_named(states, text):
    assert states(text) == []


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("Net income (loss) increased as we grew.", True),
        ("Other operating expense (income), net increased as we grew.", False),
        ("Other income increased as we grew.", False),
    ],
)
def test_net_income_is_not_named_by_another_income(states, text, named):
    assert states(text, {"Net income": [7310, 5412]}) == [("Net income", "named")] * named


def test_a_figure_in_words_is_not_passed_over(filing, labelled):
    rows = [{"Treasury stock": [2000, 5412]}]
    assert labelled(filing(rows, "In 2017 the trust took two million."))[0]["state"] is None
    assert labelled(filing(rows, "In 2017 the trust took nine million."))[0]["state"] == "none"


def test_an_item_that_has_gone_is_not_passed_over_when_its_last_amount_is_given(filing, labelled):
    (gone,) = labelled(filing([{"Impairment": [0, 5412]}], "Impairment in 2016 was $5.4 million."))
    assert gone["state"] is None
    assert labelled(filing([SALES], "Net sales in 2016 were $44.1 million."))[0]["state"] == "none"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Net sales were $48.3 million. The increase was due to higher prices.", "due to higher prices"),
        ("Net sales were $48.3 million. This rise in sales was offset by returns due to a flaw.", None),
        ("As a result of the foregoing, net sales were $48.3 million.", None),
        ("Net sales rose to $48.3 million due to the changes noted above.", None),
        ("Net sales were $48.3 million. The increase was partly offset by returns due to a recall.", None),
    ],
)
def test_a_pointer_or_an_offset_is_no_cause(filing, labelled, text, cause):
    assert labelled(filing([SALES], text))[0]["cause"] == cause


def test_a_cross_tables_figure_goes_to_the_cell_whose_row_and_column_are_named(labelled):
    page = b"""<table><caption>Cycling to work, by town</caption>
    <tr><th>Town</th><th>Men (%)</th><th>Women (%)</th></tr>
    <tr><td>Northby</td><td>12</td><td>12</td></tr><tr><td>Southam</td><td>31</td><td>12</td></tr>
    <tr><td>Weston</td><td>8</td><td>11.8</td></tr></table><p>In Northby, 12% of women cycled to work.</p>"""
    [report] = read_bytes(page, "cycling.html")
    assert [row["header"] for row in labelled(report) if row["label"]] == ["Northby Women (%)"]


def test_evidence_is_the_grounded_label(figure_1):
    insights = find_insights(figure_1)
    assert find_evidence(figure_1, insights) == label_insights(
        figure_1, insights, split_sentences(figure_1)[0]
    )


@pytest.mark.parametrize("method", ["grounded", "similarity"])
def test_no_text_or_no_insights(filing, labelled, method):
    assert [row["label"] for row in labelled(filing([SALES], []), method=method)] == [0, 0, 0]
    assert (
        labelled(filing([], "Net sales were $48.3 million in the year, which is a record."), method=method)
        == []
    )


def test_evidence_imports_no_heavy_library():
    script = (
        "import sys; from insightrank.labels.assign import find_evidence;"
        "from insightrank.text.boundaries import split_paragraph;"
        "split_paragraph('See the Plan. Awards vest.', ask_spacy=False);"
        "sys.exit(bool({'spacy', 'torch', 'scipy'} & set(sys.modules)))"
    )
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    assert subprocess.run([sys.executable, "-c", script], env=environment).returncode == 0


WORDS = [
    "net",
    "sales",
    "rose",
    "by",
    "or",
    "and",
    "from",
    "$48.3",
    "million",
    "9.5%",
    "(",
    ")",
    ",",
    ".",
    "2017",
    "İ",
]


@settings(derandomize=True, max_examples=60, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=3), max_size=25).map(" ".join))
def test_spans_lie_inside_their_sentence(filing, labelled, text):
    for row in labelled(filing([SALES], f"Net sales were $48.3 million {text}")):
        assert all(0 <= span["start"] < span["end"] <= len(row["sentence"]) for span in row["spans"])
        assert row["label"] == (row["state"] == "quoted")
