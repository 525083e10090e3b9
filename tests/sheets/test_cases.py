"""Small fictional tables, each of a kind that is easy to misread, and what must be said of them."""

from functools import cache
from pathlib import Path

import pytest

import insightrank
from insightrank.read.files import read_file

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

CASES = Path(__file__).parent / "cases"


def path(name):
    return next(CASES.glob(f"{name}*"))


@cache
def ranked(name):
    return insightrank.rank(path(name))


def said(name):
    return " ".join([*ranked(name)["description"], *ranked(name).attrs["notes"]])


# What the first ten insights and the notes must say, and what they must not.
SAID = {
    "millions-in-records": ("from $17 million in January 2023", None),
    "accounting-zero": ("$168 of $432", "blank"),
    "header-actual": ("Coffee rose 19.0% to 250 in 2024, from 210 in 2023", "Product"),
    "header-ytd": ("Tea rose 10.0% to 110 in 2023, from 100 in 2022", "in 2024, from"),
    "dirty-first-row": ("Sales for Coal fell in every period, from 840 in 2016", "About 900"),
    "header-one-short": ("For Ads, Visit ranked highest of three, at 900", None),
    "year-in-two-headers": ("The Mill", "days"),
    "footnoted-year": ("Exports rose 7.1% to 210 in 2024", "dipped"),
    "short-years": ("from 9% in 2000 to 4.4% in 2023", None),
    "split-years": ("from 1,000 in 2004-05 to 1,350 in 2011-12", "May"),
    "fiscal-quarters": ("292 in Q4 2023/24, from 260 in Q4 2022/23", None),
    "two-digit-years": ("from 100 in 1965 to 160 in 1971", "206"),
    "october-to-march": ("from 10 in October to 60 in March", None),
    "format-after-row-300": ("to 1,100 in 2023, from 1,000", "000%"),
    "unsaved-formulas": ("columns without values, such as formulas never saved: 2023", None),
    "mixed-suffixes": ("'2 GB' are not in MB", "Alpha fell"),
    "credit-debit-marks": ("'120 DR' are not in CR", "Alpha rose"),
    "per-night": ("at $410, ahead", "per share"),
    "percent-in-name": ("Tax 5% (averaged)", None),
    "percent-rows": ("rows of changes or percentages left out: 14", "Percent change"),
    "measure-named-no": ("For Yes no., Alvia ranked highest of five, at 6,120", "an id"),
    "measure-named-latam": ("LatAm rose 100% to 160 in 2023", None),
    "close-values": ("Members rose 1.0% to 104 in 2023", None),
    "empty-row-as-heading": ("Borland fell 21.1%", ": Borland"),
    "aggregates": ("Alvia made up 50.0% of emissions in 2023, 62.5 of 125", "High income had"),
    "grand-total": ("North made up 61.7% of the total in 2024, 1,500 of 2,430", "Total ranked"),
    "unnamed-subtotals": ("Drills made up 41.0% of the total in 2024, 160 of 390", "Operations ranked"),
    "all-other": ("All other rose 800%", "made up"),
    "running-total": ("to 1,460 on December 31, 2023", "in every period"),
    "scores": ("WorkLifeBalance (averaged), TotalWorkingYears (averaged)", "made up"),
    "rate-with-weights": ("channel A ranked higher, at 9.97, ahead of channel B (2.06)", None),
    "currencies": ("where salary currency is INR averaged 1.97 million over 20 records", "highest"),
    "debits-and-credits": ("72,731 of 145,108", "217,759"),
    "missing-code": ("a range of 8.2 to 21.9", "cycle"),
    "season-peak": ("peaking in December at an average of 171", None),
    "exception-window": ("Price in Fen fell in every period", "while"),
    "weekly-cycle": ("weekly cycle", None),
    "yearly-cycle": ("yearly cycle from January 1990 to December 2019, peaking in March", None),
    "ledger": ("Rent made up 63.9% of amount where type is debit, 3,600 of 5,632", None),
    "sparse-panel": ("rose 0.5% to 66.2 in 2019", "number of records"),
}


@pytest.mark.parametrize(
    ("name", "right", "wrong"), [(name, *texts) for name, texts in SAID.items()], ids=SAID
)
def test_what_is_said(name, right, wrong):
    assert right in said(name)
    assert wrong is None or wrong not in said(name)


def test_a_table_gives_the_same_insights_as_html_and_as_csv():
    assert ranked("months.htm")["description"].tolist() == ranked("months.csv")["description"].tolist()


@pytest.mark.parametrize("name", ["partial-first-day", "unfinished-year", "long-noise"])
def test_coverage_and_noise_are_no_pattern(name):
    assert set(ranked(name)["type"]) == {"overview"}
    assert "in 2024, from" not in said(name)


@pytest.mark.parametrize(("name", "leader"), [("total-leads", "Women"), ("runner-up-leads", "Next day")])
def test_the_leader_opens(name, leader):
    assert (ranked(name)["type"][0], ranked(name)["subject"][0]) == ("overview", leader)


def test_a_line_that_loses_money_is_in_the_top_three():
    assert any(text.startswith("Desks lost money") for text in ranked("loss-maker")["description"][:3])


def test_a_point_that_may_mark_thousands_is_named():
    with pytest.raises(insightrank.InputError, match=r"'1\.200' could have a decimal sign"):
        insightrank.rank(path("point-as-thousands"))
    assert insightrank.tables(path("point-as-thousands"), decimal="comma")["value"][1] == 1200


def test_subtotals_without_the_name_are_marked_by_their_sums():
    cells = next(read_file(path("unnamed-subtotals"))).cells.to_pandas()
    assert cells.query("total")["row_label"].unique().tolist() == ["Tools", "Services", "Operations", "Total"]


def test_no_whole_is_ranked_among_all_the_candidates():
    for name in ("unnamed-subtotals", "grand-total"):
        every = insightrank.rank(path(name), top=None)
        wholes = every[every["subject"].isin(["Tools", "Services", "Operations", "Total"])]
        assert len(wholes) > 1 and not wholes["description"].str.contains("highest|lowest|made up").any()


def test_a_source_is_the_subject_and_neither_a_year_nor_an_amount_is():
    assert insightrank.triples(path("triples-time-first"))[0]["tripleset"][0][0] == "Coal"
    subjects = {
        triple[0] for own in insightrank.triples(path("triples-amount-first")) for triple in own["tripleset"]
    }
    assert subjects <= {"Sun", "Sat", "Fri", "[TABLECONTEXT]"}


def test_old_and_open_workbooks_and_delimited_text_are_tables(tmp_path):
    text = tmp_path / "years.txt"
    text.write_text("year\tsales\n2021\t10\n2022\t12\n2023\t15\n")
    for file in (path("years.xls"), path("years.ods"), text):
        assert insightrank.rank(file)["description"][0] == "Sales rose 25.0% to 15 in 2023, from 12 in 2022."
