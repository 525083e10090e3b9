import pytest

import insightrank


@pytest.fixture
def said(annual_report):
    def said(subject, text):
        ranking = insightrank.rank(annual_report(text), top=25)
        return ranking.loc[ranking["subject"] == subject, "state"].iloc[0]

    return said


@pytest.mark.parametrize(
    ("subject", "text", "state"),
    [
        ("Inventories", "Our need for space grew in 2023, mainly due to inventories in transit.", "named"),
        ("Inventories", "Our need for space grew in 2019, mainly due to inventories in transit.", "none"),
        ("Inventories", "Our need for space grew in 2023, mainly due to obsolete inventories.", "none"),
        ("Inventories", "Our plants are built primarily to hold inventories of 40 products.", "none"),
        ("Inventories", "Inventories as a percentage of sales rose in 2023 due to slow trade.", "none"),
        ("Net income (loss)", "The fall in 2023 was due to taxes on income earned abroad.", "none"),
        ("Net income (loss)", "Other income decreased by $9 million in 2023 due to lower rates.", "none"),
        ("Diluted earnings (loss) per share", "We pay a fee of $2 for each share that we list.", "none"),
    ],
)
def test_a_sentence_is_shown_only_if_it_speaks_of_the_rows_change(said, subject, text, state):
    assert said(subject, text) == state
