import pytest

from insightrank.brief.compose import compose
from insightrank.brief.items import BriefSettings
from insightrank.read.sheets.load import read_sheets

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

MONTHS = "item,Jan,Feb,Mar,Apr,May,Jun,Jul,Aug,Sep,Oct\n"
QUARTERS = "item," + ",".join(f"Q{q} {year}" for year in (2021, 2022, 2023) for q in (1, 2, 3, 4)) + "\n"
CARS = "Brand,2015,2016,2017\nA,13,15,20\nB,50,55,60\nC,30,24,18\nD,9,10,12\nTotal,102,104,110\n"
C_FELL = "C fell 40.0% while the other three rows rose, going from 30 in 2015 to 18 in 2017."


def told(text, kind=None, top=None):
    insights = compose(next(read_sheets(text.encode(), "table.csv")), BriefSettings(top)).items
    return [item.description for item in insights if kind in (None, item.insight.type)]


@pytest.mark.parametrize(
    ("kind", "text", "sentence"),
    [
        ("change", CARS, "C fell 25.0% to 18 in 2017, from 24 in 2016."),
        (
            "change",
            QUARTERS + "Tea,1,2,3,4,5,6,7,8,9,9,9,10",
            "Tea rose 11.1% to 10 in Q4 2023, from 9 in Q3 2023.",
        ),
        ("change", "year,profit\n2022,-5\n2023,0\n", "Profit came to 0 in 2023, against -5 in 2022."),
        ("trend", CARS, "A rose in every period, from 13 in 2015 to 20 in 2017."),
        (
            "trend",
            "item,Jan,Feb,Mar,Apr\nTea,10,15,14,20",
            "Tea trended up 100%, from 10 in January to 20 in April.",
        ),
        ("outstanding", CARS, "B came to 50 in 2015, the highest of four."),
        (
            "outstanding",
            "year,land,people\n2021,Ely,5\n2021,Rye,6\n2022,Ely,7\n2022,Rye,9\n",
            "For people, Rye ranked higher in 2022, at 9, ahead of Ely (7).",
        ),
        ("share", CARS, "B made up 54.5% of the total in 2017, 60 of 110, ahead of A with 20."),
        ("exception", CARS, C_FELL),
        (
            "outlier",
            MONTHS + "Tea,10,11,10,10,30,10,11,10,11,10",
            "Tea spiked to 30 in May, 3.0 times the average of 10 for the two nearest months.",
        ),
        (
            "change_point",
            MONTHS + "Tea,10,11,9,10,6,6,6,7,5,6",
            "Tea stepped down 40.0% in May, from an average of 10 before to 6 from then on.",
        ),
        (
            "seasonality",
            QUARTERS + "Tea,10,12,13,20,11,12,14,21,9,13,13,19",
            "Tea followed a yearly cycle from Q1 2021 to Q4 2023, "
            "peaking in Q4 at an average of 20, against 10 in Q1.",
        ),
        (
            "correlation",
            MONTHS + "Ads,10,14,11,18,12,13,19,10,16,17\nCalls,50,60,52,66,55,57,70,51,60,64",
            "Calls moved with Ads from January to October "
            "(rank correlation of their changes 0.93), ending at 64 and 17.",
        ),
    ],
)
def test_each_type_has_its_sentence(kind, text, sentence):
    assert sentence in told(text, kind)


def test_two_trends_are_no_correlation():
    text = MONTHS + "Ads,10,12,13,17,18,19,24,25,29,30\nCalls,50,51,56,57,58,65,66,70,72,73"
    assert told(text, "correlation") == []


def test_a_story_is_told_once():
    about_c = [text for text in told(CARS, top=30) if text.startswith("C fell") and "2015 to" in text]
    assert about_c == [C_FELL]


@pytest.mark.parametrize("total", ["Total", "Worldwide"])
def test_a_total_is_a_candidate_but_no_sibling(total):
    text = CARS.replace("Total", total)
    assert f"{total} rose in every period, from 102 in 2015 to 110 in 2017." in told(text, "trend")
    assert not any(total in sentence and " of " in sentence for sentence in told(text, "outstanding"))
    assert "B came to 50 in 2015, the highest of four." in told(text, "outstanding")


def test_different_measures_are_not_compared():
    assert not any("was h" in text for text in told("Town,Sales,Costs\nEly,5,4\nRye,7,3\n"))


@pytest.mark.parametrize(
    "text",
    [
        "item,2022,2023\nTea,5,5\n",
        "item,count\nTea,5\nRye,5\n",
        "item,Sales,Costs\nTea,5,4\n",
        "year,n\n2021,0\n2022,3\n",
    ],
)
def test_exact_figures_always_get_a_ranking(text):
    assert told(text, top=3)


def test_a_long_summary_weights_rates_and_never_sums_a_level_over_time():
    text = "year,land,population,rate\n" + "".join(
        f"{year},{land},{people * (year - 2000)},{rate + year - 2021}\n"
        for year in (2021, 2022)
        for land, people, rate in [("Ely", 100, 1.5), ("Rye", 10, 2.5), ("Wem", 20, 3.5)]
    )
    assert "Ely made up 76.9% of population in 2022, 2,200 of 2,860, ahead of Wem with 440." in told(text)
    assert "Average rate (weighted by population) rose 53.1% to 2.88 in 2022, from 1.88 in 2021." in told(
        text
    )


def test_a_blank_is_no_drop_in_a_total():
    text = "year,land,sales\n2021,Ely,5\n2021,Rye,6\n2022,Ely,7\n2022,Rye,\n"
    assert not any("fell" in sentence for sentence in told(text))


def test_an_exception_among_columns():
    text = "Year,Ely,Rye,Wem,Total\n2015,13,50,30,93\n2016,15,55,24,94\n2017,20,60,18,98\n"
    assert told(text, "exception") == [
        "Wem fell 40.0% while the other two columns rose, going from 30 in 2015 to 18 in 2017."
    ]
