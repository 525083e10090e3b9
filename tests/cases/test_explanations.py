"""One small fictional filing for each kind of wrong evidence."""

from pathlib import Path

import pytest
from typer.testing import CliRunner

import insightrank
from insightrank.cli.app import app

FOLDER = Path(__file__).with_name("explanations")


def said(name, row):
    told = insightrank.rank(FOLDER / f"{name}.htm", top=25)
    told = told.assign(state=told.state.fillna(""), sentence=told.evidence.fillna(told.mention).fillna(""))
    return told[told.description.str.startswith(row)].iloc[0]


@pytest.mark.parametrize(
    ("name", "row", "state", "words"),
    [
        ("coincident-number", "Diluted", "none", ""),
        ("coincident-number", "Capital expenditures", "none", ""),
        ("neighbour-row", "Diluted earnings per share rose", "", ""),
        ("net-or-whole", "Repayments", "named", "a net $412 million of debt"),
        ("net-or-whole", "Proceeds", "named", "a net $412 million of debt"),
        ("no-trigger", "Income tax benefit", "quoted", "$40 million tax benefit"),
        ("no-trigger", "Restricted cash", "named", "Harrowgate Pools"),
        ("off-by-one", "Income from operations", "quoted", "$41,518,000"),
        ("other-words", "Purchase of treasury stock", "quoted", "buying back shares"),
        ("other-words", "Accounts receivable", "named", "collections from customers"),
        ("passing-mention", "Goodwill impairment", "quoted", "Weak orders led us"),
        ("stub-evidence", "Net sales", "named", "Partly offset by a stronger dollar"),
        ("under-heading", "Restructuring", "named", "closed two foundries"),
        ("wrong-scope", "Pumps", "named", "Customers ordered more units"),
        ("wrong-scope", "Valves", "named", "marine gasket line"),
        ("wrong-year", "Segment information: Impairment", "none", ""),
    ],
)
def test_the_evidence_is(name, row, state, words):
    item = said(name, row)
    assert item.state == state
    assert words in item.sentence if words else not item.sentence


def test_silence_is_not_claimed_of_a_discussion_that_is_in_another_document(tmp_path):
    page, heading = (FOLDER / "wrong-year.htm").read_text(), "Results of Operations</b></p>"
    assert "none" in set(insightrank.rank(FOLDER / "wrong-year.htm").state)
    pointer = "<p>This information is incorporated by reference to our annual report to shareholders.</p>"
    (tmp_path / "10-K.htm").write_text(page.replace(heading, heading + pointer))
    assert "none" not in set(insightrank.rank(tmp_path / "10-K.htm").state)


def test_the_company_does_not_cite_a_segments_sentence():
    assert not said("wrong-scope", "Net sales").sentence


def test_the_explanation_is_the_documents_own_words_with_the_cause_marked():
    item = said("passing-mention", "Goodwill impairment")
    assert item.explanation in (FOLDER / "passing-mention.htm").read_text()
    assert item.cause == "Weak orders"


def test_the_unmentioned_list_holds_only_what_the_text_passes_over():
    passed_over = insightrank.rank(FOLDER / "coincident-number.htm", unmentioned=True)
    assert set(passed_over.state) == {"none"}
    assert passed_over.description.str.startswith("Capital expenditures").any()
    discussed = insightrank.rank(FOLDER / "net-or-whole.htm", unmentioned=True)
    assert not discussed.description.str.contains("borrowings").any()


@pytest.mark.parametrize("form", ["text", "json", "csv", "dart", "html"])
def test_the_unmentioned_list_comes_in_every_format(form):
    path = str(FOLDER / "coincident-number.htm")
    result = CliRunner().invoke(app, ["rank", path, "--unmentioned", "--format", form])
    assert result.exit_code == 0
    assert "Capital expenditures" in result.stdout
    assert "Net sales rose" not in result.stdout
